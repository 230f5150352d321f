"""Signing in through an OpenID Connect provider. It makes no accounts: an admin does, and gives each its address."""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext as _

from digest.models import User


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        verified = {address.email.lower() for address in sociallogin.email_addresses if address.verified}
        # Compared here, since a database may take two different letters for one.
        users = [user for user in User.objects.filter(is_active=True) if user.email and user.email.lower() in verified]
        if len(users) != 1:
            raise _refused(request, _("No single account has the e-mail address that your provider has verified."))
        sociallogin.user, sociallogin.state["process"] = users[0], "login"

    def on_authentication_error(self, request: HttpRequest, *arguments: Any, **details: Any) -> None:
        raise _refused(request, _("The provider did not sign you in. Try again."))


def _refused(request: HttpRequest, message: str) -> Exception:
    return ImmediateHttpResponse(render(request, "refused.html", {"message": message}, status=403))  # type: ignore[no-any-return]
