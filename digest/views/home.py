from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from digest import access
from digest.access import SignedInRequest
from digest.demo import load_demo
from digest.models import Job

PAGE_SIZE = 20


@require_safe
def home(request: SignedInRequest) -> HttpResponse:
    digests = access.digests(request.user).order_by("-id")
    corpora = access.corpora(request.user).order_by("-id")
    latest_imports = access.imports(request.user).order_by("-id")[:5]
    context = {
        "digests": Paginator(digests, PAGE_SIZE).get_page(request.GET.get("digests")),
        "corpora": Paginator(corpora, PAGE_SIZE).get_page(request.GET.get("corpora")),
        "imports": [job for job in latest_imports if job.state != Job.State.DONE],
    }
    return render(request, "home.html", context)


@require_POST
def demo(request: SignedInRequest) -> HttpResponse:
    access.require_admin(request.user)
    return redirect("digest", load_demo().pk)
