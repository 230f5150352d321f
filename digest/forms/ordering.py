"""The forms that choose ordering methods and similarity models."""

from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from digest.compare.starting import MOST_DRAWS, SMALLEST_DRAW, USUAL_DRAWS, USUAL_SIMILARITIES, largest_size, usual_size
from digest.forms.fields import NameField
from digest.models import Corpus, Outcome, Rubric
from digest.models.orderings import DETECTORS, METHODS, SIMILARITIES, missing_extra, validate_installed

RUBRICS_OWN = {"": _("As each rubric says")}


class DigestForm(forms.Form):
    title = NameField(label=_("Title"), required=False)
    method = forms.ChoiceField(label=_("Method"), choices=RUBRICS_OWN | METHODS, required=False)
    similarity = forms.ChoiceField(
        label=_("Similarity"),
        choices=RUBRICS_OWN | SIMILARITIES,
        required=False,
        validators=[validate_installed],
        help_text=lazy(missing_extra, str)(),
    )


class DrawsForm(forms.Form):
    field_order = ["methods", "similarities"]
    draws = forms.IntegerField(label=_("Draws"), initial=USUAL_DRAWS, min_value=1, max_value=MOST_DRAWS)
    size = forms.IntegerField(
        label=_("Texts in a draw"),
        min_value=SMALLEST_DRAW,
        help_text=_("Each draw is a new shuffled sample of the texts that have a gold class, copies included."),
    )

    def __init__(self, data: Any, corpus: Corpus) -> None:
        super().__init__(data, initial={"size": usual_size(corpus)})
        self.fields["size"].widget.attrs["max"] = largest_size(corpus)


class DetectorsForm(DrawsForm):
    methods = forms.MultipleChoiceField(
        label=_("Detectors"), choices=DETECTORS, initial=list(DETECTORS), widget=forms.CheckboxSelectMultiple
    )


class ComparisonForm(DrawsForm):
    methods = forms.MultipleChoiceField(
        label=_("Methods"), choices=METHODS, initial=list(METHODS), widget=forms.CheckboxSelectMultiple
    )
    similarities = forms.MultipleChoiceField(
        label=_("Similarity models"),
        choices=SIMILARITIES,
        initial=USUAL_SIMILARITIES,
        widget=forms.CheckboxSelectMultiple,
        help_text=lazy(missing_extra, str)(),
    )

    def clean_similarities(self) -> list[str]:
        for similarity in self.cleaned_data["similarities"]:
            validate_installed(similarity)
        return list(self.cleaned_data["similarities"])


class RubricField(forms.ModelChoiceField[Rubric]):
    def label_from_instance(self, rubric: Rubric) -> str:
        return f"{rubric.series}: {rubric} ({rubric.get_method_display()} · {rubric.get_similarity_display()})"


class UseOutcomeForm(forms.Form):
    rubric = RubricField(
        Rubric.objects.select_related("series").order_by("series__name", "series", "position"), label=_("Rubric")
    )

    def __init__(self, data: Any, outcome: Outcome) -> None:
        super().__init__(data, initial={"rubric": outcome.comparison.corpus.series.rubrics.first()})
        self.outcome = outcome

    def clean(self) -> None:
        validate_installed(self.outcome.similarity)
