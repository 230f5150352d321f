from django.contrib.contenttypes.models import ContentType


def lock_installation() -> None:
    """Make transactions take turns at creating something that must exist once, and so has no row to lock yet."""
    ContentType.objects.select_for_update().order_by("pk").first()
