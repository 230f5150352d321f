"""A ZIP of text files, one document each, whose folders are gold classes."""

import lzma
import zlib
from collections.abc import Iterator
from os.path import commonprefix
from pathlib import PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from digest.collect import limits
from digest.collect.readers.decoding import decode
from digest.collect.readers.row import Row
from digest.errors import Refusal
from digest.plaintext import clean_text

TEXT_SUFFIXES = {"", ".txt", ".text", ".md"}
SYSTEM_NAMES = {"__macosx", "thumbs.db", "desktop.ini"}
LONGEST_TITLE = 200
ENCRYPTED_FLAG = 0x1
UTF8_NAME_FLAG = 0x800


def other_format(name: str) -> Refusal:
    return Refusal(
        _("This is a %(format)s file. Svodka reads JSON Lines, CSV, and ZIP archives of text files.") % {"format": name}
    )


def rows(file: IO[bytes]) -> Iterator[Row]:
    try:
        with ZipFile(file) as archive:
            yield from _rows(archive)
    except (BadZipFile, EOFError, OSError, ValueError, zlib.error, lzma.LZMAError) as error:
        raise Refusal(_("The ZIP archive is damaged or cut short.")) from error
    except NotImplementedError as error:
        raise Refusal(_("The ZIP archive uses a rare kind of compression. Pack it again with Deflate.")) from error


def _rows(archive: ZipFile) -> Iterator[Row]:
    if "[Content_Types].xml" in archive.namelist():
        raise other_format("Word / Excel")
    members = _members(archive)
    limits.check_rows(len(members))
    limits.check_size(sum(member.file_size for _path, member in members))
    if any(member.flag_bits & ENCRYPTED_FLAG for _path, member in members):
        raise Refusal(_("The ZIP archive is protected by a password. Pack it again without one."))
    folders = {path.parent.parts for path, _member in members if _is_text(path)} - {()}
    # Folders that hold everything come from how the archive was packed; a sole folder is still a class.
    wrapping = len(commonprefix(list(folders))) - (len(folders) == 1)  # noqa: RUF071 (compares whole names)
    for count, (path, member) in enumerate(members, 1):
        row = Row(str(path), count / len(members))
        if not _is_text(path):
            row.fault = _("is not a .txt file")
        elif (text := _read(archive, member)) is None:
            row.fault = _("is not text in a known encoding")
        else:
            row.fields = _title_and_text(clean_text(text)) | {"label": "/".join(path.parent.parts[wrapping:])}
        yield row


def _read(archive: ZipFile, member: ZipInfo) -> str | None:
    with archive.open(member) as content:
        # Only the declared size was checked against the limit.
        return decode(content.read(member.file_size))


def _members(archive: ZipFile) -> list[tuple[PurePosixPath, ZipInfo]]:
    """The archive's files by path, without those that operating systems add."""
    files = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    # zipfile reads unmarked names as cp437, but macOS writes UTF-8 and Russian Windows cp866.
    unmarked = [file.filename for file in files if not (file.flag_bits & UTF8_NAME_FLAG or file.filename.isascii())]
    decoded = decode("\n".join(unmarked).encode("cp437"), ("utf-8", "cp866", "cp850"))
    names = dict(zip(unmarked, decoded.split("\n"), strict=False)) if decoded else {}
    paths = [(PurePosixPath(names.get(file.filename, file.filename).replace("\\", "/")), file) for file in files]
    return sorted((pair for pair in paths if not any(map(_is_system_name, pair[0].parts))), key=lambda pair: pair[0])


def _is_system_name(name: str) -> bool:
    return name.lower() in SYSTEM_NAMES or (name.startswith(".") and name != "..")


def _is_text(path: PurePosixPath) -> bool:
    return path.suffix.lower() in TEXT_SUFFIXES or path.suffix[1:].isdigit()


def _title_and_text(content: str) -> dict[str, str]:
    """The first line is the title, unless it is long or its sentence runs on into the next line."""
    first, _break, rest = content.partition("\n")
    if rest and len(first) <= LONGEST_TITLE and not rest[0].islower():
        return {"title": first, "text": rest}
    return {"text": content}
