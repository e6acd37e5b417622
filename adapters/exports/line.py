"""LINE's saved talk: a line for each day, and under it each message with its clock time and writer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from yoriai.adapters.exports.parts import ChannelPart, Options, Skip, file_place, with_ids_of_content
from yoriai.adapters.exports.times import read_times
from yoriai.bot.domain.messages import Message

_TITLE = re.compile(r"\[LINE\] ?(?:Chat history (?:in|(with)) (.+)|(.+?)(と)?のトーク履歴|.*)")
_WEEKDAY = r"(?:[月火水木金土日](?:曜日)?|(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6})"
_DATE = r"(?:[RH]?\d{1,4}[/.\-]\d\d?[/.\-]\d{1,4}|\d{4}年\d\d?月\d\d?日|[A-Z][a-z]+ \d\d?, \d{4})"
_DAY = re.compile(rf"{_DATE} ?[(（]{_WEEKDAY}[)）]|{_DATE} {_WEEKDAY}|{_WEEKDAY}, {_DATE}")
_CLOCK = r"((?:午[前後]|[AP]M)? ?\d\d?:\d\d(?:\s?[AaPp][Mm])?)"
_FROM_A_PHONE = re.compile(rf"{_CLOCK}\t(.*)")
_FROM_A_COMPUTER = re.compile(rf"{_CLOCK} (.*)")
_MEDIA = "スタンプ|写真|画像|動画|ボイスメッセージ|Stickers?|Photos?|Videos?|Voice message|Audio"
_NO_TEXT = re.compile(
    rf"\[(?:{_MEDIA}|ファイル|連絡先|プレゼント|File|Contact|Gift)\]|\[(?:アルバム|位置情報|Albums?|Location)\].*|☎.*",
    re.DOTALL,
)
_NOTICE = re.compile(
    r"(?:メッセージの送信を取り消|グループに(?:参加|招待|追加)|グループを退[会出]|グループから削除|が(?:参加|退出)|アナウンス)しました。?$"
    r"|(?:unsent a message|(?:joined|left) the (?:group|chat))\.?$"
)
_CALL = re.compile(
    r"グループ(?:音声|ビデオ)?通話が(?:開始され|終了し)ました。?|Group (?:voice |video )?call (?:started|ended)\.?"
)
_TO_NOTES = re.compile(r"^\[(?:ノート|Notes?)\] ?")
_LONGEST_QUOTED = 1_000


@dataclass(slots=True)
class _LineEntry:
    line: int
    time: str
    words: str
    """The writer's name, and the first line."""
    more: list[str] = field(default_factory=list)


def is_line_talk(lines: Sequence[str]) -> bool:
    """A computer writes no title."""
    first, second = [*(line.strip(" ") for line in lines[:20] if line.strip()), "", ""][:2]
    if first.startswith("[LINE]"):
        return any(_DAY.fullmatch(line.strip()) for line in lines[:20]) or second.startswith(("保存日時", "Saved on"))
    return bool(_DAY.fullmatch(first) and (_FROM_A_PHONE.match(second) or _FROM_A_COMPUTER.match(second)))


def read_line_talk(lines: Sequence[str], path: Path, options: Options, *, chosen: bool) -> list[ChannelPart]:
    """A talk between two is private unless its own path was given."""
    lines = [line.rstrip(" ") for line in lines]
    title = _TITLE.fullmatch(next(line for line in lines if line.strip()).strip())
    name = (title and (title[2] or title[3])) or path.stem.removeprefix("[LINE]").strip() or "LINE"
    from_a_phone = any(map(_FROM_A_PHONE.match, lines[:20])) or bool(title)
    entries = list(_entries(lines, _FROM_A_PHONE if from_a_phone else _FROM_A_COMPUTER))
    said = list(_by_tabs(entries) if from_a_phone else _by_spaces(entries))
    writers = {writer for writer, _ in said if writer}
    for writer in writers:
        options.add_names(writer, writer)

    def messages() -> Iterator[Message]:
        if not from_a_phone:
            options.note(f"{path}: a computer's LINE does not mark where a name ends. A phone's file is surer.")
        times = read_times({f"{path}, line {entry.line}": entry.time for entry in entries}, options)
        for (writer, text), time in zip(said, times, strict=True):
            if not writer or _CALL.fullmatch(text):
                options.skipped[Skip.NOTICE] += 1
            elif not text or _NO_TEXT.fullmatch(text if from_a_phone or text[0] in "[☎" else f"[{text}]"):
                options.skipped[Skip.NO_TEXT] += 1
            else:
                yield Message(file_place(name), "", writer, writer, _TO_NOTES.sub("", text), time)

    between_two = len(writers) <= 2 and (not title or bool(title[1] or title[4]))
    return [ChannelPart(name, lambda: with_ids_of_content(messages()), private=between_two and not chosen)]


def _entries(lines: Sequence[str], opening: re.Pattern[str]) -> Iterator[_LineEntry]:
    day, entry, quoted_until = "", None, 0
    for at, line in enumerate(lines):
        if entry and at <= quoted_until:
            entry.more.append(line)
        elif _DAY.fullmatch(line.strip()) and (not entry or _opens_a_day(lines, at, opening)):
            day = line.strip()
        elif day and (match := opening.match(line)):
            if entry:
                yield entry
            clock = re.sub(r"^([AP]M) ?(.*)", r"\2 \1", match[1])
            entry, quoted_until = _LineEntry(at + 1, f"{day} {clock}", match[2]), _closing_line(lines, at, match[2])
        elif entry:
            entry.more.append(line)
    if entry:
        yield entry


def _opens_a_day(lines: Sequence[str], at: int, opening: re.Pattern[str]) -> bool:
    """As against a date that someone wrote on a line of its own."""
    return bool(opening.match(next((line for line in lines[at + 1 : at + 4] if line.strip()), "0:00\t")))


def _closing_line(lines: Sequence[str], at: int, words: str) -> int:
    """An iPhone puts double quotes around a message of several lines, which may look like messages themselves."""
    text = words.partition("\t")[2]
    if text.startswith('"') and '"' not in text[1:].replace('""', ""):
        for end in range(at + 1, min(at + _LONGEST_QUOTED, len(lines))):
            if '"' in (rest := lines[end].replace('""', "")):
                return end if rest.index('"') == len(rest.rstrip()) - 1 else at
    return at


def _by_tabs(entries: Sequence[_LineEntry]) -> Iterator[tuple[str, str]]:
    for entry in entries:
        writer, tab, first = entry.words.partition("\t")
        text = "\n".join([first, *entry.more]).strip()
        if "\n" in text and text[0] == text[-1] == '"':
            text = text[1:-1].replace('""', '"')
        yield writer.strip() if tab else "", text


def _by_spaces(entries: Sequence[_LineEntry]) -> Iterator[tuple[str, str]]:
    """A name takes in its second word if each of several different messages goes on with that word."""
    spoken = [[] if _NOTICE.search(entry.words[-60:]) else entry.words.split(" ", 2) for entry in entries]
    second_words: dict[str, set[str]] = {}
    rests: dict[str, set[str]] = {}
    for words in spoken:
        if len(words) == 3:
            rests.setdefault(words[0], set()).add(words[2])
        if words:
            second_words.setdefault(words[0], set()).add(words[1] if len(words) == 3 else "")
    for entry, words in zip(entries, spoken, strict=True):
        length = 2 if len(words) == 3 and len(rests[words[0]]) > 1 and len(second_words[words[0]]) == 1 else 1
        yield " ".join(words[:length]), "\n".join([" ".join(words[length:]), *entry.more]).strip()
