"""EML and mbox. Each message is a document; attachments are not read."""

import re
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import MessageError
from email.message import EmailMessage
from email.policy import EmailPolicy
from typing import Any, cast

from django.utils.translation import gettext as _

from digest.collect.markup import text_of_html
from digest.collect.readers.row import Row, Rows
from digest.collect.readers.source import Source, encoding_of

MBOX_START = re.compile(rb"From \S+ +\w{3} \w{3} +\d")
HEADERS = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)+")
BLANK_LINE = re.compile(rb"^[ \t]*\r?$", re.M)
MAIL_HEADER = re.compile(rb"^(from|subject|date|to|message-id|received|mime-version):", re.I | re.M)
FEWEST_HEADERS, LONGEST_HEADER = 3, 4000


class ShortHeaders(EmailPolicy):
    """The time to parse a header grows with the square of its length."""

    def header_fetch_parse(self, name: str, value: str) -> Any:
        return super().header_fetch_parse(name, value[:LONGEST_HEADER].rstrip())  # "base64 " is not decoded


def recognises(source: Source) -> bool:
    headers = HEADERS.match(_with_line_feeds(source.first_bytes.removeprefix(b"\xef\xbb\xbf")))
    known = len(set(MAIL_HEADER.findall(headers[0]))) if headers else 0
    return bool(MBOX_START.match(source.first_bytes)) or known >= (1 if source.suffix == ".eml" else FEWEST_HEADERS)


def rows(source: Source) -> Rows:
    if not MBOX_START.match(source.first_bytes):
        yield _row("", source.whole().removeprefix(b"\xef\xbb\xbf"))
        return
    for number, (data, share_read) in enumerate(_messages(source), 1):
        row = _row(_("message %(number)s") % {"number": number}, data)
        row.share_read = share_read
        yield row


def _messages(source: Source) -> Iterator[tuple[bytes, float]]:
    # Not the mailbox module, which wants a path and also cuts at a paragraph that opens with "From ".
    with source.open() as file:
        lines: list[bytes] = []
        for line in file:
            if not MBOX_START.match(line):
                lines.append(line[1:] if re.match(rb">+From ", line) else line)
            elif lines:
                yield b"".join(lines), file.tell() / source.size
                lines = []
    yield b"".join(lines), 1


def _with_line_feeds(data: bytes) -> bytes:
    return data if b"\n" in data else data.replace(b"\r", b"\n")


def _row(place: str, data: bytes) -> Row:
    try:
        # Spaces on the line after the headers would make the text one more header.
        data = BLANK_LINE.sub(b"", _with_line_feeds(data), count=1)
        message = cast(EmailMessage, message_from_bytes(data, policy=ShortHeaders()))
        senders = getattr(message["from"], "addresses", ())
        fields = {
            "id": str(message["message-id"] or ""),
            "title": str(message["subject"] or ""),
            "outlet": "".join(sender.display_name or sender.addr_spec for sender in senders[:1]),
            "published": str(message["date"] or ""),
            "text": _text_of(message),
        }
        attached = [name for part in message.iter_attachments() if (name := part.get_filename())]
    except (MessageError, LookupError, ValueError, AttributeError, TypeError, RecursionError):
        return Row(place, fault=_("is a damaged mail message, or one in an unknown encoding"))
    doubt = _("has attachments, which were not read: %(names)s") % {"names": ", ".join(attached)} if attached else ""
    return Row(place, fields, doubt=doubt)


def _text_of(message: EmailMessage) -> str:
    """A newsletter's plain part is often only "open this in a browser", so HTML goes first."""
    return text_of_html(_body(message, "html")) or _body(message, "plain")


def _body(message: EmailMessage, subtype: str) -> str:
    body = message.get_body((subtype,))
    if body is None or not isinstance(data := body.get_payload(decode=True), bytes):
        return ""
    return data.decode(body.get_content_charset() or encoding_of(data) or "utf-8", "replace")
