"""EML and mbox. Each message is a document; attachments are not read."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage

from django.utils.translation import gettext as _

from digest.collect.markup import text_of_html
from digest.collect.readers.row import Row, Rows
from digest.collect.readers.source import Source

MBOX_START = re.compile(rb"From \S+ +\w{3} \w{3} +\d")
HEADERS = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)+")
MAIL_HEADER = re.compile(rb"^(from|subject|date|to|message-id|received|mime-version):", re.I | re.M)
FEWEST_HEADERS = 3


def recognises(source: Source) -> bool:
    headers = HEADERS.match(source.first_bytes.removeprefix(b"\xef\xbb\xbf"))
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


def _row(place: str, data: bytes) -> Row:
    try:
        message = message_from_bytes(data, policy=policy.default)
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
    body = message.get_body(("html", "plain"))
    if body is None:
        return ""
    text = str(body.get_content() if body.get_content_charset() else body.get_content(errors="surrogateescape"))
    text = text.encode(errors="surrogateescape").decode(errors="replace")
    return text_of_html(text) if body.get_content_subtype() == "html" else text
