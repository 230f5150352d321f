"""Web server, Celery worker and schedule in one process."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from importlib import import_module
from typing import Any

from celery.beat import Scheduler, Service
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from filelock import FileLock, Timeout
from waitress.server import TcpWSGIServer

import ordering
from digest import jobs
from digest.broker import LONG, NETWORK, URGENT, app, new_app
from digest.collect.limits import UPLOAD_BYTES
from digest.errors import Refusal

HOST = "127.0.0.1"
WORKER_THREADS = {URGENT: 4, LONG: 2, NETWORK: 8}
WEB_THREADS = 8
FORM_OVERHEAD_BYTES = 1_000_000


@contextmanager
def running(port: int) -> Iterator[TcpWSGIServer]:
    """Migrate and start the workers. Yields the web server, listening but not yet answering."""
    try:
        lock = FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except Timeout as error:
        raise Refusal(f"Svodka is already running on the data in {settings.DATA_DIR}.") from error
    with lock:
        web = _listen(port)
        call_command("migrate", verbosity=0)
        # The lock shows that the last server is gone, so its jobs need not time out first.
        jobs.recover(silent_for=timedelta(0))
        threading.Thread(target=_work, name="worker", daemon=True).start()
        threading.Thread(target=Service(app, scheduler_cls=Scheduler).start, name="beat", daemon=True).start()
        yield web


def _listen(port: int) -> TcpWSGIServer:
    try:
        return TcpWSGIServer(
            get_wsgi_application(),
            host=HOST,
            port=port,
            threads=WEB_THREADS,
            max_request_body_size=UPLOAD_BYTES + FORM_OVERHEAD_BYTES,
        )
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot listen on port {port}: {error}. Choose another with --port.") from error


def _work() -> None:
    # Loaded before any job, so that the first build does not wait and its threads do not race to import.
    for module in (
        "digest.tasks",
        "ordering.arrangement",
        "ordering.classification",
        "ordering.duplicates",
        "ordering.search.keys",
        "ordering.sketches",
        "ordering.extracts",
        "ordering.patterns.evaluation",
    ):
        import_module(module)
    threading.Thread(target=_compile, name="compiler", daemon=True).start()
    # Scanning those libraries' objects for garbage would stall a drop now and then.
    gc.freeze()
    for queue, threads in WORKER_THREADS.items():
        threading.Thread(target=_serve_queue, args=(queue, threads), name=queue, daemon=True).start()


def _serve_queue(queue: str, threads: int) -> None:
    # An application of its own, since the choice of queues is the application's.
    quiet: dict[str, Any] = {"without_heartbeat": True, "without_mingle": True, "without_gossip": True}
    new_app().WorkController(pool_cls="threads", concurrency=threads, queues=[queue], **quiet).start()


def _compile() -> None:
    """The first start after an install compiles the library's loops, while the admin is still signing in."""
    from ordering.extracts import Text, choose_extracts

    texts = ["Storm closes the port", "Port closed by storms", "The bank raised its rate"]
    ordering.find_duplicates(texts)
    ordering.PatternMiner().fit([*texts, "The bank cut its rate"])
    ordering.arrange(texts)
    choose_extracts([[Text("", texts)]], 400)
