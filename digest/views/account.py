from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from digest import credentials
from digest.access import SignedInRequest
from digest.forms.accounts import TokenForm
from digest.views.responses import ids_in, posted


@never_cache
def show(request: SignedInRequest) -> HttpResponse:
    if revoked := ids_in(request, "revoke"):
        request.user.tokens.filter(pk__in=revoked).delete()
        return redirect("account")
    form = TokenForm(**posted(request))
    secret = credentials.new_token(request.user, **form.cleaned_data) if form.is_valid() else ""
    context = {"form": TokenForm() if secret else form, "secret": secret, "tokens": request.user.tokens.order_by("id")}
    return render(request, "account/page.html", context)
