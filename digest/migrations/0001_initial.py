import uuid

import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import digest.models.series


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "username",
                    models.CharField(
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "role",
                    models.CharField(
                        choices=[("admin", "Admin"), ("analyst", "Analyst")],
                        default="analyst",
                        max_length=16,
                        verbose_name="role",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "ordering": ["username"],
            },
        ),
        migrations.CreateModel(
            name="Corpus",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("hidden", models.BooleanField(default=True)),
                ("report", models.JSONField(default=dict)),
                ("created", models.DateTimeField(auto_now_add=True, verbose_name="created")),
            ],
            options={
                "verbose_name": "corpus",
                "verbose_name_plural": "corpora",
            },
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=200)),
                ("url", models.URLField(max_length=2000)),
            ],
        ),
        migrations.CreateModel(
            name="Digest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200, verbose_name="title")),
                (
                    "state",
                    models.CharField(
                        choices=[("building", "Building"), ("draft", "Draft"), ("published", "Published")],
                        default="building",
                        max_length=16,
                        verbose_name="state",
                    ),
                ),
                (
                    "text_mode",
                    models.CharField(
                        choices=[("full", "Full texts"), ("extracts", "Extracts"), ("headlines", "Headlines")],
                        default="extracts",
                        max_length=16,
                    ),
                ),
                ("introduction", models.TextField(blank=True)),
                ("number", models.PositiveIntegerField(blank=True, null=True)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("published", models.DateTimeField(blank=True, null=True)),
                ("composition", models.JSONField(blank=True, null=True)),
                ("created", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                (
                    "corpus",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="digests",
                        to="digest.corpus",
                    ),
                ),
            ],
            options={
                "verbose_name": "digest",
                "verbose_name_plural": "digests",
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("item_id", models.TextField()),
                ("title", models.TextField(blank=True)),
                ("outlet", models.TextField(blank=True)),
                ("url", models.TextField(blank=True)),
                ("published", models.DateTimeField(blank=True, null=True)),
                ("collected", models.DateTimeField(default=django.utils.timezone.now)),
                ("language", models.CharField(max_length=8)),
                ("label", models.TextField(blank=True)),
                ("given_rubric", models.CharField(blank=True, max_length=200)),
                ("text", models.TextField(blank=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="documents",
                        to="digest.corpus",
                    ),
                ),
                (
                    "supersedes",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="superseded_by",
                        to="digest.document",
                    ),
                ),
                (
                    "feed",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="documents",
                        to="digest.feed",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rubric",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("position", models.PositiveIntegerField(verbose_name="place")),
                ("rule", models.TextField(blank=True)),
                ("method", models.CharField(default="auto", max_length=32)),
                ("similarity", models.CharField(default="lexical", max_length=32)),
                ("examples", models.ManyToManyField(blank=True, related_name="+", to="digest.document")),
            ],
            options={
                "verbose_name": "rubric",
                "verbose_name_plural": "rubrics",
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Section",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("position", models.PositiveIntegerField()),
                (
                    "digest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sections", to="digest.digest"
                    ),
                ),
                (
                    "rubric",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="digest.rubric"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("import", "Import"),
                            ("fold", "Fold copies"),
                            ("arrange", "Arrange a rubric"),
                            ("export", "Export"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("queued", "Waiting"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                        db_index=True,
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("arguments", models.JSONField(blank=True, default=dict)),
                ("language", models.CharField(default="en", max_length=8)),
                ("file", models.FileField(blank=True, upload_to="jobs/")),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("ticket", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("heartbeat", models.DateTimeField(blank=True, null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="jobs",
                        to="digest.corpus",
                    ),
                ),
                (
                    "digest",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="digest.digest",
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="digest.section",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("ru", "Русский")],
                        default="en",
                        max_length=8,
                        verbose_name="language of exports",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default=digest.models.series.default_time_zone,
                        max_length=64,
                        validators=[digest.models.series.validate_time_zone],
                        verbose_name="time zone",
                    ),
                ),
                (
                    "extract_length",
                    models.PositiveIntegerField(default=400, verbose_name="extract length in characters"),
                ),
                ("ranked_outlets", models.JSONField(blank=True, default=list)),
                ("schedule_weekdays", models.JSONField(blank=True, default=list)),
                ("schedule_time", models.TimeField(blank=True, null=True)),
                ("house_template", models.FileField(blank=True, upload_to="house/")),
                ("recipients", models.JSONField(blank=True, default=list)),
                (
                    "members",
                    models.ManyToManyField(
                        blank=True, related_name="series", to=settings.AUTH_USER_MODEL, verbose_name="members"
                    ),
                ),
            ],
            options={
                "verbose_name": "series",
                "verbose_name_plural": "series",
            },
        ),
        migrations.AddField(
            model_name="rubric",
            name="series",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="rubrics", to="digest.series"
            ),
        ),
        migrations.CreateModel(
            name="Pattern",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("wording", models.TextField()),
                ("column_names", models.JSONField(blank=True, default=list)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="patterns", to="digest.series"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="feed",
            name="series",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="feeds", to="digest.series"
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="series",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="documents", to="digest.series"
            ),
        ),
        migrations.AddField(
            model_name="digest",
            name="series",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="digests",
                to="digest.series",
                verbose_name="series",
            ),
        ),
        migrations.AddField(
            model_name="corpus",
            name="series",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="corpora",
                to="digest.series",
                verbose_name="series",
            ),
        ),
        migrations.CreateModel(
            name="Story",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.BigIntegerField()),
                ("theme", models.CharField(blank=True, max_length=200)),
                ("headline", models.TextField(blank=True)),
                ("note", models.TextField(blank=True)),
                ("top", models.BooleanField(default=False)),
                ("pinned", models.BooleanField(default=False)),
                ("moved_by_hand", models.BooleanField(default=False)),
                (
                    "pattern",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="digest.pattern",
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stories", to="digest.section"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "stories",
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "tray",
                    models.CharField(
                        blank=True,
                        choices=[("unsorted", "Unsorted"), ("late", "Late"), ("excluded", "Excluded")],
                        max_length=16,
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("lead", "Lead"),
                            ("follow-up", "Follow Up"),
                            ("pattern row", "Pattern Row"),
                            ("copy", "Copy"),
                        ],
                        default="lead",
                        max_length=16,
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                ("sentences", models.BinaryField(default=b"")),
                ("edited_text", models.TextField(blank=True)),
                ("chosen_sentences", models.JSONField(blank=True, null=True)),
                (
                    "copy_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="copies",
                        to="digest.entry",
                    ),
                ),
                (
                    "digest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="digest.digest"
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="entries", to="digest.document"
                    ),
                ),
                (
                    "sorted_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sorted_entries",
                        to="digest.section",
                    ),
                ),
                (
                    "story",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entries",
                        to="digest.story",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Cover",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sentence", models.BigIntegerField()),
                ("covered_by", models.BigIntegerField()),
                (
                    "digest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="covers", to="digest.digest"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("digest", "sentence", "covered_by"), name="cover_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Edit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("request_id", models.UUIDField(default=uuid.uuid4)),
                ("action", models.CharField(max_length=32)),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "digest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="edits", to="digest.digest"
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="undone_by",
                        to="digest.edit",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("digest", "request_id"), name="request_applied_once")],
            },
        ),
        migrations.AddConstraint(
            model_name="section",
            constraint=models.UniqueConstraint(fields=("digest", "rubric"), name="section_per_rubric"),
        ),
        migrations.AddConstraint(
            model_name="rubric",
            constraint=models.UniqueConstraint(fields=("series", "name"), name="rubric_name_once"),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(fields=("corpus", "item_id"), name="corpus_item_once"),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.CheckConstraint(
                condition=models.Q(("corpus", None), ("feed", None), _connector="OR"), name="document_has_one_origin"
            ),
        ),
        migrations.AddConstraint(
            model_name="digest",
            constraint=models.UniqueConstraint(fields=("series", "number", "revision"), name="issue_revision_once"),
        ),
        migrations.AddIndex(
            model_name="story",
            index=models.Index(fields=["section", "position"], name="digest_stor_section_4cac30_idx"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("digest", "document"), name="document_once_per_digest"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("copy_of", None),
                        ("story__isnull", False),
                        ("tray", ""),
                        models.Q(("role", "copy"), _negated=True),
                    ),
                    models.Q(
                        ("copy_of", None),
                        ("story", None),
                        models.Q(("tray", ""), _negated=True),
                        models.Q(("role", "copy"), _negated=True),
                    ),
                    models.Q(("copy_of__isnull", False), ("role", "copy"), ("story", None), ("tray", "")),
                    _connector="OR",
                ),
                name="entry_has_one_place",
            ),
        ),
    ]
