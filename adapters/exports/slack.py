"""Slack's export and slackdump's, zipped or not: lists of channels and users, and each conversation's files."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZipFile, ZipInfo

from yoriai.adapters.exports.files import parse_json, read_bytes, unpacking
from yoriai.adapters.exports.parts import ChannelPart, NotAnExportError, Options, Skip, expecting, file_place, listed
from yoriai.adapters.slack.messages import display_name, is_notice, mentioned_users, to_message, user_of, writer
from yoriai.bot.domain.messages import Message, Origin
from yoriai.classifier.errors import YoriaiError

DAY = re.compile(r"\d{4}-\d\d-\d\d.*\.json")
_DUMP = re.compile(r"[CDG][A-Z0-9]+(?:-[\d.]+)?\.json")
_PUBLIC_LIST = "channels.json"
_LISTS = (_PUBLIC_LIST, "groups.json", "mpims.json", "dms.json")
_USER_LISTS = ("org_users.json", "users.json")


@dataclass(frozen=True, slots=True)
class _File:
    source: str
    read: Callable[[], bytes]

    def content(self) -> Any:
        return parse_json(self.read(), self.source)

    def records(self) -> list[Any]:
        records = self.content()
        if not isinstance(records, list):
            raise YoriaiError(f"{self.source}: not a file of a Slack export, which holds a JSON list.")
        return records


_Files = Mapping[PurePosixPath, _File]


@dataclass(frozen=True, slots=True)
class _Conversation:
    id: str
    name: str
    private: bool


def is_slack_folder(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _LISTS) or (
        (folder / _USER_LISTS[1]).is_file() and any(_DUMP.fullmatch(path.name) for path in folder.iterdir())
    )


def read_slack_zip(archive: ZipFile, source: str, options: Options) -> list[ChannelPart]:
    def read(member: ZipInfo, where: str) -> bytes:
        # With a size, `read` stops there even if the stated size is false.
        with unpacking(where), archive.open(member) as stream:
            return stream.read(member.file_size + 1)

    files = {}
    for member in archive.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if not member.is_dir():
            files[path] = _File(f"{source}: {path}", partial(read, member, f"{source}: {path}"))
    if not any(path.name in _LISTS or _DUMP.fullmatch(path.name) for path in files):
        raise NotAnExportError(
            f"{source}: not a Slack export, as it has no {_PUBLIC_LIST}. Unzip it, and give its files."
        )
    return _workspaces(files, options)


def read_slack_folder(folder: Path, options: Options) -> list[ChannelPart]:
    return _workspaces(_on_disk(folder, [path for path in folder.rglob("*") if path.is_file()]), options)


def read_slack_days(days: Sequence[Path], options: Options, *, chosen: bool) -> list[ChannelPart]:
    """Files of one conversation. With no list beside its folder, it is private unless its own path was given."""
    days = [day.resolve() for day in days]
    root = days[0].parent.parent
    workspace = _Workspace(_on_disk(root, days), options)
    files = list(_on_disk(root, days, lists=()).values())
    return [workspace.folder(days[0].parent.name, files, unlisted_is_private=is_slack_folder(root) or not chosen)]


def read_slack_dump(path: Path, dump: Mapping[str, Any], options: Options) -> list[ChannelPart]:
    return [_Workspace(_on_disk(path.parent, [path]), options).dump(dump, str(path))]


def _on_disk(root: Path, paths: Sequence[Path], lists: Sequence[str] = (*_LISTS, *_USER_LISTS)) -> _Files:
    paths = [*(root / name for name in lists if (root / name).is_file()), *paths]
    return {PurePosixPath(path.relative_to(root)): _File(str(path), partial(read_bytes, path)) for path in paths}


def _workspaces(files: _Files, options: Options) -> list[ChannelPart]:
    """The lists may lie in a folder of the zip, and an Enterprise export has a folder for each workspace."""
    files = {path: files[path] for path in sorted(files) if not any(map(_is_litter, path.parts))}
    roots = {path.parent for path in files if path.name in _LISTS}
    roots = roots or {path.parent for path in files if _DUMP.fullmatch(path.name)}
    shared = {PurePosixPath(path.name): file for path, file in files.items() if path.name == _USER_LISTS[0]}
    workspaces = {root: dict(shared) for root in sorted(roots)}
    for path, file in files.items():
        if root := next((parent for parent in path.parents if parent in roots), None):
            workspaces[root][path.relative_to(root)] = file
        elif path.name != _USER_LISTS[0]:
            options.unread_files.append(str(path))
    return [part for its_files in workspaces.values() for part in _Workspace(its_files, options).parts()]


def _is_litter(name: str) -> bool:
    return name.startswith((".", "__MACOSX"))


class _Workspace:
    def __init__(self, files: _Files, options: Options) -> None:
        self._files, self._options = files, options
        self._names: dict[str, str] = {}
        self._bots: set[str] = set()
        self._sought_outsiders = False
        self._conversations = list(self._listed_conversations())
        self._channel_names = {each.id: each.name for each in self._conversations if not each.private}
        # Where two fit one folder, the private one is taken.
        by_privacy = sorted(self._conversations, key=lambda each: each.private)
        self._by_folder = {_folded(name): each for each in by_privacy for name in _folder_names(each)}
        for file in self._present(_USER_LISTS):
            with expecting("a list of Slack users", file.source):
                for user in file.records():
                    self._add_user(user)

    def parts(self) -> list[ChannelPart]:
        parts = []
        folders: dict[str, list[_File]] = {}
        for path, file in self._files.items():
            in_folder = len(path.parts) == 2 and path.suffix == ".json"
            if in_folder and (DAY.fullmatch(path.name) or _folded(path.parts[0]) in self._by_folder):
                folders.setdefault(path.parts[0], []).append(file)
            elif len(path.parts) == 1 and (dump := _dump_in(path, file)):
                parts.append(self.dump(dump, file.source))
            elif str(path) not in (*_LISTS, *_USER_LISTS):
                self._options.unread_files.append(str(path))
        parts += [self.folder(name, files, unlisted_is_private=True) for name, files in folders.items()]
        if unlisted := [name for name in folders if _folded(name) not in self._by_folder]:
            self._options.note(
                f"Folders that {_PUBLIC_LIST} does not list, and that count as private: {len(unlisted)}"
                f" ({listed(unlisted, 5)}). If unzipping garbled their names, give the zip itself."
            )
        return parts

    def folder(self, name: str, files: Sequence[_File], *, unlisted_is_private: bool) -> ChannelPart:
        def messages() -> Iterator[Message]:
            for file in files:
                content = file.content()
                if _holds_messages(content) or DAY.search(file.source):
                    raws = content if isinstance(content, list) else file.records()
                    yield from self._messages(raws, file.source, conversation.id, linked=known is not None)
                else:
                    self._options.unread_files.append(file.source)

        name = unicodedata.normalize("NFC", name)
        known = self._by_folder.get(_folded(name))
        conversation = known or _Conversation(name, name, unlisted_is_private)
        return _part(conversation, messages)

    def dump(self, dump: Mapping[str, Any], source: str) -> ChannelPart:
        with expecting("slackdump's dump", source):
            identifier, raws = str(dump["channel_id"]), _dumped(dump)
        name = str(dump.get("name") or identifier)
        private = identifier.startswith(("D", "G")) or name.startswith("mpdm-")
        conversation = self._by_folder.get(_folded(identifier)) or _Conversation(identifier, name, private)
        return _part(conversation, partial(self._messages, raws, source, identifier, linked=True))

    def _messages(self, raws: Sequence[Any], source: str, channel: str, *, linked: bool) -> Iterator[Message]:
        place, options = file_place(channel, Origin.SLACK), self._options
        names, bots, bridges = self._names, self._bots, options.bridges
        for number, raw in enumerate(raws, start=1):
            with expecting("a Slack message", f"{source}, message {number}"):
                if not self._sought_outsiders and any(
                    user and user not in names for user in (user_of(raw), *mentioned_users(raw))
                ):
                    self._seek_outsiders()
                message = to_message(
                    raw, place, user_names=names, channel_names=self._channel_names, bots=bots, bridges=bridges
                )
                if message:
                    yield message if linked else replace(message, url=None)
                elif is_notice(raw):
                    options.skipped[Skip.NOTICE] += 1
                elif writer(raw, names, bots, bridges):
                    options.skipped[Skip.NO_TEXT] += 1
                else:
                    options.skip_bot(raw.get("bot_id"), raw.get("username"))

    def _seek_outsiders(self) -> None:
        """Members of other workspaces are in no list, but their messages carry their profile."""
        self._sought_outsiders = True
        for path, file in self._files.items():
            # A broken file is reported only if its own channel is wanted.
            with suppress(YoriaiError), expecting("a Slack message", file.source):
                if path.suffix == ".json" and b'"user_profile"' in (data := file.read()):
                    content = parse_json(data, file.source)
                    for raw in _dumped(content) if isinstance(content, dict) else content:
                        profile = raw.get("user_profile")
                        if profile and not raw.get("bot_id") and raw.get("user") not in self._names:
                            self._add_user({"id": raw.get("user"), "name": profile.get("name"), "profile": profile})

    def _add_user(self, user: Mapping[str, Any]) -> None:
        self._names[user["id"]] = shown = display_name(user)
        if user.get("is_bot"):
            self._bots.add(user["id"])
        else:
            real_name = user.get("real_name") or (user.get("profile") or {}).get("real_name")
            self._options.add_names(user["id"], shown, real_name, user.get("name"))

    def _listed_conversations(self) -> Iterator[_Conversation]:
        for name in _LISTS:
            for file in self._present([name]):
                with expecting("a list of Slack conversations", file.source):
                    for record in file.records():
                        private = name != _PUBLIC_LIST or any(map(record.get, ("is_private", "is_im", "is_mpim")))
                        yield _Conversation(str(record["id"]), str(record.get("name") or record["id"]), private)

    def _present(self, names: Sequence[str]) -> list[_File]:
        return [file for name in names if (file := self._files.get(PurePosixPath(name)))]


def _part(conversation: _Conversation, messages: Callable[[], Iterator[Message]]) -> ChannelPart:
    return ChannelPart(
        conversation.name, messages, (Origin.SLACK, conversation.id), (conversation.id,), conversation.private
    )


def _folder_names(conversation: _Conversation) -> tuple[str, ...]:
    """Slack's zip does not say that its names are UTF-8, so many programs unzip them as code page 437."""
    return conversation.id, conversation.name, conversation.name.encode(errors="replace").decode("cp437")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def _holds_messages(content: object) -> bool:
    return isinstance(content, list) and all(isinstance(raw, dict) and "ts" in raw for raw in content[:1])


def _dump_in(path: PurePosixPath, file: _File) -> Mapping[str, Any] | None:
    if path.suffix != ".json" or path.name in (*_LISTS, *_USER_LISTS) or b'"channel_id"' not in file.read():
        return None
    content = file.content()
    return content if isinstance(content, dict) and {"channel_id", "messages"} <= content.keys() else None


def _dumped(dump: Mapping[str, Any]) -> list[Any]:
    """Each message once. The replies nested under a root may repeat the root, or a reply sent to the channel too."""
    nested = ((root, *(root.get("slackdump_thread_replies") or ())) for root in dump["messages"] or ())
    raws: dict[str, Any] = {}
    for thread in nested:
        for raw in thread:
            raws.setdefault(raw["ts"], raw if raw is thread[0] else {"thread_ts": thread[0]["ts"]} | raw)
    return list(raws.values())
