import os
import sys
from datetime import timedelta

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from digest.feeds import pace
from digest.models import IntranetHost, User
from ordering.choices import semantic_is_installed
from tests.daemons import Postgres
from tests.drafts import draft_of
from tests.loopback import Mailbox, Site
from tests.samples import DAY

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skip fails in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as started:
        yield started


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if connection.vendor == "postgresql":
        connection.settings_dict["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture(autouse=True)
def own_file_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def semantic():
    if not semantic_is_installed():
        pytest.skip("The extra `semantic` is not installed, so its tests did not run. `make semantic` installs it.")


@pytest.fixture
def without_semantic(monkeypatch):
    """Python treats a module that is None here as one that is not installed."""
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("admin")


@pytest.fixture
def as_admin(client, admin):
    client.force_login(admin)
    return client


@pytest.fixture
def draft(db):
    return draft_of(DAY)


@pytest.fixture
def site(transactional_db, monkeypatch):
    """A web server on loopback that an admin has allowed."""
    monkeypatch.setattr(pace, "BETWEEN_REQUESTS", timedelta(0))
    with Site() as started:
        IntranetHost.objects.create(name=started.host)
        yield started


@pytest.fixture
def mailbox(settings):
    with Mailbox() as started:
        settings.EMAIL_BACKEND, settings.SENDS_MAIL = "django.core.mail.backends.smtp.EmailBackend", True
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", started.port
        yield started
