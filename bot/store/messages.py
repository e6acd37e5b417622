"""Reads stored messages back, with their labels as moderators have corrected them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json

from yoriai.bot.domain.messages import Message, MessageRef, Place, Reaction, Workspace
from yoriai.bot.domain.tagged import TaggedMessage, TaggedSentence
from yoriai.bot.store import corrections, reactions
from yoriai.bot.store.channels import Channel, channel_by_id, find_channel
from yoriai.bot.store.corrections import Correction
from yoriai.bot.store.database import Row, Session, as_json, decoded, moment
from yoriai.bot.store.workspaces import ID_OF
from yoriai.classifier.items.remarks import Lead
from yoriai.classifier.labels import Label
from yoriai.classifier.text.sentences import Span

_READ_BY_PRESENT_MODELS = "m.id > coalesce((SELECT up_to FROM rereading WHERE channel = ?1), 0)"


@dataclass(frozen=True, slots=True)
class Stored:
    id: int
    channel: Channel
    tagged: TaggedMessage
    revision: int
    live: bool
    changed_at: datetime
    has_labels: bool

    @property
    def message(self) -> Message:
        return self.tagged.message


def encode_sentences(sentences: Sequence[TaggedSentence]) -> str:
    return as_json((each.span.start, each.span.end, each.labels, each.confident, each.scores) for each in sentences)


async def by_ids(db: Session, channel: Channel, ids: Sequence[int]) -> list[Stored]:
    return await _load(db, channel, "m.id IN (SELECT value FROM json_each(?2)) AND +m.channel = ?1", as_json(ids))


async def by_id(db: Session, message_id: int) -> Stored | None:
    channel = await channel_by_id(db, await db.value("SELECT channel FROM messages WHERE id = ?", message_id))
    return next(iter(await by_ids(db, channel, [message_id])), None) if channel else None


async def by_ref(db: Session, ref: MessageRef) -> Stored | None:
    channel = await find_channel(db, ref.place)
    return next(iter(await _load(db, channel, "m.channel = ?1 AND m.external = ?2", ref.id)), None) if channel else None


async def in_period(
    db: Session, channel: Channel, thread: str | None, since: datetime, until: datetime
) -> list[Stored]:
    """A thread's messages, or all those that every reader of the channel may see. A digest needs no vectors."""
    if thread is None:
        # With the older roots of its threads, which say what those are about.
        condition = """NOT m.private AND m.id IN (SELECT id FROM messages WHERE channel = ?1 AND time BETWEEN ?2 AND ?3
            UNION ALL SELECT id FROM messages WHERE channel = ?1 AND external IN
                (SELECT thread FROM messages WHERE channel = ?1 AND time BETWEEN ?2 AND ?3))"""
        return await _load(db, channel, condition, since, until, vectors=False)
    condition = """m.id IN (SELECT id FROM messages WHERE channel = ?1 AND thread = ?4
        UNION SELECT id FROM messages WHERE channel = ?1 AND external = ?4) AND m.time BETWEEN ?2 AND ?3"""
    return await _load(db, channel, condition, since, until, thread, vectors=False)


async def reach_of(db: Session, channel: Channel, before: datetime, count: int) -> datetime | None:
    """How far back that many messages reach, or None if there are no more."""
    seconds = await db.value(
        "SELECT time FROM messages WHERE channel = ? AND time < ? ORDER BY time DESC LIMIT 1 OFFSET ?",
        channel.id,
        before,
        count,
    )
    return moment(seconds) if seconds else None


async def posts_by_author(db: Session, channel: Channel, since: datetime, before: datetime) -> dict[str, int]:
    rows = await db.all(
        """SELECT author, count(*) FROM messages WHERE channel = ? AND time >= ? AND time < ? AND NOT private
        GROUP BY +author""",
        *(channel.id, since, before),
    )
    return {row[0]: row[1] for row in rows}


async def thread_began(db: Session, channel: Channel, thread: str) -> datetime | None:
    """The time of a thread's first stored message, or None if nothing is stored inside it."""
    seconds = await db.value(
        """SELECT min(min(time), coalesce((SELECT time FROM messages WHERE channel = ?1 AND external = ?2), 1e18))
        FROM messages WHERE channel = ?1 AND thread = ?2""",
        *(channel.id, thread),
    )
    return moment(seconds) if seconds else None


async def threads_since(db: Session, channel: Channel, since: datetime) -> dict[str, str | None]:
    """Each message's thread, by its id."""
    rows = await db.all("SELECT external, thread FROM messages WHERE channel = ? AND time >= ?", channel.id, since)
    return {row["external"]: row["thread"] for row in rows}


async def standing(db: Session, quoted: Sequence[Message]) -> list[int]:
    """The positions of those that are still kept as they are given, and not lost.

    One without an author's name stands for a corrected sentence.
    """
    kept: set[tuple[Place, str, str, str]] = set()
    for place in {each.place.whole_channel for each in quoted}:
        channel = await find_channel(db, place)
        if channel is None or channel.removed or channel.loss or channel.owes_warning:
            continue
        rows = await db.all(
            """WITH asked AS (SELECT value FROM json_each(?2)
                EXCEPT SELECT message FROM lost_messages WHERE channel = ?1)
            SELECT external, author_name, text FROM messages JOIN contents ON message = id
            WHERE channel = ?1 AND external IN asked
            UNION ALL SELECT message, '', text FROM corrections
            WHERE workspace = ?3 AND channel = ?4 AND message IN asked""",
            *(channel.id, as_json(each.id for each in quoted), channel.workspace_id, place.channel),
        )
        kept.update((place, message, name, text) for message, name, text in rows)
    return [
        index
        for index, each in enumerate(quoted)
        if (each.place.whole_channel, each.id, each.author_name, each.text) in kept
    ]


async def counts(db: Session, channel: Channel) -> tuple[int, int]:
    """How many messages are stored, and how many of them wait for labels."""
    (row,) = await db.all(
        """SELECT (SELECT count(*) FROM messages WHERE channel = ?1),
        (SELECT count(*) FROM messages WHERE channel = ?1 AND stage < 2 AND stage = 0)""",
        channel.id,
    )
    return row[0], row[1]


async def member_name(db: Session, workspace: Workspace, member: str) -> str | None:
    name: str | None = await db.value(
        f"""SELECT author_name FROM contents
        WHERE message = (SELECT max(id) FROM messages WHERE workspace = {ID_OF} AND author = ?3)""",
        *(workspace.platform, workspace.id, member),
    )
    return name


async def _load(
    db: Session, channel: Channel, condition: str, *parameters: object, vectors: bool = True
) -> list[Stored]:
    rows = await db.all(
        f"""SELECT m.*, c.author_name, c.text, c.sentences,
        iif({_READ_BY_PRESENT_MODELS}, c.signals, NULL) AS signals,
        iif({int(vectors)} AND {_READ_BY_PRESENT_MODELS}, c.vectors, NULL) AS vectors,
        EXISTS (SELECT 1 FROM reactions WHERE channel = m.channel AND message = m.external) AS has_reactions,
        EXISTS (SELECT 1 FROM corrections WHERE workspace = m.workspace AND message = m.external
            AND channel = (SELECT external FROM channels WHERE id = ?1)) AS has_corrections
        FROM messages m JOIN contents c ON c.message = m.id WHERE {condition} ORDER BY m.time, m.external""",
        channel.id,
        *parameters,
    )
    reacted_to, judged = ([row["external"] for row in rows if row[has]] for has in ("has_reactions", "has_corrections"))
    reacted = await reactions.reactions_on(db, channel, reacted_to) if reacted_to else {}
    corrected = await corrections.on_messages(db, channel, judged) if judged else {}
    return await decoded(rows, lambda row: _stored(row, channel, reacted, corrected))


def _stored(
    row: Row,
    channel: Channel,
    reacted: Mapping[str, tuple[Reaction, ...]],
    corrected: Mapping[str, Sequence[Correction]],
) -> Stored:
    external, text = row["external"], row["text"]
    message = Message(
        place=channel.thread(row["thread"]),
        id=external,
        author=row["author"],
        author_name=row["author_name"],
        text=text,
        time=moment(row["time"]),
        edited=moment(row["edited"]) if row["edited"] else None,
        reply_to=row["reply_to"],
        mentions=tuple(_list(row["mentions"])),
        reactions=reacted.get(external, ()),
        url=row["url"],
        private=bool(row["private"]),
    )
    sentences = tuple(
        TaggedSentence(Span(start, end), text[start:end], _labels(*labels), _labels(*sure), tuple(scores))
        for start, end, labels, sure, scores in _list(row["sentences"])
    )
    for correction in corrected.get(external, ()):
        sentences = tuple(map(correction.applied_to, sentences))
    tagged = TaggedMessage(
        message,
        sentences,
        _rows(row["vectors"], len(sentences)),
        _rows(row["signals"], len(sentences)),
        tuple(map(Lead._make, _list(row["leads"]))),
    )
    return Stored(
        id=row["id"],
        channel=channel,
        tagged=tagged,
        revision=row["revision"],
        live=bool(row["live"]),
        changed_at=moment(row["changed_at"]),
        has_labels=row["stage"] > 0,
    )


def _list(stored: str) -> Sequence[Any]:
    """Pydantic's parser takes a third of the time of the standard one, and a digest reads many thousands."""
    return () if stored == "[]" else from_json(stored)


@cache
def _labels(*names: str) -> tuple[Label, ...]:
    return tuple(map(Label, names))


def _rows(stored: bytes | None, count: int) -> NDArray[np.float16] | None:
    return np.frombuffer(stored, dtype="<f2").reshape(count, -1) if stored else None
