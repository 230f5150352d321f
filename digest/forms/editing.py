"""What the editor asks for besides edits."""

from django import forms
from django.utils.translation import gettext_lazy as _

from digest import export
from digest.models.orderings import METHODS, SIMILARITIES, validate_installed


class ExportForm(forms.Form):
    file_format = forms.ChoiceField(choices=[(name, name) for name in export.FORMATS])


class ReorderForm(forms.Form):
    method = forms.ChoiceField(label=_("Method"), choices=METHODS)
    similarity = forms.ChoiceField(label=_("Similarity"), choices=SIMILARITIES, validators=[validate_installed])


class PublishForm(forms.Form):
    leave_unsorted = forms.BooleanField(required=False)
    send = forms.BooleanField(required=False)


class IdsField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(r"^\d{1,18}(,\d{1,18}){0,199}\Z")

    def clean(self, value: object) -> set[int]:
        return set(map(int, super().clean(value).split(",")))


class WindowForm(forms.Form):
    stories = IdsField()


class SinceForm(forms.Form):
    since = forms.IntegerField(min_value=0, max_value=2**63 - 1, required=False)
