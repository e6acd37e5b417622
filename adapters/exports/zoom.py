"""Zoom's saved chat, from a computer or a cloud recording. Only what was surely sent to everyone is read."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from yoriai.adapters.exports.parts import ChannelPart, Options, Skip, file_place
from yoriai.adapters.exports.times import with_zone
from yoriai.bot.domain.emojis import plain_emoji
from yoriai.bot.domain.messages import Message, Reaction, merged_reactions

_STAMP = re.compile(r"(?:(\d{4}-\d\d-\d\d) )?(\d\d?):(\d\d):(\d\d)(\s.*)")
_FROM = r"\s+(?:From|開始|送信元|送信者|差出人)\s+"
_TO = r"\s(?:[Tt]o|に|から|終了|宛先|送信先)\s"
_EVERYONE = (
    r"(?i:Everyone|All panelists and attendees|全員|皆様|すべてのパネリストと出席者|すべてのパネリストおよび出席者)"
)
_TO_EVERYONE = re.compile(rf"(?:{_FROM}|\s+)(.+?){_TO}\s*{_EVERYONE}\s*(?:に対して|へ)?\s*[:：](.*)")
_OLD = re.compile(rf"{_FROM}(.+?) : ?(.*)")
_CLOUD = re.compile(r"\t([^\t]+):\t(.*)")
_DIRECT = re.compile(
    r"[(（](?:direct ?message|privately|ダイレクト ?メッセージ|プライベート)[)）]\s*[:：]", re.IGNORECASE
)
_LONGEST_HEADING = 300

_QUOTE = r'["“「](?P<quote>(?s:.{0,120}?))(?:\.\.\.|…)?["”」]'
_EMOJI = r"(?P<emoji>[^\w\s\x00-\x7f、-〿！-～]{1,12})"
_REPLIES = [
    re.compile(rf"{form}\s*")
    for form in (rf"Replying to {_QUOTE}(?::|(?=\s))", rf"{_QUOTE} ?[にへ]の?返信(?:しています|中)?[:：]?(?=\s)")
]
_ADDED = [
    re.compile(form)
    for form in (
        rf"Reacted to {_QUOTE} with (?P<emoji>\S+)",
        rf"{_QUOTE} ?に ?{_EMOJI} ?で(?:反応|リアクション)しました。?",
    )
]
_REMOVED = [
    re.compile(form)
    for form in (
        rf"Removed an? (?P<emoji>\S+) reaction from {_QUOTE}",
        rf"{_QUOTE} ?から ?{_EMOJI}.{{0,12}}削除しました。?",
    )
]
_REACTORS = re.compile(rf"(?P<names>[^:]+):{_EMOJI}")
_OPENING = 10

_MEETING = re.compile(r"(\d{4}-\d\d-\d\d) (\d\d)\.\d\d\.\d\d .*")
_RECORDING = re.compile(r"GMT(\d{8}-\d{6})")


@dataclass(slots=True)
class _ZoomEntry:
    line: int
    day: str | None
    clock: timedelta
    heading: str
    more: list[str] = field(default_factory=list)


def is_zoom_chat(lines: Sequence[str]) -> bool:
    """In any language, as plain text would give its direct messages away."""
    if not any(map(_STAMP.match, lines[:10])):
        return False
    for line, following in pairwise([*lines[:200], ""]):
        heading = stamp[5][:_LONGEST_HEADING] if (stamp := _STAMP.match(line)) else ""
        indented = heading.rstrip().endswith(":") and following.startswith("\t")
        if indented or _DIRECT.search(heading) or any(form.match(heading) for form in (_TO_EVERYONE, _OLD, _CLOUD)):
            return True
    return False


def read_zoom_chat(lines: Sequence[str], path: Path, options: Options) -> list[ChannelPart]:
    folder = path.resolve().parent.name
    name = folder if _MEETING.fullmatch(folder) else path.stem

    def messages() -> list[Message]:
        entries = list(_entries(lines))
        options.skipped[Skip.NOTICE] += sum(bool(line.strip()) for line in lines[: entries[0].line - 1])
        times = list(_times(entries, folder, path.name, options))
        if not any(times):
            options.note(f"{path}: has no dates. Zoom writes the date only in its folder's or file's name.")
        # Once a file names recipients, a heading without one is not known to be for everyone.
        addressed = any(_TO_EVERYONE.match(entry.heading[:_LONGEST_HEADING]) for entry in entries)
        chat = _Chat(options)
        for entry, time in zip(entries, times, strict=True):
            if said := _said_to_everyone(entry.heading, addressed):
                writer, text = said[0], "\n".join([said[1], *entry.more]).strip()
                options.add_names(writer, writer)
                chat.add(Message(file_place(name), str(entry.line), writer, writer, text, time), dated=bool(entry.day))
            else:
                options.skipped[Skip.DIRECT] += 1
        return chat.messages()

    return [ChannelPart(name, messages)]


def _entries(lines: Sequence[str]) -> Iterator[_ZoomEntry]:
    entry = None
    for number, line in enumerate(lines, start=1):
        if stamp := _STAMP.match(line):
            if entry:
                yield entry
            clock = timedelta(hours=int(stamp[2]), minutes=int(stamp[3]), seconds=int(stamp[4]))
            entry = _ZoomEntry(number, stamp[1], clock, stamp[5])
        elif entry:
            entry.more.append(line.removeprefix("\t"))
    if entry:
        yield entry


def _said_to_everyone(heading: str, addressed: bool) -> tuple[str, str] | None:
    """The writer, and the text on the heading's line."""
    start = heading[:_LONGEST_HEADING]
    match = _CLOUD.match(start) or (_TO_EVERYONE if addressed else _OLD).match(start)
    if match is None or _DIRECT.search(start):
        return None
    # In "From Ann to Bo: write to Everyone: …", the name would run over the true recipient.
    if match.re is not _CLOUD and re.search(_TO + (".*[:：]" if addressed else ""), match[1]):
        return None
    return " ".join(match[1].split()), heading[match.start(2) :]


def _times(entries: Sequence[_ZoomEntry], folder: str, file: str, options: Options) -> Iterator[datetime | None]:
    meeting, recording = _MEETING.fullmatch(folder), _RECORDING.match(file)
    for entry in entries:
        time = None
        with suppress(ValueError):
            if entry.day:
                time = with_zone(datetime.fromisoformat(entry.day) + entry.clock, options.timezone)
            elif recording:  # Its clock counts from the start of the recording.
                time = datetime.strptime(recording[1], "%Y%m%d-%H%M%S").replace(tzinfo=UTC) + entry.clock
            elif meeting and not _CLOUD.match(entry.heading):
                past_midnight = entry.clock < timedelta(hours=int(meeting[2]) - 1)
                day = datetime.fromisoformat(meeting[1]) + timedelta(days=past_midnight)
                time = with_zone(day + entry.clock, options.timezone)
        yield time


class _Chat:
    """Zoom writes a reply or a reaction as a message that quotes the opening of its target."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._messages: list[Message] = []
        self._by_opening: dict[str, list[tuple[str, str]]] = {}
        self._reactions: dict[str | None, dict[tuple[str, str], None]] = {}

    def add(self, message: Message, *, dated: bool) -> None:
        text = message.text
        if reaction := _first(form.fullmatch(text) for form in (*_ADDED, *_REMOVED)):
            target = self._quoted(reaction["quote"])
            reactions, key = self._reactions.setdefault(target, {}), (reaction["emoji"], message.author)
            reactions[key] = None
            if reaction.re in _REMOVED:
                del reactions[key]
            if target is None:
                self._options.skipped[Skip.NOTICE] += 1
            return
        if reply := _first(form.match(text + "\n") for form in _REPLIES):
            message, text = replace(message, reply_to=self._quoted(reply["quote"])), text[reply.end() :]
        lines = text.split("\n")
        # The layout that has dates lists who reacted under the message.
        while dated and len(lines) > 1 and (reactors := _REACTORS.fullmatch(lines[-1].strip())):
            keys = ((reactors["emoji"], name) for name in reactors["names"].split(", "))
            self._reactions.setdefault(message.id, {}).update(dict.fromkeys(keys))
            lines.pop()
        if text := "\n".join(lines).strip():
            self._messages.append(replace(message, text=text))
            squeezed = "".join(text[:200].split())
            self._by_opening.setdefault(squeezed[:_OPENING], []).append((squeezed, message.id))
        else:
            self._options.skipped[Skip.NO_TEXT] += 1

    def messages(self) -> list[Message]:
        def reactions(message: Message) -> Iterator[Reaction]:
            return (Reaction(plain_emoji(emoji), (name,)) for emoji, name in self._reactions.get(message.id, ()))

        return [replace(each, reactions=merged_reactions(reactions(each))) for each in self._messages]

    def _quoted(self, quote: str) -> str | None:
        squeezed = "".join(quote.split())
        latest = reversed(self._by_opening.get(squeezed[:_OPENING], [])[-100:])
        return next((identifier for text, identifier in latest if text.startswith(squeezed)), None)


def _first(matches: Iterator[re.Match[str] | None]) -> re.Match[str] | None:
    return next(filter(None, matches), None)
