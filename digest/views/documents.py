from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from digest import access
from digest.access import SignedInRequest


@require_safe
def show(request: SignedInRequest, document_id: int) -> HttpResponse:
    return render(request, "document.html", {"document": access.document(request.user, document_id)})
