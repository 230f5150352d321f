"""The Celery application."""

from celery import Celery
from django.conf import settings

RUN_TASK = "svodka.run"
SWEEP_TASK = "svodka.sweep"
SWEEP_SECONDS = 5

# Celery's Django fix-up would put the current folder first on sys.path, and so run any Python file lying there.
app = Celery("svodka", broker=settings.BROKER_URL, fixups=[])
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    beat_schedule={"sweep": {"task": SWEEP_TASK, "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}},
)
if settings.BROKER_URL.startswith("memory:"):
    # With a prefetch limit, this transport idles for two seconds between jobs.
    app.conf.update(worker_prefetch_multiplier=0, broker_transport_options={"polling_interval": 0.05})
