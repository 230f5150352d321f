import json
import shutil
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
import requests
import yaml

from tests.client import MAKE_TOKEN, Client
from tests.daemons import Redis, program
from tests.drafts import titles_in
from tests.loopback import Site, free_port
from tests.samples import DAY
from tests.server import Server, run_svodka
from tests.team import COMPOSE

HTTPS = {"SVODKA_URL": "https://digest.example"}


@pytest.fixture
def visitor():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def test_compose_accepts_the_file(tmp_path):
    shutil.copytree(COMPOSE.parent, folder := tmp_path / "docker")
    (folder / ".env").write_text("POSTGRES_PASSWORD=a@b/c\n")
    checked = subprocess.run([program("docker-compose"), "config"], cwd=folder, capture_output=True, check=True)
    assert yaml.safe_load(checked.stdout)["services"]["worker"]["environment"]["PGPASSWORD"] == "a@b/c"


def test_the_deployment_checks_pass(tmp_path):
    checked = run_svodka("check", "--deploy", "--fail-level", "WARNING", cwd=tmp_path, **HTTPS)
    assert checked.returncode == 0, checked.stderr


def test_separate_processes_need_redis(tmp_path):
    assert "REDIS_URL" in run_svodka("worker", "urgent", cwd=tmp_path).stderr


def test_behind_a_proxy_only_https_is_served(tmp_path, visitor):
    with Server(tmp_path, port=free_port(), **HTTPS) as server:
        assert server.setup_link.startswith("https://digest.example/setup/")
        page, host = f"{server.url}/sign-in/", {"Host": "digest.example"}
        assert visitor.get(page, headers=host, allow_redirects=False).headers["Location"].startswith("https://")
        answer = visitor.get(page, headers=host | {"X-Forwarded-Proto": "https"}, allow_redirects=False)
        assert "Secure" in answer.headers["Set-Cookie"]
        assert "max-age" in answer.headers["Strict-Transport-Security"]
        assert visitor.get(f"{server.url}/health/", allow_redirects=False).json()["database"]


def test_one_process_works_on_postgresql_and_redis(tmp_path, postgres):
    with Redis() as redis:
        shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Server(tmp_path, **shared) as server:
            token = run_svodka("shell", "--no-imports", "-c", MAKE_TOKEN, cwd=tmp_path, **shared).stdout.strip()
            api = Client(server.url, token)
            assert len(titles_in(api.built(api.start_build(api.upload(DAY))))) == len(DAY)
    assert "Traceback" not in server.log


def test_a_provider_signs_in_only_known_and_verified_addresses(tmp_path, visitor):
    def sign_in(**claims):
        provider.pages["/me"] = json.dumps({"sub": "1"} | claims).encode()
        sent_to = visitor.get(f"{server.url}/sign-in/oidc/", allow_redirects=False).headers["Location"]
        state = parse_qs(urlsplit(sent_to).query)["state"][0]
        return visitor.get(f"{server.url}/sign-in/oidc/callback/", params={"code": "1", "state": state})

    with Site() as provider:
        ends = {"authorization": "/ask", "token": "/token", "userinfo": "/me"}
        described = {f"{name}_endpoint": provider.url + path for name, path in ends.items()}
        provider.pages["/.well-known/openid-configuration"] = json.dumps(described).encode()
        provider.pages["/token"] = (200, {"Content-Type": "application/json"}, b'{"access_token": "a"}')
        oidc = {
            "OIDC_URL": provider.url,
            "OIDC_CLIENT_ID": "svodka",
            "OIDC_CLIENT_SECRET": "s",
            "no_proxy": "127.0.0.1",
        }
        with Server(tmp_path, **oidc) as server:
            add = "from digest.models import User; User.objects.create_user('desk', email='Desk@news.example')"
            run_svodka("shell", "-c", add, cwd=tmp_path)
            assert "/sign-in/oidc/" in visitor.get(server.url).text
            assert sign_in(email="desk@news.example", email_verified=False).status_code == 403
            assert sign_in(email="other@news.example", email_verified=True).status_code == 403
            assert visitor.get(f"{server.url}/sign-in/oidc/callback/?code=1&state=guess").status_code == 403
            assert ">desk</a>" in sign_in(email="desk@news.example", email_verified=True).text
            assert server.query("select count(*) from digest_user") == [(1,)]
