"""Slack's export, zipped or not: lists of channels and users, and a folder of daily files for each conversation."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZipFile, ZipInfo

from yoriai.adapters.exports.files import parse_json, read_bytes, unpacking
from yoriai.adapters.exports.parts import Options, Part, Roster, expecting, file_place
from yoriai.adapters.slack.messages import display_name, to_message
from yoriai.bot.domain.messages import Message, Origin
from yoriai.classifier.errors import YoriaiError

DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
_PUBLIC_LIST = "channels.json"
_LISTS = (_PUBLIC_LIST, "groups.json", "mpims.json", "dms.json")
_USER_LISTS = ("org_users.json", "users.json")


@dataclass(frozen=True, slots=True)
class _File:
    source: str
    read: Callable[[], bytes]

    def records(self) -> list[Any]:
        records = parse_json(self.read(), self.source)
        if not isinstance(records, list):
            raise YoriaiError(f"{self.source}: not a file of a Slack export, which holds a JSON list.")
        return records


def is_slack_folder(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _LISTS)


def read_slack_zip(archive: ZipFile, source: str, options: Options) -> list[Part]:
    def read(member: ZipInfo, where: str) -> bytes:
        # With a size, `read` stops there even if the stated size is false.
        with unpacking(where), archive.open(member) as stream:
            return stream.read(member.file_size + 1)

    files = {}
    for member in archive.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/"))
        files[path] = _File(f"{source}: {path}", partial(read, member, f"{source}: {path}"))
    if not any(path.name in _LISTS for path in files):
        raise YoriaiError(f"{source}: not a Slack export, as it has no {_PUBLIC_LIST}. Unzip it, and give its files.")
    return _workspaces(files, options)


def read_slack_folder(folder: Path, options: Options) -> list[Part]:
    return _workspaces(_on_disk(folder, sorted(folder.rglob("*.json"))), options)


def read_slack_days(days: Sequence[Path], options: Options, *, chosen: bool) -> list[Part]:
    """Files of one conversation. With no list beside its folder, it is private unless its own path was given."""
    days = [day.resolve() for day in days]
    root = days[0].parent.parent
    return _parts(_on_disk(root, days), options, any_name=True, unlisted_is_private=is_slack_folder(root) or not chosen)


def _workspaces(files: Mapping[PurePosixPath, _File], options: Options) -> list[Part]:
    """The lists may lie in a folder of the zip, and an Enterprise export has a folder for each workspace."""
    parts = []
    for root in sorted({path.parent for path in files if path.name in _LISTS}):
        shared = {PurePosixPath(path.name): file for path, file in files.items() if path.name == _USER_LISTS[0]}
        parts += _parts(
            shared | {path.relative_to(root): file for path, file in files.items() if root in path.parents}, options
        )
    return parts


def _on_disk(root: Path, days: Sequence[Path]) -> dict[PurePosixPath, _File]:
    paths = [root / name for name in (*_LISTS, *_USER_LISTS) if (root / name).is_file()] + list(days)
    return {PurePosixPath(path.relative_to(root)): _File(str(path), partial(read_bytes, path)) for path in paths}


def _parts(
    files: Mapping[PurePosixPath, _File], options: Options, any_name: bool = False, unlisted_is_private: bool = True
) -> list[Part]:
    conversations: dict[str, tuple[str, bool]] = {}
    for name in _LISTS:
        if file := files.get(PurePosixPath(name)):
            with expecting("a list of Slack conversations", file.source):
                for record in file.records():
                    private = name != _PUBLIC_LIST or bool(record.get("is_private"))
                    folder = unicodedata.normalize("NFC", record.get("name") or record["id"])
                    conversations[folder] = str(record["id"]), private
    user_names, bots, roster = _users(files)
    options.roster.update(roster)
    channel_names = {identifier: name for name, (identifier, private) in conversations.items() if not private}

    def messages(channel: str, days: Sequence[_File], linked: bool) -> Iterator[Message]:
        place = file_place(channel, Origin.SLACK)
        for day in days:
            for number, raw in enumerate(day.records(), start=1):
                with expecting("a Slack message", f"{day.source}, message {number}"):
                    message = to_message(raw, place, user_names=user_names, channel_names=channel_names, bots=bots)
                if message:
                    yield message if linked else replace(message, url=None)

    folders: dict[str, list[_File]] = {}
    for path in sorted(files):
        if len(path.parts) == 2 and (any_name or DAY.fullmatch(path.name)):
            folders.setdefault(unicodedata.normalize("NFC", path.parts[0]), []).append(files[path])
    parts = []
    for name, days in folders.items():
        channel, private = conversations.get(name, (name, unlisted_is_private))
        load = partial(messages, channel, days, linked=name in conversations)
        parts.append(Part(name, load, (Origin.SLACK, channel), (channel,), private))
    return parts


def _users(files: Mapping[PurePosixPath, _File]) -> tuple[dict[str, str], set[str], Roster]:
    names, bots, roster = {}, set(), set()
    for name in _USER_LISTS:
        if file := files.get(PurePosixPath(name)):
            with expecting("a list of Slack users", file.source):
                for user in file.records():
                    names[user["id"]] = display_name(user)
                    if user.get("is_bot"):
                        bots.add(user["id"])
                    else:
                        real_name = user.get("real_name") or (user.get("profile") or {}).get("real_name")
                        roster |= {
                            (user["id"], str(each)) for each in (names[user["id"]], real_name, user.get("name")) if each
                        }
    return names, bots, frozenset(roster)
