"""The admin's pages for users, series, and deleting corpora and digests."""

from typing import Any

from allauth.account.admin import EmailAddress  # importing it from here registers it, so that it can be removed
from allauth.account.decorators import secure_admin_login
from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from digest import edit
from digest.models import Corpus, Digest, Rubric, Series, User
from digest.plaintext import clean_line

admin.site.site_header = admin.site.site_title = _("Svodka")
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.unregister(Group)
admin.site.unregister(EmailAddress)


class MembershipInline(admin.TabularInline[Model, User]):
    model = Series.members.through
    extra = 1
    verbose_name = _("series")
    verbose_name_plural = _("Series that this analyst works on")


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "role", "is_active", "last_login"]
    list_filter = ["role"]
    search_fields = ["username"]
    filter_horizontal = ()
    fieldsets = [(None, {"fields": ["username", "password", "email", "role", "is_active"]})]
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "role")}),)
    inlines = [MembershipInline]

    # Admins cannot demote or delete themselves, so one always remains.
    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["role", "is_active"] if obj == request.user else []

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return obj != request.user


class RubricInline(admin.TabularInline[Rubric, Series]):
    model = Rubric
    fields = ["name", "position", "method", "similarity"]
    extra = 0


class MadeElsewhereAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class LinesField(forms.CharField):
    """A list, typed one item to a line."""

    widget = forms.Textarea({"rows": 5})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return list(dict.fromkeys(filter(None, map(clean_line, (value or "").splitlines()))))


class SeriesForm(forms.ModelForm[Series]):
    ranked_outlets = LinesField(
        label=_("Ranked outlets"),
        required=False,
        help_text=_("One to a line, best first. New digests show the copy of the best outlet, or else the fullest."),
    )


@admin.register(Series)
class SeriesAdmin(admin.ModelAdmin[Series]):
    form = SeriesForm
    list_display = ["name", "language", "time_zone"]
    fields = ["name", "members", "language", "time_zone", "extract_length", "ranked_outlets"]
    filter_horizontal = ["members"]
    inlines = [RubricInline]

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        edit.follow_rubrics(form.instance, by=request.user)


@admin.register(Corpus)
class CorpusAdmin(MadeElsewhereAdmin):
    list_display = fields = ("name", "series", "created")
    readonly_fields = ["series", "created"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Corpus]:
        return Corpus.objects.filter(hidden=False)


@admin.register(Digest)
class DigestAdmin(MadeElsewhereAdmin):
    list_display = fields = ("title", "series", "state", "created")
    readonly_fields = ["series", "state", "created"]
