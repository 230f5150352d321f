from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from digest import health


@login_not_required
@require_safe
@never_cache
def show(request: HttpRequest) -> JsonResponse:
    checks = health.checks()
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)
