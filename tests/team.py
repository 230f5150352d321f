"""The Compose file's own commands, run without containers."""

import os
import secrets
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psycopg
import yaml

from tests.client import MAKE_TOKEN, Client
from tests.loopback import free_port
from tests.server import wait_for

COMPOSE = Path(__file__).parent.parent / "docker" / "compose.yaml"
SERVICES = {
    name: own for name, own in yaml.safe_load(COMPOSE.read_text())["services"].items() if own["image"] == "svodka"
}


class Team:
    """Each service has a data folder of its own, as if on another machine."""

    def __init__(self, folder, database_url, redis_url, **settings):
        self.folder, self.database_url, self.processes, port = folder, database_url, {}, free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.settings = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "DATABASE_URL": database_url,
            "REDIS_URL": redis_url,
            "SVODKA_FILES_DIR": str(folder / "files"),
            "SVODKA_PORT": str(port),
            "SVODKA_SECRET_KEY": secrets.token_urlsafe(48),
            "SVODKA_LOG_LEVEL": "INFO",
            "no_proxy": "127.0.0.1",
        } | settings

    def __enter__(self):
        self.run(SERVICES["migrate"]["command"]).check_returncode()
        self.token = self.run(["svodka", "shell", "--no-imports", "-c", MAKE_TOKEN]).stdout.strip()
        self.api = Client(self.url, self.token)
        return self

    def __exit__(self, *exception):
        for name in list(self.processes):
            self.kill(name)

    def run(self, command):
        return subprocess.run(command, env=self.environment("command"), capture_output=True, text=True, timeout=120)

    def start(self, name, *options, service=None, before=()):
        command = [*before, *SERVICES[service or name]["command"], *options]
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                command, env=self.environment(name), stdout=log, stderr=log, start_new_session=True
            )

    def start_all(self):
        for name in SERVICES.keys() - {"migrate"}:
            self.start(name)
        self.wait_for_web()

    def wait_for_web(self):
        wait_for(lambda: "is running at" in self.log("web") or self.processes["web"].poll() is not None)
        assert self.processes["web"].poll() is None, self.log("web")

    def kill(self, name):
        """With its children."""
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def is_healthy(self, name):
        return self.run(SERVICES[name]["healthcheck"]["test"][1:]).returncode == 0

    def environment(self, name):
        return os.environ | self.settings | {"SVODKA_DATA_DIR": str(self.folder / name)}

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def query(self, sql, *values):
        with psycopg.connect(self.database_url) as connection:
            cursor = connection.execute(sql, values or None)
            return cursor.fetchall() if cursor.description else None
