"""Real processes on PostgreSQL and Redis: whatever fails, the result is complete and single."""

from contextlib import contextmanager

import psycopg
import pytest
import requests
from celery import Celery

from digest.broker import RUN_TASK
from tests.daemons import Postgres, Redis
from tests.drafts import titles_in
from tests.samples import DAY
from tests.server import wait_for
from tests.team import SERVICES, Team

TITLES = sorted(row["title"] for row in DAY)


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    with Postgres() as postgres, Redis() as redis:
        folder = tmp_path_factory.mktemp("team")
        with Team(folder, postgres.new_database(), redis.url, SVODKA_WORKER_SILENCE="9") as started:
            started.postgres, started.redis = postgres, redis
            started.start_all()
            started.corpus = started.api.upload(DAY)
            yield started


def assert_whole(team, digest):
    composition = team.api.built(digest)
    assert titles_in(composition) == TITLES
    stories = team.query(
        "select count(*) from digest_story join digest_section s on section_id = s.id where digest_id = %s", digest
    )
    assert stories == [(composition["counts"]["stories"],)]


@contextmanager
def stalled(team, table):
    """A job that writes to this table stops in the middle of its transaction. Yields what waits for that."""
    connection = psycopg.connect(team.database_url)
    connection.execute(f"lock table {table} in share mode")
    try:
        yield lambda: wait_for(
            lambda: team.query("select 1 from pg_locks where not granted and relation = %s::regclass", table)
        )
    finally:
        connection.close()


def health(team):
    return requests.get(f"{team.url}/health/", proxies={"http": ""}).json()


def test_the_services_are_healthy_and_make_an_issue(team):
    assert_whole(team, digest := team.api.start_build(team.corpus))
    assert team.api.export(digest, "pdf").startswith(b"%PDF")
    for name in (name for name, service in SERVICES.items() if "healthcheck" in service):
        wait_for(lambda name=name: team.is_healthy(name))
    assert "(export) is done" in team.log("worker")


def test_a_long_import_holds_up_no_export(team):
    assert_whole(team, digest := team.api.start_build(team.corpus))
    with stalled(team, "digest_corpus") as wait:
        imported = team.api.start_upload(DAY[:3])
        wait()
        assert team.api.export(digest, "docx").startswith(b"PK")
    team.api.finished(imported)


def test_a_worker_is_killed_in_the_middle_of_a_job(team):
    with stalled(team, "digest_story") as wait:
        digest = team.api.start_build(team.corpus)
        wait()
        team.kill("worker")
    team.start("worker")
    assert_whole(team, digest)
    assert max(job["attempts"] for job in team.api.get(f"/digests/{digest}/jobs")["items"]) > 1


def test_redis_restarts_empty_with_a_job_in_its_queue(team):
    team.kill("worker-long")
    assert not team.is_healthy("worker-long")
    imported = team.api.start_upload(DAY[:4])
    team.redis.stop()
    team.redis.start()
    team.start("worker-long")
    corpus = team.api.finished(imported)["corpus_id"]
    assert team.query("select count(*) from digest_document where corpus_id = %s", corpus) == [(4,)]


def test_redis_is_down_when_a_job_is_made(team):
    team.redis.stop()
    digest = team.api.start_build(team.corpus)
    assert "waits for the broker" in team.log("web")
    wait_for(lambda: health(team) == {"database": True, "schedule": False})
    team.redis.start()
    assert_whole(team, digest)


def test_postgresql_restarts_in_the_middle_of_a_job(team):
    with stalled(team, "digest_story") as wait:
        digest = team.api.start_build(team.corpus)
        wait()
        team.postgres.stop()
    assert health(team)["database"] is False
    team.postgres.start()
    assert_whole(team, digest)


def test_a_job_is_delivered_again_while_it_runs_and_after(team):
    def deliver_all():
        with Celery(broker=team.redis.url, set_as_current=False, fixups=[]) as app:
            for job in team.api.get(f"/digests/{digest}/jobs")["items"] * 2:
                app.send_task(RUN_TASK, [job["id"]], queue="urgent")

    with stalled(team, "digest_story") as wait:
        digest = team.api.start_build(team.corpus)
        wait()
        deliver_all()
    team.api.built(digest)
    deliver_all()
    team.api.export(digest, "json")  # it stands behind them in the queue
    assert_whole(team, digest)
    assert {job["attempts"] for job in team.api.get(f"/digests/{digest}/jobs")["items"]} == {1}


def test_two_schedulers_start_one_build(team):
    team.start("second-beat", service="beat")
    series = team.api.get(f"/corpora/{team.api.upload(DAY[:5])}")["series_id"]
    team.api.post(f"/series/{series}/documents", documents=[{"title": "Ferry returns", "text": "The ferry is back."}])
    with psycopg.connect(team.database_url) as holder:
        team.query("update digest_series set next_build = now() + '1 second' where id = %s", series)
        holder.execute("select 1 from digest_series where id = %s for update", [series])
        # Both have seen that it is due, and wait to claim it.
        wait_for(lambda: team.query("select 1 from pg_locks where not granted having count(*) >= 2"))
    (digest,) = wait_for(lambda: team.api.get(f"/digests?series_id={series}")["items"])
    team.api.built(digest["id"])
    assert team.query("select count(*) from digest_job where kind = 'schedule'") == [(1,)]
    team.kill("second-beat")


def test_a_rubric_that_always_crashes_fails_visibly_and_the_others_finish(team):
    rubric = DAY[0]["rubric"]
    team.query("update digest_rubric set method = 'gone' where name = %s", rubric)
    digest = team.api.start_build(team.corpus)

    def ended():
        arranged = [job for job in team.api.get(f"/digests/{digest}/jobs")["items"] if job["kind"] == "arrange"]
        return all(job["state"] in ("done", "failed") for job in arranged) and arranged

    *others, crashed = sorted(wait_for(ended), key=lambda job: job["state"])
    assert ({job["state"] for job in others}, crashed["state"], crashed["attempts"]) == ({"done"}, "failed", 3)
    assert "Unexpected error" in team.api.get(f"/digests/{digest}")["errors"][0]
    team.query("update digest_rubric set method = 'auto'")
    team.api.post(f"/digests/{digest}/retry")
    assert_whole(team, digest)
