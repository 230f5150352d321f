"""Undo and redo. Each appends the inverse of one's own edit, and is refused if its rows have changed since."""

from collections import defaultdict
from datetime import datetime

from django.apps import apps
from django.db import IntegrityError, models
from django.db.models import Count, F, Min, Q, QuerySet
from django.utils.translation import gettext as _

from digest.edit.recording import Change, Fields, Request, changing, named_by, plain
from digest.errors import Conflict, Refusal
from digest.models import Digest, Edit, Entry, Section, Story, User


def next_undo(digest: Digest, by: User) -> Edit | None:
    return _live(digest, by).filter(is_undo=False).last()


def next_redo(digest: Digest, by: User) -> Edit | None:
    """A new edit ends the chance to redo."""
    last_made = digest.edits.filter(actor=by, undoes=None).order_by("id").values_list("id", flat=True).last()
    return _live(digest, by).filter(is_undo=True, id__gt=last_made or 0).last()


def step(digest: Digest, by: User, request: Request, is_undo: bool) -> None:
    edit = None
    try:
        with changing(digest, "", by, Request(request.id, None, request.window)) as change:
            if (edit := (next_undo if is_undo else next_redo)(digest, by)) is None:
                raise Refusal(_("There is nothing to undo.") if is_undo else _("There is nothing to redo."))
            change.record = {"action": edit.action, "undoes": edit, "is_undo": is_undo}
            _reverse(edit, change)
    except (Conflict, IntegrityError) as error:
        # Or it would stand for ever in the way of earlier ones.
        Edit.objects.filter(pk=edit.pk if edit else 0).update(is_stuck=True)
        raise _overtaken() from error


def _overtaken() -> Conflict:
    return Conflict(_("That step cannot be taken back, because the same stories have been changed since."))


def _live(digest: Digest, by: User) -> QuerySet[Edit]:
    return digest.edits.filter(actor=by, undone_by=None, is_stuck=False).defer("before", "after").order_by("id")


def _reverse(edit: Edit, change: Change) -> None:
    ids = defaultdict(list)
    for key in {**edit.before, **edit.after}:
        name, pk = named_by(key)
        ids[apps.get_model("digest", name)].append(pk)
    made: dict[type[models.Model], list[models.Model]] = defaultdict(list)
    for model in sorted(ids, key=lambda model: model is Entry):
        rows, deleted = model._default_manager.in_bulk(ids[model]), []
        for pk in ids[model]:
            key, row = f"{model._meta.model_name}:{pk}", rows.get(pk)
            if key not in edit.after and row is None:
                deleted.append(model(pk=pk, **edit.before[key]))
            elif row is None or any(
                plain(getattr(row, name)) != value for name, value in edit.after.get(key, {"pk": 0}).items()
            ):
                raise _overtaken()
            elif key in edit.before:
                change.update(row, **_typed(edit.before[key]))
            else:
                made[model].append(row)
        change.create(deleted)
    change.flush()
    if Story.objects.filter(section__in=[row.pk for row in made.get(Section, ())]).exists():
        raise _overtaken()
    for rows_made in made.values():
        change.delete(rows_made)
    _check_whole(change.digest)


def _typed(fields: Fields) -> Fields:
    return {
        name: datetime.fromisoformat(value) if name.endswith("_at") and value else value
        for name, value in fields.items()
    }


def _check_whole(digest: Digest) -> None:
    """Others may have built on the step in rows that it did not touch."""
    stories = Story.objects.filter(section__digest=digest)
    counted = stories.annotate(
        size=Count("entries"),
        leads=Count("entries", filter=Q(entries__role=Entry.Role.LEAD)),
        rows=Count("entries", filter=Q(entries__role=Entry.Role.PATTERN_ROW)),
        opening=Min("entries__position"),
        lead_at=Min("entries__position", filter=Q(entries__role=Entry.Role.LEAD)),
    )
    sound = Q(pattern=None, leads=1, rows=0, opening=F("lead_at")) | Q(
        pattern__isnull=False, size__gt=0, size=F("rows")
    )
    placed = digest.entries.filter(story_id__isnull=False)
    if (
        counted.filter(sound).count() != stories.count()
        or placed.count() != placed.filter(story__in=stories).count()
        or stories.values("section", "position").annotate(count=Count("pk")).filter(count__gt=1).exists()
        or digest.entries.filter(copy_of__role=Entry.Role.COPY).exists()
    ):
        raise _overtaken()
