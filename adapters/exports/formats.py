"""Finds the files below a path, and the reader for each."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from yoriai.adapters.exports import decidim, discord_csv, polis, sheet, slack
from yoriai.adapters.exports.corpus import read_posts
from yoriai.adapters.exports.discord_json import read_discord_json
from yoriai.adapters.exports.discourse import read_discourse
from yoriai.adapters.exports.files import decode, open_archive, parse_json, read_bytes, read_stream
from yoriai.adapters.exports.parts import NotAnExportError, Options, Part
from yoriai.adapters.exports.plain_text import read_plain_text
from yoriai.adapters.exports.tables import WORKBOOKS, Table, column_key, read_tables
from yoriai.classifier.corpus.jsonl import parse_corpus
from yoriai.classifier.errors import YoriaiError

STANDARD_INPUT = Path("-")
_TABLES = (".csv", ".tsv", *WORKBOOKS)
_CORPUS = (".jsonl", ".ndjson")
_EXPORTS = (".zip", ".json", *_CORPUS, *_TABLES)
_PLAIN = (".txt", ".text", ".md", ".log", "")
_KNOWN_TABLES = (
    (polis.COLUMNS, polis.read_polis),
    (decidim.COLUMNS, decidim.read_decidim),
    (discord_csv.COLUMNS, discord_csv.read_discord_csv),
)


def parts_of(path: Path, options: Options, archives: ExitStack) -> list[Part]:
    """The channels at a path. Zips stay open on `archives` until their parts are loaded."""
    if path == STANDARD_INPUT:
        return read_plain_text(read_stream(sys.stdin.buffer, "standard input"), "stdin", "standard input")
    try:
        if not path.is_dir():
            return _file_parts(path, options, archives)
        if parts := list(_folder_parts(path, options, archives, chosen=True)):
            return parts
        # Beside an export, a text file is a note about it. Alone, it is the discussion.
        return [part for file in sorted(path.glob("*.txt")) for part in _file_parts(file, options, archives)]
    except OSError as error:
        raise YoriaiError(f"{error.filename or path}: {error.strerror}.") from error


def _folder_parts(folder: Path, options: Options, archives: ExitStack, *, chosen: bool) -> Iterator[Part]:
    if slack.is_slack_folder(folder):
        yield from slack.read_slack_folder(folder, options)
        return
    # Excel's lock files start with ~$, and DiscordChatExporter keeps attachments in NAME_Files.
    paths = [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith((".", "~$", "__MACOSX")) and not path.name.endswith("_Files")
    ]
    days = [path for path in paths if slack.DAY.fullmatch(path.name)]
    if days and isinstance(parse_json(read_bytes(days[0]), str(days[0])), list):
        yield from slack.read_slack_days(days, options, chosen=chosen)
        return
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            yield from _folder_parts(path, options, archives, chosen=False)
        elif path.suffix.lower() in _EXPORTS:
            yield from _file_parts(path, options, archives)


def _file_parts(path: Path, options: Options, archives: ExitStack) -> list[Part]:
    suffix = path.suffix.lower()
    if suffix == ".zip":
        return slack.read_slack_zip(archives.enter_context(open_archive(path)), str(path), options)
    if suffix == ".json":
        return _json_parts(path, options)
    if suffix in _CORPUS:
        return read_posts(parse_corpus(read_bytes(path), str(path), labelled=False), str(path), options)
    if suffix in _TABLES:
        return _table_parts(path, options)
    data = read_bytes(path)
    if suffix not in _PLAIN:
        raise YoriaiError(f"{path}: cannot read {suffix} files. Save or export it as {', '.join(_EXPORTS)} or .txt.")
    # Excel saves "Unicode text" as a table with tabs, named .txt.
    if b"\t" in data and _is_table(decode(data, str(path)), options):
        return _table_parts(path, options)
    return read_plain_text(data, path.stem, str(path))


def _json_parts(path: Path, options: Options) -> list[Part]:
    match parse_json(read_bytes(path), str(path)):
        case {"messages": _, "channel": _} as export:
            return read_discord_json(export, str(path), options)
        case {"post_stream": _} as topic:
            return read_discourse(topic, str(path), options)
        case [{"ts": _}, *_]:
            return slack.read_slack_days([path], options, chosen=True)
    raise YoriaiError(
        f"{path}: not DiscordChatExporter's JSON, a Discourse topic or a day of Slack."
        " For Slack, give the whole zip or folder. A corpus file's name ends in .jsonl."
    )


def _is_table(text: str, options: Options) -> bool:
    first_lines = text.splitlines()[:10]
    rows = ([column_key(cell) for cell in line.split("\t")] for line in first_lines if "\t" in line)
    return any(sheet.header_score(keys, options) > 1 for keys in rows)


def _table_parts(path: Path, options: Options) -> list[Part]:
    tables = read_tables(path, partial(sheet.header_score, options=options))
    # A workbook often has a cover or a sheet of totals too.
    return _those_readable([partial(_read_table, table, options) for table in tables], options)


def _those_readable(readers: Iterable[Callable[[], list[Part]]], options: Options) -> list[Part]:
    parts, refusals = [], []
    for read in readers:
        try:
            parts += read()
        except NotAnExportError as refusal:
            refusals.append(refusal)
    if refusals and not parts:
        raise refusals[0]
    for each in refusals:
        options.note(f"Left out {each}")
    return parts


def _read_table(table: Table, options: Options) -> list[Part]:
    for columns, read in _KNOWN_TABLES:
        if all(table.column(name) is not None for name in columns):
            return read(table, options)
    return sheet.read_sheet(table, options)
