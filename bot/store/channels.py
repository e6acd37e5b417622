"""Channels: whether each is read, and from when."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from yoriai.bot.domain.discussion import Unread
from yoriai.bot.domain.emojis import DEFAULT_EMOJI_LABELS
from yoriai.bot.domain.messages import Place, Workspace
from yoriai.bot.store import outliving
from yoriai.bot.store.database import Row, Session, as_json, moment
from yoriai.bot.store.workspaces import add_workspace, workspace_of
from yoriai.classifier.labels import Label


class State(StrEnum):
    ON = "on"
    PAUSED = "paused"
    OFF = "off"


class Loss(StrEnum):
    """Why the bot cannot vouch for what it has stored of a channel."""

    UNREADABLE = "unreadable"
    UNLISTED = "unlisted"


@dataclass(frozen=True, slots=True)
class Channel:
    id: int
    workspace_id: int
    place: Place
    name: str
    state: State
    listed: bool
    """Whether the settings named it when they were last read."""
    emoji_labels: tuple[Label, ...]
    enabled_at: datetime
    history_from: datetime
    """Nothing older is read."""
    read_until: datetime
    """When the last complete catch-up began."""
    removed: bool
    """Whether its workspace has removed the bot."""
    loss: Loss | None
    lost_at: datetime | None
    owes_warning: bool
    """Whether its members have yet to be told that opt-outs may have been lost. Nothing is read until they are."""

    @property
    def workspace(self) -> Workspace:
        return self.place.workspace

    @property
    def active(self) -> bool:
        return self.state is State.ON and not self.removed

    @property
    def is_source(self) -> bool:
        """Whether a digest may draw on it."""
        return self.state is not State.OFF and not (self.removed or self.loss or self.owes_warning)

    def thread(self, thread: str | None) -> Place:
        return Place(self.workspace, self.place.channel, thread)


_SELECT = """SELECT c.*, w.platform, w.external AS workspace_external, w.removed_at
    FROM channels c JOIN workspaces w ON w.id = c.workspace"""


def _channel(row: Row) -> Channel:
    chosen = row["emoji_labels"]
    return Channel(
        id=row["id"],
        workspace_id=row["workspace"],
        place=Place(workspace_of(row), row["external"]),
        name=row["name"] or row["external"],
        state=State(row["state"]),
        listed=bool(row["listed"]),
        emoji_labels=DEFAULT_EMOJI_LABELS if chosen is None else tuple(map(Label, json.loads(chosen))),
        enabled_at=moment(row["enabled_at"]),
        history_from=moment(row["history_from"]),
        read_until=moment(row["read_until"]),
        removed=row["removed_at"] is not None,
        loss=Loss(row["loss"]) if row["loss"] else None,
        lost_at=moment(row["lost_at"]) if row["loss"] else None,
        owes_warning=bool(row["owes_warning"]),
    )


async def find_channel(db: Session, place: Place) -> Channel | None:
    rows = await db.all(
        f"{_SELECT} WHERE w.platform = ? AND w.external = ? AND c.external = ?",
        place.workspace.platform,
        place.workspace.id,
        place.channel,
    )
    return _channel(rows[0]) if rows else None


async def channel_by_id(db: Session, channel_id: int) -> Channel | None:
    rows = await db.all(f"{_SELECT} WHERE c.id = ?", channel_id)
    return _channel(rows[0]) if rows else None


async def channels_of(db: Session, workspace: Workspace) -> list[Channel]:
    rows = await db.all(
        f"{_SELECT} WHERE w.platform = ? AND w.external = ? ORDER BY c.id", workspace.platform, workspace.id
    )
    return [_channel(row) for row in rows]


async def all_channels(db: Session) -> list[Channel]:
    return [_channel(row) for row in await db.all(_SELECT)]


async def lost_places(db: Session) -> set[Place]:
    return {_channel(row).place for row in await db.all(f"{_SELECT} WHERE c.loss IS NOT NULL")}


async def with_a_digest_due(db: Session, now: datetime) -> list[Channel]:
    rows = await db.all(f"{_SELECT} JOIN schedules s ON s.channel = c.id WHERE s.due <= ? AND c.state = 'on'", now)
    return [_channel(row) for row in rows]


async def add_channel(db: Session, place: Place) -> Channel:
    """A channel's row. A new one is off."""
    workspace_id = await add_workspace(db, place.workspace)
    await db.run("INSERT OR IGNORE INTO channels (workspace, external) VALUES (?, ?)", workspace_id, place.channel)
    channel = await find_channel(db, place)
    assert channel is not None
    return channel


async def is_followed(db: Session, channel: Channel) -> bool:
    """Whether its events matter: it is enabled, or text from it is still kept or quoted."""
    return not channel.removed and (channel.state is not State.OFF or await holds_text(db, channel))


async def holds_text(db: Session, channel: Channel) -> bool:
    return await outliving.any_in(db, channel.id) or bool(
        await db.value(
            """SELECT EXISTS (SELECT 1 FROM messages WHERE channel = ?)
            OR EXISTS (SELECT 1 FROM corrections WHERE workspace = ? AND channel = ?)""",
            *(channel.id, channel.workspace_id, channel.place.channel),
        )
    )


async def set_state(db: Session, channel: Channel, state: State, now: datetime) -> None:
    """`now` becomes an edge of a pause, which is compared with messages' times: give the platform's, if it is known."""
    await db.run("UPDATE channels SET state = ? WHERE id = ?", state, channel.id)
    if state is not State.PAUSED:
        await db.run("UPDATE unread SET until = ? WHERE channel = ? AND paused AND until IS NULL", now, channel.id)
    elif channel.state is not State.PAUSED:
        await db.run("REPLACE INTO unread VALUES (?, 1, ?, NULL)", channel.id, now)


async def start_history(db: Session, channel: Channel, since: datetime, now: datetime) -> None:
    await db.run(
        "UPDATE channels SET history_from = ?1, read_until = ?1, enabled_at = ?2 WHERE id = ?3", since, now, channel.id
    )


async def finish_reading(db: Session, channel: Channel, name: str, until: datetime) -> None:
    """Records a catch-up, unless the channel was enabled afresh meanwhile."""
    await db.run(
        "UPDATE channels SET name = ?, read_until = ? WHERE id = ? AND enabled_at = ?",
        name,
        until,
        channel.id,
        channel.enabled_at,
    )


async def set_name(db: Session, channel: Channel, name: str) -> None:
    await db.run("UPDATE channels SET name = ? WHERE id = ?", name, channel.id)


async def set_owes_warning(db: Session, channel: Channel, owes: bool) -> None:
    await db.run("UPDATE channels SET owes_warning = ? WHERE id = ?", owes, channel.id)


async def set_listed(db: Session, channel: Channel, listed: bool) -> None:
    await db.run("UPDATE channels SET listed = ? WHERE id = ?", listed, channel.id)


async def set_emoji_labels(db: Session, channel: Channel, labels: Sequence[Label]) -> None:
    await db.run("UPDATE channels SET emoji_labels = ? WHERE id = ?", as_json(labels), channel.id)


async def unread_since(db: Session, channel: Channel, since: datetime, now: datetime) -> list[Unread]:
    rows = await db.all(
        "SELECT since, coalesce(until, ?3) FROM unread WHERE channel = ?1 AND coalesce(until, ?3) >= ?2",
        channel.id,
        since,
        now,
    )
    return [Unread(moment(start), moment(end)) for start, end in rows]
