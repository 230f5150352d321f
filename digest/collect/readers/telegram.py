"""Telegram's `result.json`, for one chat or a whole account."""

import re
from typing import Any

from django.utils.translation import gettext as _

from digest.collect.readers.json_stream import items_of
from digest.collect.readers.prose import LONGEST_TITLE
from digest.collect.readers.row import Row, Rows
from digest.collect.readers.source import Source

MESSAGES = re.compile(r'"messages"\s*:\s*\[\s*\{')
MESSAGE = re.compile(r'"date_unixtime"\s*:|"type"\s*:\s*"(?:message|service)"')
ACCOUNT = re.compile(r'\s*\{\s*"about"\s*:\s*"[^"]*Telegram')


def recognises(source: Source) -> bool:
    is_chat = source.head.lstrip().startswith("{") and MESSAGES.search(source.head) and MESSAGE.search(source.head)
    return bool(is_chat or ACCOUNT.match(source.head))


def rows(source: Source) -> Rows:
    for message, chat, share_read in items_of(source, ["messages"]):
        message = message if isinstance(message, dict) else {}
        place, text = _("message %(number)s") % {"number": message.get("id")}, _text(message.get("text"))
        if message.get("type") == "service" or not text.strip():
            yield Row(place, fault=_("is a service message, or has no text"))
            continue
        first, _break, rest = text.strip().partition("\n")
        fields = {
            "id": f"{chat.get('id')}/{message.get('id')}",
            "outlet": str(chat.get("name") or message.get("from") or ""),
            # `date` is in the zone of the computer that made the export.
            "published": str(message.get("date_unixtime") or message.get("date") or ""),
            **({"title": first, "text": rest} if rest.strip() and len(first) <= LONGEST_TITLE else {"text": text}),
        }
        yield Row(place, fields, share_read)


def _text(parts: Any) -> str:
    if isinstance(parts, list):
        return "".join(map(_text, parts))
    return _text(parts.get("text")) if isinstance(parts, dict) else str(parts or "")
