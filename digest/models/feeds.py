from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from digest.models.series import NAME_LENGTH, Series

URL_LENGTH = 2000
SILENT_AFTER = timedelta(days=4)  # longer than a weekend with a holiday


class Feed(models.Model):
    series = models.ForeignKey(Series, models.CASCADE, related_name="feeds")
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    url = models.URLField(_("address"), max_length=URL_LENGTH)
    fetches_articles = models.BooleanField(_("fetch the full article when the feed gives a teaser"), default=True)
    paused = models.BooleanField(_("paused"), default=False)
    next_poll = models.DateTimeField(default=timezone.now, db_index=True)
    is_being_read = models.BooleanField(default=False)
    validators = models.JSONField(default=dict, blank=True)  # the headers of a conditional request
    failures = models.PositiveIntegerField(default=0)  # in a row
    error = models.TextField(blank=True)
    last_success = models.DateTimeField(null=True, blank=True)
    last_item = models.DateTimeField(null=True, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "url"], name="feed_once")]

    def __str__(self) -> str:
        return self.name or self.url

    @property
    def is_silent(self) -> bool:
        return not self.paused and timezone.now() - (self.last_item or self.created) > SILENT_AFTER

    @property
    def is_due(self) -> bool:
        return not self.paused and (self.is_being_read or self.next_poll <= timezone.now())

    @property
    def has_failed(self) -> bool:
        return not self.paused and self.failures > 0


class FeedItem(models.Model):
    """A version of an item that a feed has given. It outlives its document, or that would be collected again."""

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="items")
    key = models.BigIntegerField()  # a hash of its URL or id
    version = models.BigIntegerField()  # a hash of its title and text
    document = models.ForeignKey("Document", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["feed", "key", "version"], name="feed_item_once")]

    def __str__(self) -> str:
        return f"item {self.key}"


class Pace(models.Model):
    """When a host may be asked again. It is here so that all workers keep to it together."""

    host = models.CharField(max_length=300, primary_key=True)
    free_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.host


class IntranetHost(models.Model):
    """A private host that feeds and links may be fetched from."""

    name = models.CharField(max_length=300, unique=True)

    def __str__(self) -> str:
        return self.name
