"""From paths to channels: chooses among them, and joins what several files hold of one."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from pathlib import Path

from tzlocal import get_localzone

from yoriai.adapters.exports.formats import parts_of
from yoriai.adapters.exports.parts import ChannelPart, DateOrder, Options, OtherColumns, Roster, Skip, listed
from yoriai.bot.domain.messages import Message
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.progress import Progress, no_progress

_INTENT = (
    "If a bot made the export, turn on its Message Content intent in Discord's developer portal, and export again."
)


@dataclass(frozen=True, slots=True)
class ExportedChannel:
    name: str
    """No two channels of one reading share it."""
    messages: tuple[Message, ...]
    """Oldest first, or in the file's order where times are missing."""
    roster: Roster = frozenset()
    """Of everything read, and so the same in each channel."""
    from_chat: bool = False
    """Whether a chat or forum platform exported it, as against a sheet, a poll or plain text."""
    other_columns: OtherColumns = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class _Gathered:
    """What the parts of one channel have given so far."""

    first: ChannelPart
    messages: dict[str, Message] = field(default_factory=dict)
    other_columns: dict[str, Mapping[str, str]] = field(default_factory=dict)


def read_exports(
    paths: Sequence[Path],
    *,
    channels: Sequence[str] = (),
    text_columns: Sequence[str] = (),
    author_column: str | None = None,
    timezone: tzinfo | None = None,
    date_order: DateOrder | None = None,
    year: int | None = None,
    bridges: Collection[str] = (),
    note: Callable[[str], None] = lambda _: None,
    progress: Progress = no_progress,
) -> list[ExportedChannel]:
    """The channels named, or else every public one. Raises if that leaves no message."""
    options = Options(timezone or get_localzone(), note, text_columns, date_order, author_column, year, bridges)
    sources = ", ".join(map(str, paths))
    with ExitStack() as archives:
        parts = [part for path in dict.fromkeys(paths) for part in parts_of(path, options, archives)]
        wanted = _named(parts, channels, sources) if channels else _public(parts, sources, note)
        found = _joined(wanted, options, progress)
    _note_the_unread(options)
    blank, written = options.blank_discord[True], options.blank_discord[False]
    if not found:
        raise YoriaiError(f"{sources}: found no message that a person wrote.{f' {_INTENT}' if blank else ''}")
    # Without the intent, Discord still gives forum titles and the few messages that mention the exporting bot.
    if blank and blank >= 4 * written:
        note(f"{blank:,} of {blank + written:,} messages are blank. {_INTENT}")
    return found


def _note_the_unread(options: Options) -> None:
    for reason in Skip:
        if count := options.skipped[reason]:
            options.note(f"{reason} left out: {count:,}.")
    for bot, names in options.bot_names.items():
        if len(names) > 1:
            options.note(f"The bot {bot} posted under {len(names)} names. If they are people, give --bridge {bot}.")
    if files := options.unread_files:
        options.note(f"Files not read: {len(files):,} ({listed(files, 5)}).")


def _public(parts: Sequence[ChannelPart], sources: str, note: Callable[[str], None]) -> list[ChannelPart]:
    public = [part for part in parts if not part.private]
    private = [part for part in parts if part.private]
    if private and not public:
        raise YoriaiError(f"{sources}: holds only private conversations. Name one with --channel: {_listed(private)}.")
    if private:
        note(f"Private channels and direct messages left out: {len(private)}. Name one with --channel to read it.")
    return public


def _named(parts: Sequence[ChannelPart], channels: Sequence[str], sources: str) -> list[ChannelPart]:
    known = {name for part in parts for name in _names(part)}
    for channel in channels:
        if _plain(channel) not in known:
            raise YoriaiError(f"{sources}: there is no channel {channel!r}. The channels are: {_listed(parts)}.")
    asked = set(map(_plain, channels))
    return [part for part in parts if asked & _names(part)]


def _names(part: ChannelPart) -> set[str]:
    # Naming a channel does not open its private threads.
    channel = () if part.private and part.thread else (part.name,)
    return {_plain(name) for name in (*channel, *part.aliases, part.thread) if name}


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lstrip("#").casefold()


def _listed(parts: Iterable[ChannelPart]) -> str:
    names = (f"{part.thread or part.name} (private)" if part.private else part.name for part in parts)
    return ", ".join(dict.fromkeys(names)) or "none"


def _joined(parts: Sequence[ChannelPart], options: Options, progress: Progress) -> list[ExportedChannel]:
    groups: dict[object, list[_Gathered]] = {}
    for done, part in enumerate(parts, start=1):
        messages = list(part.load())
        candidates = groups.setdefault(part.key or part.name, [])
        # Without a platform's id, files of one name are one channel only if their message ids agree.
        gathered = next((each for each in candidates if part.key or _agree(each.messages, messages)), None)
        if gathered is None:
            candidates.append(gathered := _Gathered(part))
        held = gathered.messages
        for message in messages:
            if message.id not in held or _precedence(message) >= _precedence(held[message.id]):
                held[message.id] = message
        gathered.other_columns.update(part.other_columns)
        if len(parts) > 1:
            progress("Reading", done, len(parts))
    uses: Counter[str] = Counter()
    roster = frozenset(options.roster)
    channels = []
    for each in (each for candidates in groups.values() for each in candidates if each.messages):
        name = each.first.name
        uses[name] += 1
        channel = ExportedChannel(
            name, _in_order(each.messages.values()), roster, each.first.from_chat, each.other_columns
        )
        channels.append(channel if uses[name] == 1 else _renamed(channel, f"{name} ({uses[name]})"))
    return channels


def _renamed(channel: ExportedChannel, name: str) -> ExportedChannel:
    """A table's name is also its messages' place, by which a digest tells them from another table's."""
    messages = (
        replace(message, place=replace(message.place, channel=name))
        if message.place.channel == channel.name
        else message
        for message in channel.messages
    )
    return replace(channel, name=name, messages=tuple(messages))


def _agree(held: dict[str, Message], messages: Iterable[Message]) -> bool:
    pairs = ((held[message.id], message) for message in messages if message.id in held)
    return all((old.text, old.author, old.time) == (new.text, new.author, new.time) for old, new in pairs)


def _precedence(message: Message) -> tuple[float, bool]:
    """The later edit wins. A thread's file may repeat the channel's message that it grew from."""
    return message.edited.timestamp() if message.edited else 0, message.place.thread is None


def _in_order(messages: Iterable[Message]) -> tuple[Message, ...]:
    """Sorts by time. A message without one stays behind the message that it followed."""
    keyed, latest = [], float("-inf")
    for message in messages:
        latest = message.time.timestamp() if message.time else latest
        keyed.append((latest, message))
    return tuple(message for _, message in sorted(keyed, key=lambda pair: pair[0]))
