from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from digest import access
from digest.access import SignedInRequest
from digest.demo import load_demo
from digest.models import Job
from digest.views.series import status_of

PAGE_SIZE = 20


@require_safe
def home(request: SignedInRequest) -> HttpResponse:
    user = request.user
    latest_imports = access.jobs(user).filter(kind=Job.Kind.IMPORT, actor=user).order_by("-id")[:5]
    series = Paginator(access.editable_series(user).defer("logo").order_by("name", "id"), PAGE_SIZE).get_page(
        request.GET.get("series")
    )
    context = {
        "alerts": access.alerts(user).order_by("-id")[:PAGE_SIZE],
        "series_page": series,
        "statuses": [status_of(own) for own in series],
        "digests": Paginator(access.digests(user).order_by("-id"), PAGE_SIZE).get_page(request.GET.get("digests")),
        "corpora": Paginator(access.corpora(user).order_by("-id"), PAGE_SIZE).get_page(request.GET.get("corpora")),
        "imports": [job for job in latest_imports if job.state != Job.State.DONE and job.uploads.exists()],
    }
    return render(request, "home.html", context)


@require_POST
def demo(request: SignedInRequest) -> HttpResponse:
    access.require_admin(request.user)
    return redirect("digest", load_demo().pk)


@require_POST
def dismiss(request: SignedInRequest, alert_id: int) -> HttpResponse:
    alert = access.alert(request.user, alert_id)
    alert.dismissed = True
    alert.save(update_fields=["dismissed"])
    return redirect("home")
