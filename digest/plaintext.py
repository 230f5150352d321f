"""Users' text, made safe to store and print."""

import re
import unicodedata

LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# PostgreSQL refuses NUL, UTF-8 refuses lone surrogates, and DOCX refuses control characters.
# A terminal's colour code goes whole.
UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def clean_text(text: str) -> str:
    return unicodedata.normalize("NFC", UNPRINTABLE.sub("", LINE_END.sub("\n", text))).strip()


def clean_line(text: str) -> str:
    return " ".join(clean_text(text).split())
