"""The real `svodka` command, in a process of its own."""

import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

SVODKA = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
PATIENCE_SECONDS = 240


def environment(data_dir, **extra):
    return os.environ | {"SVODKA_DATA_DIR": str(data_dir)} | extra


def run_svodka(*arguments, cwd, command=SVODKA, **extra):
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=environment(cwd / "data", **extra),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )


def wait_for(find):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return found


class Server:
    """`svodka serve` on a free port, keeping its data in `folder`. After a stop it starts on the same port."""

    def __init__(self, folder, command=SVODKA, port=0, **extra):
        self.folder, self.command, self.port = folder, command, str(port)
        self.environment = environment(folder / "data", **extra)

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()

    def start(self):
        with (self.folder / "serve.log").open("w") as log:
            command = [*self.command, "serve", "--port", self.port]
            self.process = subprocess.Popen(command, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        wait_for(lambda: "is running at" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        if self.port == "0":
            self.port = re.search(r"running at \S+:(\d+)/", self.log)[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return (self.folder / "serve.log").read_text(encoding="utf-8")

    @property
    def setup_link(self):
        return re.search(r"\S+/setup/\S+", self.log)[0]

    def query(self, sql):
        with closing(sqlite3.connect(self.folder / "data" / "svodka.sqlite3", timeout=60)) as database:
            return database.execute(sql).fetchall()
