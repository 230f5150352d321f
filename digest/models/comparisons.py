from django.db import models

from digest.models.documents import Corpus
from digest.models.orderings import DETECTORS, METHODS, SIMILARITIES, method_choices, similarity_choices


class Comparison(models.Model):
    """Ordering methods tried on a labelled corpus. A list of figures has one for each draw."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="comparisons")
    methods = models.JSONField()
    similarities = models.JSONField()
    draws = models.PositiveSmallIntegerField()
    size = models.PositiveIntegerField()  # texts in a draw
    chance_dispersions = models.JSONField(default=list)
    chance_agreements = models.JSONField(default=list)
    matrix_seconds = models.JSONField(default=dict)  # by similarity
    of_copies = models.BooleanField(default=False)  # then the methods are detectors, and there are no outcomes
    detections = models.JSONField(default=dict)  # by detector and measure
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"comparison {self.pk}"

    @property
    def method_names(self) -> list[str]:
        return [str((DETECTORS if self.of_copies else METHODS)[name]) for name in self.methods]

    @property
    def similarity_names(self) -> list[str]:
        return [str(SIMILARITIES[name]) for name in self.similarities]


class Outcome(models.Model):
    """How one method did on one similarity model. The strip and the heat map show the first draw."""

    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="outcomes")
    method = models.CharField(max_length=32, choices=method_choices)
    similarity = models.CharField(max_length=32, choices=similarity_choices)
    seconds = models.JSONField(default=list)
    dispersions = models.JSONField(default=list)
    agreements = models.JSONField(default=list)
    classes = models.JSONField(default=list)  # in reading order
    heat_map = models.BinaryField()  # a PNG

    def __str__(self) -> str:
        return f"{self.get_method_display()} · {self.get_similarity_display()}"
