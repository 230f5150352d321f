"""The Celery application."""

from celery import Celery
from django.conf import settings

RUN_TASK = "svodka.run"
SWEEP_TASK = "svodka.sweep"
SWEEP_SECONDS = 5
URGENT, LONG, NETWORK = QUEUES = "urgent", "long", "network"


def new_app() -> Celery:
    # Celery's Django fix-up would put the current folder first on sys.path, and so run any Python file lying there.
    made = Celery("svodka", broker=settings.BROKER_URL, fixups=[], set_as_current=False)
    made.conf.update(
        task_ignore_result=True,
        task_default_queue=URGENT,
        task_queues={name: {"exchange": name, "routing_key": name} for name in QUEUES},
        task_publish_retry=False,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        beat_schedule={"sweep": {"task": SWEEP_TASK, "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}},
    )
    if settings.BROKER_URL.startswith("memory:"):
        # With a prefetch limit, this transport idles for two seconds between jobs.
        made.conf.update(worker_prefetch_multiplier=0, broker_transport_options={"polling_interval": 0.05})
    return made


app = new_app()
