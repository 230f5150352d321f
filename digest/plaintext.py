"""Users' text, made safe to store and print."""

import re
import unicodedata

LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# PostgreSQL refuses NUL, UTF-8 refuses lone surrogates, and DOCX refuses control characters.
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def clean_text(text: str) -> str:
    return unicodedata.normalize("NFC", UNPRINTABLE.sub("", LINE_END.sub("\n", text))).strip()


def clean_line(text: str) -> str:
    return " ".join(clean_text(text).split())
