"""The types of the operations' arguments. They check what the editor and the API send."""

from typing import Annotated

from pydantic import AfterValidator, Field

from digest.models.series import NAME_LENGTH
from digest.plaintext import clean_line, clean_text

MOST_AT_ONCE = 20_000

Id = Annotated[int, Field(ge=1, lt=2**63)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Ids = Annotated[list[Id], Field(min_length=1, max_length=MOST_AT_ONCE)]
Name = Annotated[str, Field(max_length=NAME_LENGTH), AfterValidator(clean_line)]
Line = Annotated[str, Field(max_length=2000), AfterValidator(clean_line)]
Text = Annotated[str, Field(max_length=200_000), AfterValidator(clean_text)]
