"""`yoriai forget`: erases a member, a channel or a workspace."""

from collections.abc import Sequence
from datetime import UTC, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from yoriai.adapters.cli import stored
from yoriai.adapters.cli.run import DEFAULT_CONFIG, ConfigPath
from yoriai.classifier.errors import YoriaiError

if TYPE_CHECKING:
    from yoriai.bot.domain.messages import Workspace
    from yoriai.bot.store.database import Database, Session


class Subject(StrEnum):
    MEMBER = "member"
    CHANNEL = "channel"
    WORKSPACE = "workspace"


_AFTERWARDS = {
    Subject.MEMBER: "New messages are still read, unless the member opts out.",
    Subject.CHANNEL: "New messages are still read, unless a moderator disables the channel.",
    Subject.WORKSPACE: "Its posted digests stay on the platform, and channels listed in the settings are read again.",
}


def forget(
    subject: Annotated[Subject, typer.Argument(metavar="member|channel|workspace", help="What to erase.")],
    target: Annotated[str, typer.Argument(metavar="ID", help="Its id on the platform.")],
    workspace: stored.WorkspaceName = None,
    yes: stored.Confirmed = False,
    config: ConfigPath = DEFAULT_CONFIG,
) -> None:
    """Erase a member, a channel or a workspace: messages, corrections and what was learned from them."""
    from yoriai.adapters.config import load_config
    from yoriai.bot.store import erasure, inventory
    from yoriai.bot.store.erasure_record import Erased, Erasure

    if not target:  # Sentences with no author are stored under the empty id.
        raise YoriaiError("The id is empty.")
    data_dir = load_config(config).data_dir
    stored.require_database(data_dir)

    async def find(database: "Database") -> "Sequence[Workspace]":
        async with database.read() as db:
            return await _holders(db, subject, target, workspace)

    holders = stored.with_database(data_dir, find)
    scope = "" if subject is Subject.WORKSPACE else f" in {', '.join(map(str, holders))}"
    stored.confirm(f"This erases {subject} {target}{scope}, and cannot be undone.", yes)

    async def erase(database: "Database") -> int:
        kind, now = Erased(subject), datetime.now(UTC)
        channel, member = (target if subject is each else "" for each in (Subject.CHANNEL, Subject.MEMBER))
        async with database.write() as db:
            until = {each: await inventory.after_every_message(db, each, now) for each in holders}
            counts = [await erasure.erase(db, Erasure(each, kind, until[each], channel, member)) for each in holders]
        await database.scrub()
        return sum(counts)

    print(f"Erased {subject} {target}{scope}. Messages: {stored.with_database(data_dir, erase):,}.")
    print(_AFTERWARDS[subject], "Backups and exports that you have made still hold the text.")


async def _holders(db: "Session", subject: Subject, target: str, name: str | None) -> "Sequence[Workspace]":
    """The workspaces that hold it. A mistyped id is an error, so that it is not taken for a finished erasure."""
    from yoriai.bot.store import inventory

    known = await inventory.all_workspaces(db)
    if subject is Subject.WORKSPACE:
        return [stored.one_workspace(target, known)]
    holders, ids = [], []
    for each in stored.workspaces_named(name, known):
        if subject is Subject.MEMBER:
            holds = await inventory.knows_member(db, each, target)
            ids += [] if holds else await inventory.members_called(db, each, target.removeprefix("@"))
        else:
            names = await inventory.channel_names(db, each)
            holds = target in names
            ids += [channel for channel, called in names.items() if called == target.removeprefix("#")]
        holders += [each] if holds else []
    if not holders:
        hint = f" That is the name of {' and '.join(ids)}: give the id." if ids else ""
        raise YoriaiError(f"Nothing is stored under the {subject} id {target}.{hint}")
    return holders
