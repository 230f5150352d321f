from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from digest import credentials
from digest.forms.accounts import FirstAdminForm
from digest.models import User


@login_not_required
@transaction.atomic
def create_admin(request: HttpRequest, token: str) -> HttpResponse:
    credentials.require_setup_token(token)
    form = FirstAdminForm(request.POST or None, instance=User(role=User.Role.ADMIN))
    if form.is_valid():
        login(request, form.save())
        return redirect("home")
    return render(request, "account/setup.html", {"form": form})
