"""What the pages ask for."""

from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from digest import export
from digest.collect import limits
from digest.collect.dates import DateOrder
from digest.errors import Refusal
from digest.export.composition import Table
from digest.models import Pattern, Series, TextMode, User
from digest.models.series import NAME_LENGTH
from digest.plaintext import clean_line, clean_text


def valid(form: forms.Form) -> dict[str, Any]:
    """The form's values, for pages that have no place to show a field's error but the alert."""
    if not form.is_valid():
        raise Refusal(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=NAME_LENGTH, **options)

    def to_python(self, value: Any) -> str:
        return clean_line(super().to_python(value) or "")


class FirstAdminForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


class UploadForm(forms.Form):
    upload = forms.FileField(
        label=_("File"),
        help_text=_("JSON Lines (also gzipped), CSV, or a ZIP of text files whose folders are gold classes."),
        widget=forms.FileInput({"data-most-bytes": limits.UPLOAD_BYTES}),
    )
    series = forms.ModelChoiceField(
        Series.objects.order_by("name"),
        label=_("Series"),
        required=False,
        empty_label=_("A new series, named after the file"),
        help_text=_("A series is a recurring digest with its own rubrics and analysts."),
    )
    members = forms.ModelMultipleChoiceField(
        User.objects.filter(role=User.Role.ANALYST, is_active=True),
        label=_("Add analysts to the series"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    date_order = forms.ChoiceField(
        label=_("Date order"), required=False, choices=[("", _("Tell from the file")), *DateOrder.choices]
    )

    def clean_upload(self) -> UploadedFile:
        upload: UploadedFile = self.cleaned_data["upload"]
        if (upload.size or 0) > limits.UPLOAD_BYTES:
            raise forms.ValidationError(limits.too_large())
        return upload


class RubricForm(forms.Form):
    name = NameField(label=_("New rubric"))


class TextModeForm(forms.Form):
    mode = forms.ChoiceField(choices=TextMode.choices)


class ExportForm(forms.Form):
    file_format = forms.ChoiceField(choices=[(name, name) for name in export.FORMATS])


class MoveForm(forms.Form):
    section_id = forms.IntegerField()
    after_id = forms.IntegerField(required=False)
    before_id = forms.IntegerField(required=False)
    request_id = forms.UUIDField(required=False)


class RestoreForm(forms.Form):
    start = forms.IntegerField()
    end = forms.IntegerField()
    restored = forms.BooleanField(required=False)


class ColumnsForm(forms.Form):
    """A field per column, named by its slot."""

    def __init__(self, data: Any, pattern: Pattern, table: Table) -> None:
        super().__init__(data)
        for at, column in enumerate(table["columns"]):
            examples = list(dict.fromkeys(row[at] for row in table["rows"] if row[at]))[:3]
            self.fields[str(column["slot"])] = NameField(
                label=f"{column['mark']} {'; '.join(examples)}…",
                initial=pattern.name_of(column["slot"]),
                required=False,
            )


class MessageForm(forms.Form):
    message = forms.CharField(
        label=_("Paste a message to see which pattern it fits"), max_length=10_000, widget=forms.Textarea({"rows": 2})
    )

    def clean_message(self) -> str:
        return clean_text(self.cleaned_data["message"])


class SentForm(forms.Form):
    sent = forms.BooleanField(required=False)


class WindowForm(forms.Form):
    stories = forms.RegexField(r"^\d{1,18}(,\d{1,18}){0,199}\Z")

    def clean_stories(self) -> set[int]:
        return set(map(int, self.cleaned_data["stories"].split(",")))
