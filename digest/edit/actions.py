"""Every operation on a draft by name, with its arguments checked. The editor and the API both come through here."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, get_type_hints
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from digest.edit import excluding, layout, moving, stories, undoing, writing
from digest.edit.recording import AlreadyApplied, Request, changing
from digest.errors import Refusal
from digest.models import Digest, User


class Action(BaseModel):
    model_config = ConfigDict(extra="forbid")

    action: str
    request_id: UUID | None = Field(None, description="The same request twice is applied once.")
    seen: int | None = Field(
        None, ge=0, lt=2**63, description="The version acted on. Later changes are not overwritten."
    )
    window: str = Field("", pattern=r"^[0-9a-f]{0,32}$", description="Edits under one such name never conflict.")


def undo() -> None:
    """Take back your own last edit."""


def redo() -> None:
    """Make again the edit that you last took back."""


OPERATIONS: dict[str, Callable[..., None]] = {
    operation.__name__: operation
    for operation in (
        *(moving.move, moving.move_section),
        *(stories.merge, stories.split, stories.split_all, stories.make_lead, stories.unfold),
        *(excluding.exclude, excluding.exclude_stories, excluding.keep_top, excluding.bring_back, excluding.sort_into),
        *(writing.set_headline, writing.set_note, writing.mark, writing.set_text, writing.pick_sentences),
        *(writing.restore_passage, writing.name_columns),
        *(layout.set_text_mode, layout.set_appendix, layout.set_title, layout.set_introduction, layout.add_section),
        *(undo, redo),
    )
}


def _schema(name: str, operation: Callable[..., None]) -> type[Action]:
    types = get_type_hints(operation, include_extras=True)
    parameters = [own for own in inspect.signature(operation).parameters.values() if own.name != "change"]
    fields: dict[str, Any] = {
        own.name: (types[own.name], ... if own.default is own.empty else own.default) for own in parameters
    }
    fields["action"] = (Literal[name], ...)
    title = name.title().replace("_", "")
    return create_model(title, __base__=Action, __doc__=operation.__doc__, **fields)


SCHEMAS = {name: _schema(name, operation) for name, operation in OPERATIONS.items()}


def checked(sent: object) -> Action:
    if not isinstance(sent, dict) or not isinstance(name := sent.get("action"), str) or name not in SCHEMAS:
        raise Refusal(f"action: choose from {', '.join(SCHEMAS)}")
    try:
        return SCHEMAS[name].model_validate(sent)
    except ValidationError as error:
        raise Refusal(" ".join(f"{fault['loc'][0]}: {fault['msg']}." for fault in error.errors()[:5])) from error


def apply(digest: Digest, by: User, asked: Action) -> None:
    request = Request(asked.request_id, asked.seen, asked.window)
    with suppress(AlreadyApplied):
        if asked.action in ("undo", "redo"):
            undoing.step(digest, by, request, is_undo=asked.action == "undo")
            return
        with changing(digest, asked.action, by, request) as change:
            OPERATIONS[asked.action](
                change, **{name: value for name, value in asked if name not in Action.model_fields}
            )
