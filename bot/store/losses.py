"""Channels and messages whose deletions the bot would no longer hear of: never quoted, and erased unless they return.

A post keeps its record of quoting them meanwhile, so that their return makes it whole again.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from yoriai.bot.store import channels, erasure, outbox
from yoriai.bot.store.channels import Channel, Loss
from yoriai.bot.store.database import Session, as_json
from yoriai.bot.store.erasure_record import Erased, Erasure

GRACE = timedelta(days=7)


async def lose(db: Session, channel: Channel, loss: Loss, now: datetime) -> bool:
    """Returns whether it is news. Leaving the settings outranks being unreadable, as no access would undo it."""
    is_news = await db.value("SELECT loss IS NULL FROM channels WHERE id = ?", channel.id)
    if is_news or loss is Loss.UNLISTED:
        await db.run("UPDATE channels SET loss = ?, lost_at = coalesce(lost_at, ?) WHERE id = ?", loss, now, channel.id)
    if is_news:
        await outbox.outdate(db, channel, "1")
        await outbox.count_change(db, channel.workspace)
    return bool(is_news)


async def regain(db: Session, channel: Channel, loss: Loss) -> None:
    if await db.all(
        "UPDATE channels SET loss = NULL, lost_at = NULL WHERE id = ? AND loss = ? RETURNING 1", channel.id, loss
    ):
        await outbox.outdate(db, channel, "1")


async def lose_message(db: Session, channel: Channel, message: str, now: datetime) -> None:
    if await db.all("INSERT OR IGNORE INTO lost_messages VALUES (?, ?, ?) RETURNING 1", channel.id, message, now):
        await db.run("UPDATE messages SET review_priority = 0 WHERE channel = ? AND external = ?", channel.id, message)
        await outbox.outdate(db, channel, "message = ?2", message)


async def regain_messages(db: Session, channel: Channel, messages: Sequence[str]) -> None:
    for message in await db.column(
        "DELETE FROM lost_messages WHERE channel = ? AND message IN (SELECT value FROM json_each(?)) RETURNING message",
        *(channel.id, as_json(messages)),
    ):
        await outbox.outdate(db, channel, "message = ?2", message)


async def erase_overdue(db: Session, channel: Channel, now: datetime) -> None:
    """An unreadable channel stays enabled, so that it is read again from then on if access ever returns."""

    async def erase(kind: Erased, target: str = "") -> None:
        await erasure.erase(db, Erasure(channel.workspace, kind, now, channel.place.channel, target))

    for message in await db.column(
        "DELETE FROM lost_messages WHERE channel = ? AND lost_at <= ? RETURNING message", channel.id, now - GRACE
    ):
        await erase(Erased.MESSAGE, message)
    loss = await db.value("SELECT loss FROM channels WHERE id = ? AND lost_at <= ?", channel.id, now - GRACE)
    if loss and await channels.holds_text(db, channel):
        await erase(Erased.CHANNEL)
        await db.run("DELETE FROM quotes WHERE channel = ?", channel.id)
    if loss == Loss.UNLISTED:
        await erase(Erased.DISABLED)
        await regain(db, channel, Loss.UNLISTED)
