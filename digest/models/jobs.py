from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from digest.models.comparisons import Comparison
from digest.models.digests import Digest, IssueFile, Section
from digest.models.documents import Corpus
from digest.models.series import Series
from digest.models.users import User


class Job(models.Model):
    """The record of a piece of background work. The broker only wakes workers."""

    class Kind(models.TextChoices):
        IMPORT = "import", _("Import")
        FOLD = "fold", _("Fold copies")
        ARRANGE = "arrange", _("Arrange a rubric")
        EXPORT = "export", _("Export")
        COMPARE = "compare", _("Compare methods")
        PATTERNS = "patterns", _("Find patterns")
        INDEX = "index", _("Index for search")
        POLL = "poll", _("Read feeds")
        SCHEDULE = "schedule", _("Scheduled build")
        TAKE_IN = "take in", _("Take in new documents")
        REORDER = "reorder", _("Order again")
        PUBLISH = "publish", _("Make an issue's files")
        DELIVER = "deliver", _("Send an issue")
        MAIL = "mail", _("Send an alert")
        EXPIRE = "expire", _("Delete old documents")

    class State(models.TextChoices):
        HELD = "held", _("Needs an answer")
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    BUILD_KINDS = (Kind.FOLD, Kind.ARRANGE)
    DIGEST_KINDS = (*BUILD_KINDS, Kind.PUBLISH, Kind.DELIVER)  # without these, a digest gets no further
    OPEN_STATES = (State.QUEUED, State.RUNNING)

    kind = models.CharField(max_length=16, choices=Kind)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED, db_index=True)
    series = models.ForeignKey(Series, models.CASCADE, null=True, blank=True, related_name="jobs")
    corpus = models.ForeignKey(Corpus, models.SET_NULL, null=True, blank=True, related_name="jobs")
    digest = models.ForeignKey(Digest, models.CASCADE, null=True, blank=True, related_name="jobs")
    section = models.ForeignKey(Section, models.CASCADE, null=True, blank=True, related_name="jobs")
    comparison = models.ForeignKey(Comparison, models.CASCADE, null=True, blank=True, related_name="jobs")
    actor = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    arguments = models.JSONField(default=dict, blank=True)
    language = models.CharField(max_length=8, default="en")  # of its messages
    file = models.FileField(upload_to="jobs/", blank=True)  # an export's result
    percent = models.PositiveSmallIntegerField(default=0)
    activity = models.TextField(blank=True)  # what a long job is doing now
    attempts = models.PositiveSmallIntegerField(default=0)
    ticket = models.PositiveIntegerField(default=0)  # counts like attempts, but "try again" does not reset it
    error = models.TextField(blank=True)
    reported = models.BooleanField(default=False, db_default=False)  # its failure, to the analysts
    heartbeat = models.DateTimeField(null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN_STATES


class Upload(models.Model):
    """One of an import's files, until it has been read."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="uploads")
    name = models.TextField()
    file = models.FileField(upload_to="jobs/")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


@receiver(post_delete, sender=Job)
@receiver(post_delete, sender=Upload)
@receiver(post_delete, sender=IssueFile)
def delete_file(instance: Job | Upload | IssueFile, **kwargs: object) -> None:
    # A signal, because jobs also go when their digest or series is deleted.
    transaction.on_commit(lambda: instance.file.delete(save=False))
