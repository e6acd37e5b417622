"""People's reactions, and when each person was first seen."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import Message, Reaction
from yoriai.bot.store import erasure
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session, as_json, moment

VOTES = (THUMBS_UP, THUMBS_DOWN)


async def note_members(db: Session, channel: Channel, sightings: Sequence[tuple[str, datetime]]) -> None:
    await db.run_each(
        """INSERT INTO members VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET first_seen = excluded.first_seen WHERE excluded.first_seen < first_seen""",
        [(channel.workspace_id, member, time) for member, time in sightings],
    )


async def first_seen(db: Session, channel: Channel, members: Sequence[str]) -> dict[str, datetime]:
    rows = await db.all(
        "SELECT external, first_seen FROM members WHERE workspace = ? AND external IN (SELECT value FROM json_each(?))",
        channel.workspace_id,
        as_json(members),
    )
    return {member: moment(time) for member, time in rows}


async def earliest_sighting(db: Session, channel: Channel) -> datetime:
    """When anyone was first seen in the channel's workspace."""
    return moment(await db.value("SELECT min(first_seen) FROM members WHERE workspace = ?", channel.workspace_id) or 0)


async def add_reaction(db: Session, channel: Channel, message: str, emoji: str, member: str, now: datetime) -> bool:
    """Returns whether it is new."""
    if await erasure.has_opted_out(db, channel.place, member):
        return False
    await note_members(db, channel, [(member, now)])
    return bool(
        await db.all(
            "INSERT OR IGNORE INTO reactions VALUES (?, ?, ?, ?, 1, ?) RETURNING 1",
            channel.id,
            message,
            emoji,
            member,
            now,
        )
    )


async def remove_reactions(db: Session, channel: Channel, message: str, emoji: str | None, member: str | None) -> None:
    """None stands for every emoji, or for every member."""
    await db.run(
        """DELETE FROM reactions WHERE channel = ? AND message = ?
        AND emoji = coalesce(?, emoji) AND member = coalesce(?, member)""",
        *(channel.id, message, emoji, member),
    )


async def replace_votes(db: Session, channel: Channel, messages: Sequence[Message], now: datetime) -> None:
    """Makes the stored 👍 and 👎 those that the messages carry."""
    votes = [(message, vote) for message in messages for vote in message.reactions if vote.emoji in VOTES]
    voters = [member for _, vote in votes for member in vote.members]
    opted_out = await erasure.erased_among(db, channel.place, erasure.Erased.OPTOUT, voters) if voters else {}
    forgotten = await erasure.erased_among(db, channel.place, erasure.Erased.MEMBER, voters) if voters else {}
    await db.run(
        "DELETE FROM reactions WHERE channel = ? AND message IN (SELECT value FROM json_each(?)) AND emoji IN (?, ?)",
        *(channel.id, as_json(message.id for message in messages), *VOTES),
    )
    rows, sightings = [], []
    for message, vote in votes:
        # History does not say when someone reacted, so the message's own time stands in.
        time = message.time or now
        members = [each for each in vote.members if each not in opted_out and time.timestamp() > forgotten.get(each, 0)]
        rows += [(channel.id, message.id, vote.emoji, member, 1, time) for member in members]
        rows += [(channel.id, message.id, vote.emoji, "", vote.unnamed, time)] if vote.unnamed else []
        sightings += [(member, time) for member in members]
    await db.run_each("REPLACE INTO reactions VALUES (?, ?, ?, ?, ?, ?)", rows)
    await db.run_each(
        "INSERT OR IGNORE INTO members VALUES (?, ?, ?)", [(channel.workspace_id, *sighting) for sighting in sightings]
    )


async def votes_on(db: Session, channel: Channel, messages: Sequence[str]) -> dict[str, tuple[Reaction, ...]]:
    rows = await db.all(
        """SELECT message, emoji, group_concat(nullif(member, ''), char(10)), sum(iif(member = '', count, 0))
        FROM reactions
        WHERE channel = ? AND message IN (SELECT value FROM json_each(?)) AND emoji IN (?, ?)
        GROUP BY message, emoji""",
        *(channel.id, as_json(messages), *VOTES),
    )
    votes: dict[str, tuple[Reaction, ...]] = defaultdict(tuple)
    for message, emoji, members, unnamed in rows:
        votes[message] += (Reaction(emoji, tuple((members or "").splitlines()), unnamed),)
    return votes
