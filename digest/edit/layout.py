"""Changes to the draft as a whole."""

from django.utils.translation import gettext as _

from digest.edit.arguments import Name, Text
from digest.edit.recording import Change, changing
from digest.errors import Refusal
from digest.models import Digest, Section, Series, TextMode


def set_text_mode(change: Change, mode: TextMode) -> None:
    """Full texts, extracts or headlines, in the editor and its exports."""
    change.update(change.digest, text_mode=str(mode))


def set_appendix(change: Change, on: bool) -> None:
    """Whether exports end with every full text."""
    change.update(change.digest, has_appendix=on)


def set_title(change: Change, text: Name) -> None:
    """The masthead. Without one it is the series' name."""
    change.update(change.digest, title=text or change.digest.series.name)


def set_introduction(change: Change, text: Text) -> None:
    """It is printed under the masthead."""
    change.update(change.digest, introduction=text)


def add_section(change: Change, name: Name) -> None:
    """Add an empty rubric at the end. The series gains it too, so later digests have it."""
    if not name:
        raise Refusal(_("A rubric needs a name."))
    digest = change.digest
    sections, rubric = list(digest.sections.all()), digest.series.rubrics_named([name])[name]
    if any(section.rubric_id == rubric.pk or section.name.casefold() == name.casefold() for section in sections):
        raise Refusal(_("This digest already has the rubric “%(name)s”.") % {"name": name})
    position = max((section.position for section in sections), default=0) + 1
    change.create([Section(digest=digest, rubric=rubric, name=rubric.name, position=position)])


def follow_rubrics(series: Series, reordered: bool = False) -> None:
    """Give the series' drafts its rubrics' present names, any new rubrics, and their order if that has changed."""
    for digest in series.digests.filter(state=Digest.State.DRAFT).defer("composition"):
        with changing(digest, "change rubrics", None) as change:
            sections = {section.rubric_id: section for section in digest.sections.all()}
            for rubric in series.rubrics.all():
                if section := sections.get(rubric.pk):
                    change.update(
                        section, name=rubric.name, position=rubric.position if reordered else section.position
                    )
                else:
                    change.create([Section(digest=digest, rubric=rubric, name=rubric.name, position=rubric.position)])
