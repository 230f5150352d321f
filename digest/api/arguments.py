"""What the API is sent."""

from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal, Self, TypeAlias

from django.core.exceptions import ValidationError
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from digest import export
from digest.collect.dates import YEARS
from digest.collect.documents import cleaned, fault_in
from digest.edit.arguments import Name
from digest.models import TextMode
from digest.models.orderings import METHODS, SIMILARITIES, validate_installed

MOST_PUSHED = 1000


def _checked_by(validator: Callable[[str], None]) -> AfterValidator:
    def check(value: str) -> str:
        try:
            validator(value)
        except ValidationError as error:
            raise ValueError(error.messages[0]) from error
        return value

    return AfterValidator(check)


if TYPE_CHECKING:
    Format: TypeAlias = str
    Method: TypeAlias = str
    Similarity: TypeAlias = str
else:
    Format, Method = Literal[*export.FORMATS], Literal[*METHODS]
    Similarity = Annotated[Literal[*SIMILARITIES], _checked_by(validate_installed)]


class Strict(BaseModel):
    """A misspelt field is an error, or what it held would be lost without a word."""

    model_config = ConfigDict(extra="forbid")


class DocumentIn(Strict):
    title: str = ""
    text: str = ""
    outlet: str = ""
    url: str = ""
    published: datetime | None = Field(None, description="Without an offset, it is in the series' time zone.")
    language: str = ""
    rubric: str = ""

    def as_text(self) -> dict[str, str]:
        published = self.published.isoformat() if self.published else ""
        return self.model_dump() | {"published": published}

    @model_validator(mode="after")
    def is_a_document(self) -> Self:
        if fault := fault_in(cleaned(self.as_text())):
            raise ValueError(fault)
        if self.published and self.published.year not in YEARS:
            raise ValueError(f"published is not between {YEARS[0]} and {YEARS[-1]}")
        return self


class Push(Strict):
    documents: list[DocumentIn] = Field(min_length=1, max_length=MOST_PUSHED)


class Build(Strict):
    title: Name = Field("", description="Default: the corpus's name.")
    text_mode: TextMode = TextMode.EXTRACTS
    method: Method | None = Field(None, description="Default: each rubric's own.")
    similarity: Similarity | None = None


class Order(Strict):
    method: Method = "auto"
    similarity: Similarity = "lexical"


class Export(Strict):
    format: Format


class Publish(Strict):
    leave_unsorted: bool = Field(False, description="Publish although some documents are unsorted.")
    send: bool = Field(False, description="E-mail it to the series' recipients.")
