from django.db import models

from digest.models.documents import Document
from digest.models.series import Series


class Pattern(models.Model):
    """The fixed wording of a series' machine-written messages. Only its column names ever change."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="patterns")
    wording = models.TextField()
    definition = models.JSONField(default=dict)  # as the library's Pattern.to_dict() gives it
    column_names = models.JSONField(default=list, blank=True)  # by slot; blank where the analyst gave none
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.wording

    @property
    def parts(self) -> list[str]:
        """The text before, between and after the slots."""
        return list(self.definition["parts"])

    def name_of(self, slot: int) -> str:
        return str(self.column_names[slot]) if slot < len(self.column_names) else ""


class Match(models.Model):
    """A document fits a pattern."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="match")
    pattern = models.ForeignKey(Pattern, models.CASCADE, related_name="matches")

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"document {self.document_id} fits pattern {self.pattern_id}"
