"""Opens files within the limits on their size."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from yoriai.classifier.errors import YoriaiError

MEGABYTE = 1_000_000
LARGEST_FILE = 500 * MEGABYTE
LARGEST_UNPACKED = 4_000 * MEGABYTE
ALWAYS_UNPACKED = 100 * MEGABYTE
HIGHEST_RATIO = 100
"""Real exports unpack to about ten times their size."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_ENCODINGS = (*_UNICODE, "cp932", "euc_jis_2004", "iso2022_jp_2", "cp1252")


def read_bytes(path: Path) -> bytes:
    _check_size(path.stat().st_size, str(path))
    with path.open("rb") as stream:
        return read_stream(stream, str(path))


def read_stream(stream: BinaryIO, source: str) -> bytes:
    data = bytearray()
    while chunk := stream.read(MEGABYTE):
        data += chunk
        _check_size(len(data), source)
    return bytes(data)


def decode(data: bytes, source: str) -> str:
    from chardet import detect

    found = detect(data, include_encodings=_ENCODINGS, max_bytes=LARGEST_FILE, compat_names=False)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        raise YoriaiError(
            f"{source}: not text in UTF-8, UTF-16, Shift_JIS, EUC-JP or Windows-1252. Save it as UTF-8."
        ) from error


def parse_json(data: bytes, source: str) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise YoriaiError(f"{source}, {place}: not valid JSON ({error.msg}). Is the file complete?") from error
    except UnicodeDecodeError as error:
        raise YoriaiError(f"{source}: a JSON file must be UTF-8, and byte {error.start} is not.") from error
    except (RecursionError, ValueError) as error:
        raise YoriaiError(f"{source}: the JSON is nested too deeply, or holds an overlong number.") from error


def open_archive(path: Path) -> ZipFile:
    """A zip whose stated sizes are within the limits. Nothing is unpacked to disk."""
    with unpacking(str(path)):
        # Slack writes UTF-8 names without saying so.
        archive = ZipFile(path, metadata_encoding="utf-8")
    try:
        _check_archive(archive, path)
    except YoriaiError:
        archive.close()
        raise
    return archive


@contextmanager
def unpacking(source: str) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise YoriaiError(f"{source}: the names in this zip are not UTF-8. Unzip it, and give the folder.") from error
    except (BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise YoriaiError(f"{source}: damaged, incomplete or locked by a password ({error}).") from error


def _check_archive(archive: ZipFile, path: Path) -> None:
    limit = min(LARGEST_UNPACKED, max(ALWAYS_UNPACKED, HIGHEST_RATIO * path.stat().st_size))
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > limit:
        raise YoriaiError(
            f"{path}: unpacks to {unpacked // MEGABYTE:,} MB, past the limit of {limit // MEGABYTE:,} MB"
            " for a file of its size."
        )
    for member in archive.infolist():
        _check_size(member.file_size, f"{path}: {member.filename}")
        # Python unpacks the other methods without a bound, whatever size they state.
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise YoriaiError(f"{path}: has a password or an unusual compression. Unzip it, and give the folder.")


def _check_size(size: int, source: str) -> None:
    if size > LARGEST_FILE:
        raise YoriaiError(f"{source}: larger than the limit of {LARGEST_FILE // MEGABYTE} MB. Export a shorter period.")
