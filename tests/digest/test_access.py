import re
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile

from digest import access, collect, compare, export
from digest.models import Edit, Series, Story, User
from digest.urls import urlpatterns
from ordering import PatternMiner
from tests.drafts import run_queued

pytestmark = pytest.mark.django_db

FOR_EVERYONE = {"setup", "account_login", "account_logout", "set_language"}
FOR_ANY_USER = {"home", "account_change_password"}
COMPARING = {
    "compare",
    "compare_copies",
    "comparison",
    "retry_comparison",
    "delete_comparison",
    "comparison_csv",
    "heat_map",
    "use_outcome",
}
FOR_ADMINS = {"demo", "upload", "import"} | COMPARING
ROUTES = {route.name: str(route.pattern) for route in urlpatterns if hasattr(route, "name")}
PASSWORDS = {"password1": "morning-digest-8", "password2": "morning-digest-8"}


@pytest.fixture
def url_of(draft):
    exported, imported = export.queue_export(draft, "json"), collect.queue_import(ContentFile(b"x", name="x"))
    comparison = compare.start_comparison(draft.corpus, ["nn"], draws=1, size=3, similarities=["lexical"])
    run_queued()
    ids = {
        "comparison_id": comparison.pk,
        "outcome_id": comparison.outcomes.get().pk,
        "entry_id": draft.entries.get(role="copy").pk,
        "corpus_id": draft.corpus_id,
        "digest_id": draft.pk,
        "series_id": draft.series_id,
        "pattern_id": draft.series.patterns.create(definition=PatternMiner().fit(["a 1"]).patterns_[0].to_dict()).pk,
        "story_id": Story.objects.first().pk,
        "document_id": draft.corpus.documents.first().pk,
    }

    def url(name):
        known = ids | {"job_id": (imported if name == "import" else exported).pk}
        return "/" + re.sub(r"<int:(\w+)>", lambda match: str(known[match[1]]), ROUTES[name])

    return url


def sign_in(client, series):
    analyst = User.objects.create_user("analyst")
    series.members.add(analyst)
    client.force_login(analyst)


def statuses(client, url):
    return {client.get(url).status_code, client.post(url).status_code} - {405}


@pytest.mark.parametrize("name", sorted(ROUTES.keys() - FOR_EVERYONE))
def test_a_stranger_is_sent_to_sign_in(client, url_of, name):
    assert client.post(url_of(name)).url.startswith("/sign-in/")
    assert client.post(url_of(name), headers={"HX-Request": "true"}).status_code == 403


@pytest.mark.parametrize("name", sorted(ROUTES.keys() - FOR_EVERYONE - FOR_ANY_USER))
def test_a_member_of_another_series_finds_nothing(client, url_of, name):
    sign_in(client, Series.objects.create(name="Other"))
    assert statuses(client, url_of(name)) == {404}
    assert "Morning" not in client.get("/").text
    assert not Edit.objects.exists()


@pytest.mark.parametrize("name", sorted(ROUTES.keys() - FOR_EVERYONE - FOR_ANY_USER))
def test_a_member_reaches_all_but_the_admins_pages(client, draft, url_of, name):
    sign_in(client, draft.series)
    assert (statuses(client, url_of(name)) == {404}) == (name in FOR_ADMINS)


def test_an_analyst_cannot_enter_the_administration(client, draft):
    sign_in(client, draft.series)
    assert client.get("/admin/digest/user/", follow=True).status_code == 403


def test_the_setup_link_makes_one_admin_and_then_dies(client):
    link = f"/setup/{access.setup_token()}/"
    assert client.post("/setup/guess/", {"username": "intruder"} | PASSWORDS).status_code == 404
    assert client.post(link, {"username": "first", "password1": "123", "password2": "123"}).context["form"].errors
    assert client.post(link, {"username": "first"} | PASSWORDS).url == "/"
    assert client.post(link, {"username": "second"} | PASSWORDS).status_code == 404
    assert [(user.username, user.role) for user in User.objects.all()] == [("first", "admin")]


def test_the_setup_link_expires(client, monkeypatch):
    monkeypatch.setattr(access, "SETUP_LINK_LIFE", timedelta(seconds=-1))
    assert client.get(f"/setup/{access.setup_token()}/").status_code == 404


def test_another_host_name_is_refused(client):
    assert client.get("/sign-in/", headers={"Host": "other.example"}).status_code == 400
