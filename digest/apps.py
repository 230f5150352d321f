import gc

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DigestConfig(AppConfig):
    name = "digest"
    verbose_name = _("Svodka")

    def ready(self) -> None:
        # A build makes millions of small objects and few cycles. By default, Python looks for those too often.
        gc.set_threshold(50_000)
