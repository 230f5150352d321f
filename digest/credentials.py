"""The ways in besides a password: the first admin's link, and tokens for programs."""

import hashlib
import secrets
from datetime import timedelta

from django.core import signing
from django.http import Http404
from django.utils import timezone

from digest.models import Token, User
from digest.models.locking import lock_installation

SETUP_LINK_LIFE = timedelta(days=1)
LAST_USE_PRECISION = timedelta(minutes=10)


def awaits_first_admin() -> bool:
    return not User.objects.exists()


def setup_token() -> str:
    return signing.dumps("admin", salt="setup")


def require_setup_token(token: str) -> None:
    """The link works only while there is no user, and so only once. Call it in the transaction that makes one."""
    try:
        signing.loads(token, salt="setup", max_age=SETUP_LINK_LIFE)
    except signing.BadSignature as error:
        raise Http404 from error
    lock_installation()
    if not awaits_first_admin():
        raise Http404


def new_token(user: User, name: str) -> str:
    """It can be shown only now."""
    secret = f"svodka_{secrets.token_urlsafe(32)}"
    user.tokens.create(name=name, hash=_hashed(secret))
    return secret


def user_of(secret: str) -> User | None:
    token = Token.objects.filter(hash=_hashed(secret), user__is_active=True).select_related("user").first()
    if token and (token.last_used is None or timezone.now() - token.last_used > LAST_USE_PRECISION):
        Token.objects.filter(pk=token.pk).update(last_used=timezone.now())
    return token.user if token else None


def _hashed(secret: str) -> str:
    # A token is random and long, so it needs no slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
