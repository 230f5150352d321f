from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from digest.models.orderings import method_choices, similarity_choices, validate_installed
from digest.models.users import User

if TYPE_CHECKING:
    from digest.models.documents import Document

NAME_LENGTH = 200


def default_time_zone() -> str:
    return settings.TIME_ZONE


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(_("Unknown time zone. Use a name such as Europe/Moscow."))


class Series(models.Model):
    """A recurring digest, and the unit of access."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    members = models.ManyToManyField(User, blank=True, related_name="series", verbose_name=_("members"))
    language = models.CharField(_("language of exports"), max_length=8, choices=settings.LANGUAGES, default="en")
    time_zone = models.CharField(
        _("time zone"), max_length=64, default=default_time_zone, validators=[validate_time_zone]
    )
    extract_length = models.PositiveIntegerField(_("extract length in characters"), default=400)
    ranked_outlets = models.JSONField(default=list, blank=True)
    schedule_weekdays = models.JSONField(default=list, blank=True)  # 0 is Monday
    schedule_time = models.TimeField(null=True, blank=True)
    next_build = models.DateTimeField(null=True, blank=True, db_index=True)
    block_rule = models.TextField(blank=True)
    column_maps = models.JSONField(default=dict, blank=True)  # by a table's header, as its preview was corrected
    house_template = models.FileField(upload_to="house/", blank=True)
    logo = models.BinaryField(null=True, blank=True)  # a PNG
    retention_days = models.PositiveIntegerField(null=True, blank=True)
    recipients = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = _("series")
        verbose_name_plural = pgettext_lazy("plural", "series")

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def rank_of(self, outlet: str) -> int:
        """An outlet's place among the ranked ones, whatever its letter case. The others share the last."""
        ranked = [name.casefold() for name in self.ranked_outlets]
        return ranked.index(outlet.casefold()) if outlet.casefold() in ranked else len(ranked)

    def rubrics_named(self, names: Iterable[str]) -> dict[str, "Rubric"]:
        """The rubric for each name, whatever its letter case. Missing ones are added at the end."""
        known = {rubric.name.casefold(): rubric for rubric in self.rubrics.all()}
        position = max((rubric.position for rubric in known.values()), default=0)
        found = {}
        for name in names:
            if name.casefold() not in known:
                position += 1
                known[name.casefold()] = self.rubrics.create(name=name, position=position)
            found[name] = known[name.casefold()]
        return found


class Rubric(models.Model):
    series = models.ForeignKey(Series, models.CASCADE, related_name="rubrics")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    position = models.PositiveIntegerField(_("place"))
    rule = models.TextField(blank=True)
    examples: "models.ManyToManyField[Document, Any]" = models.ManyToManyField("Document", blank=True, related_name="+")
    method = models.CharField(_("ordering method"), max_length=32, default="auto", choices=method_choices)
    similarity = models.CharField(
        _("similarity"), max_length=32, default="lexical", choices=similarity_choices, validators=[validate_installed]
    )

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["series", "name"], name="rubric_name_once")]
        verbose_name = _("rubric")
        verbose_name_plural = _("rubrics")

    def __str__(self) -> str:
        return self.name

    def order_by(self, method: str, similarity: str) -> None:
        self.method, self.similarity = method, similarity
        self.save(update_fields=["method", "similarity"])


class Alert(models.Model):
    """Something that went wrong with nobody present. It stays on the home page until it is dismissed."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="alerts")
    digest = models.ForeignKey("Digest", models.CASCADE, null=True, blank=True, related_name="alerts")
    text = models.TextField()  # in the series' language
    dismissed = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text
