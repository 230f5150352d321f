"""Users, their tokens, and the hosts that an admin allows."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import BaseUserCreationForm
from django.utils.translation import gettext_lazy as _

from digest.forms.fields import LinesField, NameField
from digest.models import Series, User


class FirstAdminForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


class UserForm(forms.ModelForm[User]):
    new_password = forms.CharField(
        label=_("Password"), strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    series = forms.ModelMultipleChoiceField(
        Series.objects.order_by("name"),
        label=_("Member of"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "An analyst works on these series, and a reader sees their published issues. An admin reaches all."
        ),
    )

    class Meta:
        model = User
        fields = ["username", "email", "role", "is_active"]

    def __init__(self, data: Any, instance: User | None, by: User) -> None:
        super().__init__(data, instance=instance, initial={"series": instance.series.all()} if instance else {})
        if instance:
            self.fields["new_password"].required = False
            self.fields["new_password"].help_text = _("Leave it empty to keep the present one.")
        # Admins cannot demote or shut out themselves, so one always remains.
        self.fields["role"].disabled = self.fields["is_active"].disabled = instance == by

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=name).exclude(pk=self.instance.pk or 0).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return name

    def clean_new_password(self) -> str:
        if password := self.cleaned_data["new_password"]:
            password_validation.validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return str(password)

    def save(self, commit: bool = True) -> User:
        if self.cleaned_data["new_password"]:
            self.instance.set_password(self.cleaned_data["new_password"])
        user = super().save()
        user.series.set(self.cleaned_data["series"])
        return user


class TokenForm(forms.Form):
    name = NameField(label=_("What the token is for"))


class HostsForm(forms.Form):
    hosts = LinesField(
        forms.RegexField(
            r"^[\w.:-]{1,260}$", error_messages={"invalid": _("Give only names, with no http:// or path.")}
        ).clean,
        label=_("Allowed intranet hosts"),
        help_text=_(
            "One to a line, such as news.corp.example or 10.0.0.5:8080. Without a port, all its ports are allowed."
        ),
    )
