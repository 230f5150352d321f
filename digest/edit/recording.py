"""Every change to a draft is one transaction and one Edit."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from django.db import models, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from digest.errors import Conflict, Refusal
from digest.models import Digest, Entry, Section, Story, User

Row = TypeVar("Row", bound=models.Model)
Fields = dict[str, Any]


@dataclass(frozen=True)
class Request:
    """What a client says about an edit that it sends."""

    id: uuid.UUID | None = None  # the same request twice is applied once
    seen: int | None = None  # the draft's version that it acts on; a field changed since is not overwritten
    window: str = ""  # its own edits since then are no conflict


class Change:
    """Writes rows in bulk, and remembers them as they were and as they are. Updates wait for `flush`."""

    def __init__(self, digest: Digest) -> None:
        self.digest = digest
        self.before: dict[str, Fields] = {}
        self.after: dict[str, Fields] = {}
        self.record: Fields = {}  # more fields of its Edit
        self._waiting: dict[type[models.Model], dict[int, Fields]] = defaultdict(lambda: defaultdict(dict))

    def stories(self, ids: Collection[int]) -> list[Story]:
        """In reading order. Refuses if any is gone."""
        found = Story.objects.filter(section__digest=self.digest).select_related("section")
        return _all_of(found.order_by("section__position", "section", "position"), ids)

    def entries(self, ids: Collection[int]) -> list[Entry]:
        found = self.digest.entries.select_related("story__section").defer("sentences", "sketch")
        return _all_of(found.order_by("story__section__position", "story__position", "position", "id"), ids)

    def section(self, section_id: int) -> Section:
        return _all_of(self.digest.sections.all(), [section_id])[0]

    def update(self, row: models.Model, **fields: Any) -> None:
        key = key_of(row)
        for name, value in fields.items():
            if getattr(row, name) != value:
                if key in self.before or key not in self.after:
                    self.before.setdefault(key, {}).setdefault(name, plain(getattr(row, name)))
                self.after.setdefault(key, {})[name] = plain(value)
                self._waiting[type(row)][row.pk][name] = value
                setattr(row, name, value)

    def create(self, rows: list[Row]) -> list[Row]:
        self.flush()
        for row in type(rows[0])._default_manager.bulk_create(rows) if rows else ():
            self.after[key_of(row)] = fields_of(row)
        return rows

    def delete(self, rows: list[Row]) -> None:
        self.flush()
        for row in rows:
            if (key := key_of(row)) in self.before or key not in self.after:
                self.before[key] = fields_of(row) | self.before.get(key, {})
            self.after.pop(key, None)
        if rows:
            type(rows[0])._default_manager.filter(pk__in=[row.pk for row in rows]).delete()

    def flush(self) -> None:
        for model, waiting in self._waiting.items():
            by_names = defaultdict(list)
            for pk, fields in waiting.items():
                by_names[tuple(sorted(fields))].append(model(pk=pk, **fields))
            for names, rows in by_names.items():
                model._default_manager.bulk_update(rows, names, batch_size=200)
        self._waiting.clear()


@contextmanager
def changing(digest: Digest, action: str, by: User | None, request: Request | None = None) -> Iterator[Change]:
    request = request or Request()
    with transaction.atomic():
        # One change to a draft at a time, so that two drops into one gap get different positions.
        locked = Digest.objects.select_for_update().defer("composition").get(pk=digest.pk)
        if locked.state == Digest.State.PUBLISHED:
            raise Refusal(_("This issue is published. Make a correction to change it."))
        if locked.state == Digest.State.BUILDING:
            raise still_building()
        if request.id and digest.edits.filter(request_id=request.id).exists():
            raise AlreadyApplied
        yield (change := Change(locked))
        change.flush()
        if change.before or change.after:
            _check_unseen(change, request)
            sent = {"request_id": request.id or uuid.uuid4(), "window": request.window, "action": action}
            digest.edits.create(actor=by, before=change.before, after=change.after, **sent | change.record)


class AlreadyApplied(Exception):
    pass


def version_of(digest: Digest) -> int:
    return digest.edits.order_by("-id").values_list("id", flat=True).first() or 0


def changed_elsewhere() -> Conflict:
    return Conflict(_("That was changed in another window, so your change was not made."))


def still_building() -> Conflict:
    return Conflict(_("The digest is still being built."))


def key_of(row: models.Model) -> str:
    return f"{row._meta.model_name}:{row.pk}"


def named_by(key: str) -> tuple[str, int]:
    """The model's name and the id that `key_of` joined."""
    name, pk = key.split(":")
    return name, int(pk)


def fields_of(row: models.Model) -> Fields:
    return {field.attname: plain(getattr(row, field.attname)) for field in row._meta.fields if not field.primary_key}


def plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, datetime) else value


def _all_of(rows: QuerySet[Row], ids: Collection[int]) -> list[Row]:
    found = list(rows.filter(pk__in=ids))
    if len(found) != len(set(ids)):
        raise changed_elsewhere()
    return found


def _check_unseen(change: Change, request: Request) -> None:
    if request.seen is None:
        return
    unseen = change.digest.edits.filter(id__gt=request.seen)
    for after, actor in (unseen.exclude(window=request.window) if request.window else unseen).values_list(
        "after", "actor__username"
    ):
        if any(not fields.keys().isdisjoint(after.get(key, ())) for key, fields in change.before.items()):
            raise Conflict(
                _("%(name)s has just changed this, so your change was not made.") % {"name": actor or "Svodka"}
            )
