"""Finds the files below a path, and the reader for each."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from yoriai.adapters.exports import decidim, discord_csv, line, polis, sheet, slack, zoom
from yoriai.adapters.exports.corpus import read_posts
from yoriai.adapters.exports.discord_json import read_discord_json
from yoriai.adapters.exports.discourse import read_discourse
from yoriai.adapters.exports.files import decode, open_archive, parse_json, read_bytes, read_stream
from yoriai.adapters.exports.parts import ChannelPart, NotAnExportError, Options, Skip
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
    *(((*polis.COLUMNS, own), polis.read_polis) for own in polis.OWN_COLUMNS),
    (polis.TOTALS_COLUMNS, polis.refuse_totals),
    (decidim.COLUMNS, decidim.read_decidim),
    (decidim.PROPOSAL_COLUMNS, decidim.read_proposals),
    (discord_csv.COLUMNS, discord_csv.read_discord_csv),
)

_Reader = Callable[[], list[ChannelPart]]


def parts_of(path: Path, options: Options, archives: ExitStack) -> list[ChannelPart]:
    """The channels at a path. Zips stay open on `archives` until their parts are loaded."""
    if path == STANDARD_INPUT:
        lines = _lines(read_stream(sys.stdin.buffer, "standard input"), "standard input")
        return _saved_chat(lines, Path("stdin"), options, chosen=True) or read_plain_text(lines, "stdin")
    try:
        if not path.is_dir():
            return _file_parts(path, options, archives)
        others: list[Path] = []
        parts = _those_readable(_folder_readers(path, others, options, archives, chosen=True), options)
        # Beside an export, a text file is a note about it. Alone, it is the discussion.
        texts = [] if parts else [each for each in others if each.suffix.lower() == ".txt" and each.parent == path]
        options.unread_files.extend(str(each.relative_to(path)) for each in sorted({*others} - {*texts}))
        return parts or [part for file in texts for part in _file_parts(file, options, archives)]
    except OSError as error:
        raise YoriaiError(f"{error.filename or path}: {error.strerror}.") from error


def _folder_readers(
    folder: Path, others: list[Path], options: Options, archives: ExitStack, *, chosen: bool
) -> list[_Reader]:
    """Files that are no export are added to `others`."""
    if slack.is_slack_folder(folder):
        return [partial(slack.read_slack_folder, folder, options)]
    # Excel's lock files start with ~$, and DiscordChatExporter keeps attachments in NAME_Files.
    paths = [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith((".", "~$", "__MACOSX")) and not path.name.endswith("_Files")
    ]
    days = [path for path in paths if path.suffix == ".json"]
    dated = next((path for path in days if slack.DAY.fullmatch(path.name)), None)
    if days and (dated or slack.is_slack_folder(folder.resolve().parent)) and _holds_a_list(dated or days[0]):
        others += sorted({*paths} - {*days})
        return [partial(slack.read_slack_days, days, options, chosen=chosen)]
    readers, totals = [], polis.files_of_totals(paths)
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            readers += _folder_readers(path, others, options, archives, chosen=False)
        elif path.suffix.lower() in _EXPORTS and path not in totals:
            readers.append(partial(_file_parts, path, options, archives))
        elif path.suffix.lower() == ".txt" and (chat := _saved_chat_in_folder(path, options)):
            readers.append(chat.copy)
        else:
            others.append(path)
    return readers


def _holds_a_list(path: Path) -> bool:
    return isinstance(parse_json(read_bytes(path), str(path)), list)


def _file_parts(path: Path, options: Options, archives: ExitStack) -> list[ChannelPart]:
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
    lines = _lines(data, str(path))
    if chat := _saved_chat(lines, path, options, chosen=True):
        return chat
    # Excel saves "Unicode text" as a table with tabs, named .txt.
    return _table_parts(path, options) if _is_table(lines, options) else read_plain_text(lines, path.stem)


def _lines(data: bytes, source: str) -> list[str]:
    return re.split(r"\r\n?|\n", decode(data, source).rstrip("\x1a"))


def _saved_chat(lines: Sequence[str], path: Path, options: Options, *, chosen: bool) -> list[ChannelPart]:
    if line.is_line_talk(lines):
        return line.read_line_talk(lines, path, options, chosen=chosen)
    return zoom.read_zoom_chat(lines, path, options) if zoom.is_zoom_chat(lines) else []


def _saved_chat_in_folder(path: Path, options: Options) -> list[ChannelPart]:
    try:
        lines = _lines(read_bytes(path), str(path))
    except YoriaiError:
        return []  # It is counted among the files not read.
    return _saved_chat(lines, path, options, chosen=False)


def _json_parts(path: Path, options: Options) -> list[ChannelPart]:
    match parse_json(read_bytes(path), str(path)):
        case {"messages": _, "channel": _} as export:
            return read_discord_json(export, str(path), options)
        case {"post_stream": _} as topic:
            return read_discourse(topic, str(path), options)
        case {"messages": _, "channel_id": _} as dump:
            return slack.read_slack_dump(path, dump, options)
        case [{"ts": _}, *_]:
            return slack.read_slack_days([path], options, chosen=True)
    raise NotAnExportError(
        f"{path}: not DiscordChatExporter's JSON, a Discourse topic, slackdump's dump or a day of Slack."
        " For Slack, give the whole zip or folder. A corpus file's name ends in .jsonl."
    )


def _is_table(lines: Sequence[str], options: Options) -> bool:
    rows = ([column_key(cell) for cell in each.split("\t")] for each in lines[:10] if "\t" in each)
    return any(sheet.header_score(keys, options) > 1 for keys in rows)


def _table_parts(path: Path, options: Options) -> list[ChannelPart]:
    tables = read_tables(path, partial(sheet.header_score, options=options))
    options.skipped[Skip.HIDDEN_SHEET] += sum(table.hidden for table in tables)
    tables = [table for table in tables if not table.hidden]
    # A workbook often has a cover or a sheet of totals too.
    return _those_readable([partial(_read_table, table, options) for table in tables], options)


def _those_readable(readers: Iterable[_Reader], options: Options) -> list[ChannelPart]:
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


def _read_table(table: Table, options: Options) -> list[ChannelPart]:
    shown = [row for row in table.rows if not row.hidden]
    options.skipped[Skip.HIDDEN_ROW] += len(table.rows) - len(shown)
    options.skipped[Skip.TITLE_ROW] += table.rows_above
    table = replace(table, rows=shown)
    for columns, read in _KNOWN_TABLES:
        if all(table.column(name) is not None for name in columns):
            return read(table, options)
    return sheet.read_sheet(table, options)
