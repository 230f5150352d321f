"""A program that uses the API of a running server."""

import json

import requests

from tests.server import wait_for

MAKE_TOKEN = (
    "from digest import credentials; from digest.models import User;"
    "print(credentials.new_token(User.objects.create_superuser('robot'), 'tests'))"
)


class Client:
    def __init__(self, url, token):
        self.url, self.token, self.session = url, token, requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {token}"

    def send(self, method, path, **options):
        answer = self.session.request(method, f"{self.url}/api{path}", timeout=120, **options)
        assert answer.ok, (answer.status_code, answer.text)
        return answer

    def get(self, path):
        return self.send("GET", path).json()

    def post(self, path, **body):
        return self.send("POST", path, json=body).json()

    def start_upload(self, rows):
        return self.send("POST", "/corpora", files={"files": ("day.jsonl", "\n".join(map(json.dumps, rows)))}).json()

    def finished(self, job):
        job = wait_for(lambda: (now := self.get(f"/jobs/{job['id']}"))["state"] in ("done", "failed") and now)
        assert job["state"] == "done", job
        return job

    def upload(self, rows):
        return self.finished(self.start_upload(rows))["corpus_id"]

    def start_build(self, corpus):
        return self.post(f"/corpora/{corpus}/digests")["id"]

    def built(self, digest):
        wait_for(lambda: (now := self.get(f"/digests/{digest}"))["state"] == "draft" or now["errors"])
        return self.get(f"/digests/{digest}/composition")

    def export(self, digest, file_format):
        job = self.finished(self.post(f"/digests/{digest}/exports", format=file_format))
        return self.send("GET", f"/jobs/{job['id']}/file").content
