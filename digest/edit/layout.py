"""Changes to the draft as a whole."""

from django.utils.translation import gettext as _

from digest.edit.recording import changing
from digest.errors import Refusal
from digest.models import Digest, Section, Series, User


def set_text_mode(digest: Digest, mode: str, *, by: User) -> None:
    with changing(digest, "text mode", by) as change:
        digest.refresh_from_db(fields=["text_mode"])
        change.update(digest, text_mode=mode)


def follow_rubrics(series: Series, *, by: User) -> None:
    """Give the sections of the series' drafts their rubrics' present names and order."""
    for digest in series.digests.exclude(state=Digest.State.PUBLISHED):
        with changing(digest, "change rubrics", by) as change:
            for section in digest.sections.select_related("rubric"):
                rubric = section.rubric
                if rubric and (section.name, section.position) != (rubric.name, rubric.position):
                    change.update(section, name=rubric.name, position=rubric.position)


def add_section(digest: Digest, name: str, *, by: User) -> Section:
    """Add an empty section at the end. The series gains the rubric too, so later digests have it."""
    with changing(digest, "add rubric", by) as change:
        sections = list(digest.sections.all())
        rubric = digest.series.rubrics_named([name])[name]
        if any(section.rubric_id == rubric.pk or section.name.casefold() == name.casefold() for section in sections):
            raise Refusal(_("This digest already has the rubric “%(name)s”.") % {"name": name})
        position = max((section.position for section in sections), default=0) + 1
        return change.create(Section, digest_id=digest.pk, rubric_id=rubric.pk, name=rubric.name, position=position)
