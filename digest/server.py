"""The web server: alone, or with the workers and the schedule in its process."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from filelock import FileLock, Timeout
from waitress.server import TcpWSGIServer

from digest import credentials, jobs, workers
from digest.collect.limits import UPLOAD_BYTES
from digest.errors import Refusal

HOST = "127.0.0.1"
WEB_THREADS = 8
FORM_OVERHEAD_BYTES = 1_000_000
BEHIND_A_PROXY = {"trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}


@contextmanager
def running(port: int) -> Iterator[TcpWSGIServer]:
    """Migrate and start the workers. Yields the web server, listening but not yet answering."""
    with sole_use_of_data():
        web = listen(HOST, port)
        call_command("migrate", verbosity=0)
        if not settings.USES_REDIS:
            # The lock shows that the last server is gone, so its jobs need not time out first.
            jobs.recover(silent_for=timedelta(0))
        # A request gives way to a busy job at each of its queries, and by default then waits 5 ms for its turn.
        sys.setswitchinterval(0.0005)
        workers.start_in_threads()
        yield web


@contextmanager
def sole_use_of_data() -> Iterator[None]:
    try:
        lock = FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except Timeout as error:
        raise Refusal(f"Svodka is already running on the data in {settings.DATA_DIR}. Stop it first.") from error
    with lock:
        yield


def require_shared_services() -> None:
    if not settings.USES_REDIS:
        raise Refusal("Separate processes need REDIS_URL. `svodka serve` runs everything in one, without Redis.")


def listen(host: str, port: int) -> TcpWSGIServer:
    limits: dict[str, Any] = {"threads": WEB_THREADS, "max_request_body_size": UPLOAD_BYTES + FORM_OVERHEAD_BYTES}
    # This server speaks no TLS, so an https address means that a proxy stands before it.
    proxy = BEHIND_A_PROXY if settings.USES_HTTPS else {}
    try:
        return TcpWSGIServer(get_wsgi_application(), host=host, port=port, **limits | proxy)
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot listen on port {port}: {error}. Choose another.") from error


def answer(web: TcpWSGIServer, say: Callable[[str], None]) -> None:
    """Until it is told to stop."""
    address = settings.GIVEN_URL or f"http://{HOST}:{web.getsockname()[1]}"
    setup = reverse("setup", args=[credentials.setup_token()])
    if credentials.awaits_first_admin():
        say(f"Create the admin with this one-time link:\n\n  {address}{setup}\n")
    connection.close()
    stop_when_told()
    say(f"Svodka is running at {address}/ (Ctrl+C stops it)")
    sys.stdout.flush()
    web.run()


def stop_when_told() -> None:
    # The first process in a container ignores a signal that has no handler.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
