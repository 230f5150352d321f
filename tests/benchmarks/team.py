"""A team at work: `python -m tests.benchmarks.team ARTICLES.jsonl[.gz] [analysts] [workers] [recovery]`."""

import random
import re
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import requests

from tests.benchmarks.articles import articles, with_rubrics
from tests.client import MAKE_TOKEN, Client
from tests.daemons import Postgres, Redis
from tests.server import Server, run_svodka, wait_for
from tests.team import Team

ANALYSTS, SECONDS, PAUSE, DAY = 20, 60, 2, 3000
SIGN_IN = f"""
from django.test import Client
from digest.models import User
for number in range({ANALYSTS}):
    (client := Client()).force_login(User.objects.create_superuser(f"analyst{{number}}"))
    print(client.session.session_key)
"""


@contextmanager
def team():
    with tempfile.TemporaryDirectory() as folder, Postgres(durable=True) as postgres, Redis() as redis:  # noqa: SIM117
        with Team(Path(folder), postgres.new_database(), redis.url) as started:
            started.start_all()
            yield started


def work_on(url, session_key, digest, section, story, seed):
    """As the editor does: an edit, the visible cards, and a look for others' changes. Returns each edit's time."""
    chance, session, times, note, version = random.Random(seed), requests.Session(), [], "", 0
    session.trust_env, csrf, page = False, "a" * 32, f"{url}/digests/{digest}"
    session.cookies.update({"svodka_session": session_key, "svodka_csrf": csrf})
    session.headers.update({"X-CSRFToken": csrf, "HX-Request": "true"})
    others, end = [own["id"] for own in section["stories"] if own["id"] != story], time.monotonic() + SECONDS

    def answer(method, path, **options):
        (answered := session.request(method, f"{page}/{path}", **options)).raise_for_status()
        return answered

    version = answer("GET", "state/").json()["version"]
    while time.monotonic() < end:
        time.sleep(chance.uniform(0, PAUSE))
        action = {"action": "move", "section": section["id"], "after": chance.choice(others)}
        if len(times) % 3 == 0:
            action = {"action": "set_note", "text": (note := f"note {len(times)}")}
        began = time.monotonic()
        version = answer("POST", f"edits/?since={version}", json=action | {"stories": [story], "seen": version}).json()[
            "version"
        ]
        times.append(time.monotonic() - began)
        answer("GET", f"cards/?stories={','.join(map(str, others[:8]))}")
        time.sleep(chance.uniform(0, PAUSE))
        version = answer("GET", f"state/?since={version}").json()["version"]
    return times, note


def edit_during_builds(name, api, session_keys, rows):
    corpus, builds, done = api.upload(rows), [], threading.Event()
    sections = api.built(digest := api.start_build(corpus))["sections"]

    def keep_building():
        own = Client(api.url, api.token)
        while not done.is_set():
            builds.append(built := own.start_build(corpus))
            while own.get(f"/digests/{built}")["state"] != "draft":
                time.sleep(0.5)

    shares = [(section := sections[at % len(sections)], section["stories"][at]["id"]) for at in range(ANALYSTS)]
    with ThreadPoolExecutor(ANALYSTS + 1) as pool:
        builder = pool.submit(keep_building)
        try:
            results = list(
                pool.map(lambda at: work_on(api.url, session_keys[at], digest, *shares[at], at), range(ANALYSTS))
            )
        finally:
            done.set()
        builder.result()
    notes = {story["id"]: story["note"] for own in api.built(digest)["sections"] for story in own["stories"]}
    lost = sum(notes[story] != note for (_, story), (_, note) in zip(shares, results, strict=True))
    times = [1000 * seconds for own, _ in results for seconds in own]
    spread = f"median {median(times):.0f} ms, p95 {quantiles(times, n=20)[-1]:.0f} ms"
    print(f"{name}: {len(times)} edits during {len(builds)} builds, no error, {lost} lost; {spread}", flush=True)


def analysts(rows):
    rows, shell = with_rubrics(rows[:DAY], 10), ["shell", "--no-imports", "-c"]
    with team() as started:
        edit_during_builds("PostgreSQL", started.api, started.run(["svodka", *shell, SIGN_IN]).stdout.split(), rows)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        token, *keys = run_svodka(*shell, f"{MAKE_TOKEN}\n{SIGN_IN}", cwd=server.folder).stdout.split()
        edit_during_builds("SQLite, one process", Client(server.url, token), keys, rows)


def workers(rows):
    """From the end of folding to the end of the last rubric. Each worker is held to one core."""

    def rubric_stage():
        digest = started.api.start_build(corpus)
        waiting = "select 1 from digest_job where digest_id = %s and kind = %s and state <> 'done'"
        while started.query(waiting, digest, "fold"):
            time.sleep(0.05)
        began = time.monotonic()
        while started.query(waiting, digest, "arrange"):
            time.sleep(0.1)
        return time.monotonic() - began

    with team() as started:
        corpus, times = started.api.upload(with_rubrics(rows[:20_000], 40)), []
        wait_for(lambda: not started.query("select 1 from digest_job where state <> 'done'"))
        started.kill("worker")
        for core in (0, 1):
            started.start(f"worker{core}", "--jobs", "1", service="worker", before=["taskset", "-c", str(core)])
            times.append(median([rubric_stage() for _ in range(4)][1:]))
    print(f"rubric stage: one worker {times[0]:.1f} s, two {times[1]:.1f} s, {times[0] / times[1]:.2f} times as fast")


def recovery(rows):
    with team() as started:
        digest = started.api.start_build(started.api.upload(with_rubrics(rows[:DAY], 10)))
        wait_for(lambda: re.search(r"\(arrange\) begins", started.log("worker")))
        started.kill("worker")
        began = time.monotonic()
        started.start("worker")
        started.api.built(digest)
        print(f"from a killed worker to the draft: {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    for part in sys.argv[2:] or ("analysts", "workers", "recovery"):
        {"analysts": analysts, "workers": workers, "recovery": recovery}[part](articles(sys.argv[1]))
