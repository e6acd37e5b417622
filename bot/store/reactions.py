"""People's reactions, and when each person was first seen."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP
from yoriai.bot.domain.messages import Message, Reaction
from yoriai.bot.store import erasure_record
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session, as_json, moment
from yoriai.bot.store.erasure_record import Erased

_ONE_EMOJI = "channel = ? AND message = ? AND emoji = ?"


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


async def add_reaction(db: Session, channel: Channel, message: str, emoji: str, member: str, now: datetime) -> None:
    if not await erasure_record.has_opted_out(db, channel.place, member):
        await note_members(db, channel, [(member, now)])
        await db.run(
            "INSERT OR IGNORE INTO reactions VALUES (?, ?, ?, ?, 1, ?)", channel.id, message, emoji, member, now
        )


async def take_as_correction(db: Session, channel: Channel, message: str, emoji: str, moderator: str) -> bool:
    """From now on it counts for nobody, also after an undo. Returns whether it is there, and was not yet taken."""
    taken = await db.all(
        f"UPDATE reactions SET count = 0 WHERE {_ONE_EMOJI} AND member = ? AND count > 0 RETURNING 1",
        *(channel.id, message, emoji, moderator),
    )
    return bool(taken)


async def remove_reaction(db: Session, channel: Channel, message: str, emoji: str, member: str) -> None:
    """Someone who is not named here was one of the unnamed."""
    its = (channel.id, message, emoji)
    named = await db.all(f"DELETE FROM reactions WHERE {_ONE_EMOJI} AND member = ? RETURNING 1", *its, member)
    if not named and not await erasure_record.has_opted_out(db, channel.place, member):
        await db.run(f"DELETE FROM reactions WHERE {_ONE_EMOJI} AND member = '' AND count = 1", *its)
        await db.run(f"UPDATE reactions SET count = count - 1 WHERE {_ONE_EMOJI} AND member = ''", *its)


async def clear_reactions(db: Session, channel: Channel, message: str, emoji: str | None) -> None:
    """None stands for every emoji."""
    await db.run(
        "DELETE FROM reactions WHERE channel = ? AND message = ? AND emoji = coalesce(?, emoji)",
        *(channel.id, message, emoji),
    )


async def replace_reactions(db: Session, channel: Channel, messages: Sequence[Message], now: datetime) -> None:
    """Makes the stored reactions those that the messages carry. One that was taken as a correction stays so."""
    ids = [message.id for message in messages]
    carried = [(message, reaction) for message in messages for reaction in message.reactions]
    named = [member for _, reaction in carried for member in reaction.members]
    opted_out = await erasure_record.erased_among(db, channel.place, Erased.OPTOUT, named) if named else {}
    forgotten = await erasure_record.erased_among(db, channel.place, Erased.MEMBER, named) if named else {}
    has_counts = any(reaction.unnamed for _, reaction in carried)
    known = await reactions_on(db, channel, ids) if has_counts else {}
    may_hide_someone = has_counts and await _anyone_opted_out(db, channel)
    await db.run(
        "DELETE FROM reactions WHERE channel = ? AND message IN (SELECT value FROM json_each(?)) AND count > 0",
        *(channel.id, as_json(ids)),
    )
    rows, sightings = [], []
    for message, given in carried:
        # History does not say when someone reacted, so the message's own time stands in.
        time, reaction = message.time or now, _with_known_names(given, known.get(message.id, ()))
        vouched = [
            each for each in given.members if each not in opted_out and time.timestamp() > forgotten.get(each, 0)
        ]
        members = vouched if given.members else reaction.members
        rows += [(channel.id, message.id, reaction.emoji, member, 1, time) for member in members]
        # A bare count cannot leave out whoever opted out. A side needs it all the same, and no other emoji does.
        if reaction.unnamed and (reaction.emoji in (THUMBS_UP, THUMBS_DOWN) or not may_hide_someone):
            rows.append((channel.id, message.id, reaction.emoji, "", reaction.unnamed, time))
        sightings += [(member, time) for member in members]
    await db.run_each("INSERT OR IGNORE INTO reactions VALUES (?, ?, ?, ?, ?, ?)", rows)
    await db.run_each(
        "INSERT OR IGNORE INTO members VALUES (?, ?, ?)", [(channel.workspace_id, *sighting) for sighting in sightings]
    )


async def reactions_on(db: Session, channel: Channel, messages: Sequence[str]) -> dict[str, tuple[Reaction, ...]]:
    rows = await db.all(
        """SELECT message, emoji, group_concat(nullif(member, ''), char(10)), sum(iif(member = '', count, 0))
        FROM reactions WHERE channel = ? AND message IN (SELECT value FROM json_each(?)) AND count > 0
        GROUP BY message, emoji""",
        *(channel.id, as_json(messages)),
    )
    found: dict[str, tuple[Reaction, ...]] = defaultdict(tuple)
    for message, emoji, members, unnamed in rows:
        found[message] += (Reaction(emoji, tuple((members or "").splitlines()), unnamed),)
    return found


def _with_known_names(given: Reaction, stored: Sequence[Reaction]) -> Reaction:
    """A bare count keeps the names that events gave, unless it shows that one of those people has left."""
    known = next((each.members for each in stored if each.emoji == given.emoji), ())
    if given.members or len(known) > given.unnamed:
        return given
    return Reaction(given.emoji, known, given.unnamed - len(known))


async def _anyone_opted_out(db: Session, channel: Channel) -> bool:
    query = "SELECT 1 FROM erasures WHERE platform = ? AND workspace = ? AND kind = ? LIMIT 1"
    return bool(await db.all(query, channel.workspace.platform, channel.workspace.id, Erased.OPTOUT))
