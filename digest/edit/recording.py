"""Every change to a draft is one transaction and one Edit."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import models, transaction
from django.utils.translation import gettext as _

from digest.errors import Refusal
from digest.models import Digest, Edit, User

Row = TypeVar("Row", bound=models.Model)


class Change:
    """Writes rows, and remembers them as they were and as they are."""

    def __init__(self, already_applied: bool) -> None:
        self.already_applied = already_applied
        self.before: dict[str, dict[str, Any]] = {}
        self.after: dict[str, dict[str, Any]] = {}

    def update(self, row: models.Model, **fields: Any) -> None:
        for name, value in fields.items():
            self.before.setdefault(_key(row), {}).setdefault(name, getattr(row, name))
            self.after.setdefault(_key(row), {})[name] = value
            setattr(row, name, value)
        row.save(update_fields=fields)

    def delete(self, row: models.Model, fields: Iterable[str]) -> None:
        self.before[_key(row)] = {name: getattr(row, name) for name in fields}
        row.delete()

    def create(self, model: type[Row], **fields: Any) -> Row:
        row = model._default_manager.create(**fields)
        self.after[_key(row)] = fields
        return row


@contextmanager
def changing(digest: Digest, action: str, by: User, request_id: uuid.UUID | None = None) -> Iterator[Change]:
    with transaction.atomic():
        # One change to a draft at a time, so that two drops into one gap get different positions.
        Digest.objects.select_for_update().only("id").get(pk=digest.pk)
        request_id = request_id or uuid.uuid4()
        change = Change(already_applied=digest.edits.filter(request_id=request_id).exists())
        yield change
        if change.after:
            Edit.objects.create(
                digest=digest, actor=by, request_id=request_id, action=action, before=change.before, after=change.after
            )


def changed_elsewhere() -> Refusal:
    return Refusal(_("The draft was changed in another window. Reload the page to see it."))


def _key(row: models.Model) -> str:
    return f"{row._meta.model_name}:{row.pk}"
