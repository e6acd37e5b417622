"""A workspace's corpus: the sentences that moderators have corrected or typed."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from yoriai.bot.domain.messages import MessageRef, Origin, Place, Workspace
from yoriai.bot.domain.tagged import TaggedSentence
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Row, Session, as_json, decoded, moment
from yoriai.bot.store.erasure_record import Erased, Erasure, record
from yoriai.bot.store.workspaces import ID_OF
from yoriai.classifier.corpus.records import Post, Sentence
from yoriai.classifier.labels import LABELS, Label

TYPED_THEME = "typed"
"""Stands for the channel of the examples that moderators type."""

SentenceKey = tuple[str, str, str]
"""A channel, a message and the sentence's text."""


@dataclass(frozen=True, slots=True)
class Correction:
    ref: MessageRef
    author: str
    origin: Origin | None
    text: str
    labels: tuple[Label, ...]
    judged: tuple[Label, ...]
    moderator: str | None
    at: datetime | None
    emoji: str | None = None
    """The moderator's reaction that made it."""
    context: str | None = None
    id: int = 0

    @property
    def target(self) -> str:
        """How the record of erasures names it. Its digits are far too few to give a sentence away."""
        digits = hashlib.sha256(f"{as_json(self.labels)}{self.text}".encode()).hexdigest()[:4]
        return f"{self.ref.id} {f'{self.at.timestamp():.6f}' if self.at else '-'} {digits}"

    def overruling(self, labels: Sequence[Label]) -> tuple[Label, ...]:
        return tuple(label for label in LABELS if label in (self.labels if label in self.judged else labels))

    def applied_to(self, sentence: TaggedSentence) -> TaggedSentence:
        if sentence.text != self.text:
            return sentence
        scores = tuple(
            float(label in self.labels) if label in self.judged else score
            for label, score in zip(LABELS, sentence.scores, strict=True)
        )
        return replace(
            sentence,
            labels=self.overruling(sentence.labels),
            confident=self.overruling(sentence.confident),
            scores=scores,
        )


def _correction(row: Row, workspace: Workspace) -> Correction:
    return Correction(
        ref=MessageRef(Place(workspace, row["channel"], row["thread"]), row["message"]),
        author=row["author"],
        origin=Origin(row["origin"]) if row["origin"] else None,
        text=row["text"],
        labels=tuple(map(Label, json.loads(row["labels"]))),
        judged=tuple(map(Label, json.loads(row["judged"]))),
        moderator=row["moderator"],
        at=moment(row["at"]) if row["at"] else None,
        emoji=row["emoji"],
        context=row["context"],
        id=row["id"],
    )


async def _select(db: Session, workspace: Workspace, condition: str, *parameters: object) -> list[Correction]:
    rows = await db.all(
        f"SELECT * FROM corrections WHERE workspace = {ID_OF} AND {condition} ORDER BY at, id",
        *(workspace.platform, workspace.id, *parameters),
    )
    return await decoded(rows, lambda row: _correction(row, workspace))


async def of_workspace(db: Session, workspace: Workspace, moderator: str | None = None) -> list[Correction]:
    return await _select(db, workspace, "(?3 IS NULL OR moderator = ?3)", moderator)


async def numbered(db: Session, workspace: Workspace, first: int, last: int) -> list[Correction]:
    return await _select(db, workspace, "id BETWEEN ?3 AND ?4", first, last)


async def on_messages(db: Session, channel: Channel, messages: Sequence[str]) -> dict[str, list[Correction]]:
    found = defaultdict(list)
    condition = "channel = ?3 AND message IN (SELECT value FROM json_each(?4))"
    for correction in await _select(db, channel.workspace, condition, channel.place.channel, as_json(messages)):
        found[correction.ref.id].append(correction)
    return found


async def latest_on(db: Session, sentence: Correction) -> Correction | None:
    """The last correction of the same sentence."""
    place, same = sentence.ref.place, "channel = ?3 AND message = ?4 AND text = ?5"
    found = await _select(db, place.workspace, same, place.channel, sentence.ref.id, sentence.text)
    return found[-1] if found else None


async def count(db: Session, workspace: Workspace) -> int:
    total: int = await db.value(
        f"SELECT count(*) FROM corrections WHERE workspace = {ID_OF}", workspace.platform, workspace.id
    )
    return total


async def add(db: Session, correction: Correction) -> int:
    """Returns its number."""
    place = correction.ref.place
    scope = (place.workspace.platform, place.workspace.id)
    await db.run(f"UPDATE workspaces SET corpus_revision = corpus_revision + 1 WHERE id = {ID_OF}", *scope)
    number: int = await db.value(
        f"""INSERT INTO corrections (workspace, channel, thread, message, author, origin, labels, judged,
        moderator, at, emoji, context, text)
        VALUES ({ID_OF}, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14) RETURNING id""",
        *(*scope, place.channel, place.thread, correction.ref.id, correction.author, correction.origin),
        *(as_json(correction.labels), as_json(correction.judged), correction.moderator, correction.at),
        *(correction.emoji, correction.context, correction.text),
    )
    return number


async def remove(db: Session, workspace: Workspace, ids: Sequence[int]) -> None:
    await delete_where(db, workspace, "id IN (SELECT value FROM json_each(?3))", as_json(ids))


async def undo(db: Session, workspace: Workspace, ids: Sequence[int], now: datetime) -> None:
    await retract_where(db, workspace, now, "id IN (SELECT value FROM json_each(?3))", as_json(ids))


async def undo_again(db: Session, erasure: Erasure) -> None:
    """In a database that lacked the record of it."""
    workspace, message = erasure.workspace, erasure.target.rsplit(" ", 2)[0]
    found = await _select(db, workspace, "channel = ?3 AND message = ?4", erasure.channel, message)
    await remove(db, workspace, [each.id for each in found if each.target == erasure.target])


async def delete_where(db: Session, workspace: Workspace, condition: str, *parameters: object) -> None:
    """The layer is then rebuilt. The condition's parameters start at `?3`."""
    scope = (workspace.platform, workspace.id)
    if await db.all(
        f"DELETE FROM corrections WHERE workspace = {ID_OF} AND {condition} RETURNING 1", *scope, *parameters
    ):
        await db.run(f"UPDATE workspaces SET corpus_revision = corpus_revision + 1 WHERE id = {ID_OF}", *scope)


async def retract_where(db: Session, workspace: Workspace, now: datetime, condition: str, *parameters: object) -> None:
    """Deletes them, and records each, so that neither a backup nor an older export brings it back."""
    for each in await _select(db, workspace, condition, *parameters):
        await record(db, Erasure(workspace, Erased.CORRECTION, now, each.ref.place.channel, each.target))
    await delete_where(db, workspace, condition, *parameters)


def by_sentence(corrections: Sequence[Correction]) -> dict[SentenceKey, list[Correction]]:
    histories = defaultdict(list)
    for correction in corrections:
        histories[correction.ref.place.channel, correction.ref.id, correction.text].append(correction)
    return dict(histories)


def outcome(history: Sequence[Correction]) -> Correction:
    """One sentence's corrections as one, in which the later overrule the earlier."""
    labels: tuple[Label, ...] = ()
    for correction in history:
        labels = correction.overruling(labels)
    judged = tuple(label for label in LABELS if any(label in each.judged for each in history))
    return replace(history[-1], labels=labels, judged=judged)


def as_examples(corrections: Sequence[Correction]) -> list[Post]:
    """A post for each sentence."""
    return [
        Post(each.ref.place.channel, each.ref.id, (Sentence(each.text, each.labels, each.judged),), origin=each.origin)
        for each in map(outcome, by_sentence(corrections).values())
    ]
