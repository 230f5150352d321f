"""What the API answers with."""

from datetime import datetime
from typing import Any

from ninja import Field, Schema

from digest import edit
from digest.models import Digest, Job


class Fault(Schema):
    field: str
    message: str


class Error(Schema):
    detail: str
    errors: list[Fault] = []


def answers(status: int, schema: Any) -> dict[Any, Any]:
    return {status: schema, frozenset({400, 401, 404, 409, 413, 422}): Error}


A_FILE: dict[str, Any] = {
    "response": answers(200, None),
    "openapi_extra": {"responses": {200: {"content": {"*/*": {"schema": {}}}}}},
}


class SeriesOut(Schema):
    id: int
    name: str
    language: str
    time_zone: str
    next_build: datetime | None


class CorpusOut(Schema):
    id: int
    series_id: int
    name: str
    report: dict[str, Any]
    created: datetime


class DocumentOut(Schema):
    id: int
    title: str
    text: str
    outlet: str
    url: str
    published: datetime | None
    language: str


class Pushed(Schema):
    id: int
    is_new: bool


class JobOut(Schema):
    id: int
    kind: Job.Kind
    state: str = Field(json_schema_extra={"enum": [*Job.State.values]})
    percent: int
    attempts: int
    error: str
    series_id: int | None
    corpus_id: int | None = Field(description="What an import made. It stays null if nothing was new.")
    digest_id: int | None
    warnings: list[str]
    created: datetime

    @staticmethod
    def resolve_warnings(job: Job) -> list[str]:
        return list(job.arguments.get("warnings", ()))


class DigestOut(Schema):
    id: int
    series_id: int
    title: str
    state: str = Field(json_schema_extra={"enum": [*Digest.State.values]})
    number: int | None
    revision: int
    created: datetime
    published: datetime | None


class DigestDetails(DigestOut):
    version: int = Field(description="It grows with each edit. Send it as `seen`.")
    files: list[str] = Field(description="The formats in which a published issue is ready.")
    errors: list[str] = Field(description="Why its build or its publishing has stopped.")

    @staticmethod
    def resolve_version(digest: Digest) -> int:
        return edit.version_of(digest)

    @staticmethod
    def resolve_files(digest: Digest) -> list[str]:
        return list(digest.files.values_list("format", flat=True))

    @staticmethod
    def resolve_errors(digest: Digest) -> list[str]:
        failed = digest.jobs.filter(state=Job.State.FAILED, kind__in=Job.DIGEST_KINDS)
        return list(failed.values_list("error", flat=True))


class EntryOut(Schema):
    id: int
    reason: str
    document: DocumentOut
