"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import psycopg
import pytest
import redis

from tests.loopback import free_port
from tests.server import wait_for


def program(name):
    """Debian keeps PostgreSQL's programs off the PATH."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    return found or pytest.skip(f"{name} is not installed, so the tests that need it did not run.")


class Daemon:
    user = None

    def __enter__(self):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="svodka-"))
        self.prepare()
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command(), cwd=self.folder, user=self.user, **quiet)
        wait_for(lambda: self.answers() or self.process.poll() is not None)
        assert self.process.poll() is None

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()


class Postgres(Daemon):
    """`durable` is for benchmarks, which must wait for the disk as real use does."""

    user = "nobody" if os.getuid() == 0 else None  # it refuses to run as root

    def __init__(self, durable=False):
        self.durable, self.numbers = durable, count()

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=svodka", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        command = [program("initdb"), self.folder, *options]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        options = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
        options["fsync"] = self.durable
        return [program("postgres"), "-D", self.folder, *(f"--{name}={value}" for name, value in options.items())]

    def url(self, database="postgres"):
        return f"postgres://svodka@127.0.0.1:{self.port}/{database}"

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True

    def new_database(self):
        name = f"svodka{next(self.numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"create database {name}")
        return self.url(name)


class Redis(Daemon):
    """It keeps nothing, so it starts empty each time."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return client.ping()
