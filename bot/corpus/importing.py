"""Adds posts to a workspace's corpus. Importing the same posts again changes nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from enum import Enum, auto

from yoriai.bot.corpus.exporting import context_of
from yoriai.bot.domain.messages import MessageRef, Origin, Place, Workspace
from yoriai.bot.store import corrections, emojis, erasure_record, linking, messages, outbox, workspaces
from yoriai.bot.store.corrections import Correction, SentenceKey, by_sentence, outcome
from yoriai.bot.store.database import Session
from yoriai.bot.store.erasure_record import Erased
from yoriai.classifier.corpus.records import Post, Sentence
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.labels import LABELS, Label


class Fate(Enum):
    """What an import did with a sentence."""

    ADDED = auto()
    CHANGED = auto()
    UNCHANGED = auto()
    ERASED = auto()
    """Left out, because its message, author or channel has been erased."""
    UNDONE = auto()
    """Left out, because its corrections have been undone since the export."""
    KEPT = auto()
    """Stored, and not among the posts."""
    REMOVED = auto()


async def import_posts(
    db: Session, workspace: Workspace, imported: Sequence[Post], now: datetime, *, replacing: bool = False
) -> Counter[Fate]:
    if await workspaces.find_workspace(db, workspace) is None:
        await workspaces.add_workspace(db, workspace)
    stored = by_sentence(await corrections.of_workspace(db, workspace))
    erased = {
        (each.kind, each.channel, each.target): each.at
        for each in await erasure_record.recorded(db)
        if each.workspace == workspace
    }
    fates: Counter[Fate] = Counter()
    touched: set[MessageRef] = set()
    for key, (post, sentence) in _sentences(imported).items():
        verdict, history = _corrections(workspace, post, sentence)
        standing = stored.pop(key, [])
        if not standing and await _is_erased(db, verdict, history, erased):
            fates[Fate.ERASED] += 1
            continue
        new = _missing(verdict, history, standing, now)
        undone = [each for each in new if (Erased.CORRECTION, post.theme, each.target) in erased]
        if undone and history and _said(outcome(history)) != _said(verdict):  # Edited in the file, so that stands.
            new = _missing(verdict, [each for each in history if each not in undone], standing, now)
        new = [each for each in new if each not in undone]
        if undone and not new:
            fates[Fate.UNDONE] += 1
            continue
        for correction in new:
            await corrections.add(db, correction)
            touched.add(correction.ref)
        fates[Fate.ADDED if not standing else Fate.CHANGED if new else Fate.UNCHANGED] += 1
    fates[Fate.REMOVED if replacing else Fate.KEPT] = len(stored)
    if replacing:
        unlisted = [each for history in stored.values() for each in history]
        await corrections.remove(db, workspace, [each.id for each in unlisted])
        touched.update(each.ref for each in unlisted)
    for ref in touched:
        await _follow(db, ref, now)
    return +fates


def _sentences(imported: Iterable[Post]) -> dict[SentenceKey, tuple[Post, Sentence]]:
    found: dict[SentenceKey, tuple[Post, Sentence]] = {}
    for post in imported:
        for sentence in post.sentences:
            # SQLite refuses a lone surrogate, which JSON can carry.
            text = sentence.text.encode(errors="replace").decode()
            if text.strip():
                _, first = found.setdefault((post.theme, post.id, text), (post, replace(sentence, text=text)))
                if set(first.labels) != set(sentence.labels):
                    raise YoriaiError(f"The sentence “{text[:40]}” of post {post.id} comes twice, with other labels.")
    return found


def _corrections(workspace: Workspace, post: Post, sentence: Sentence) -> tuple[Correction, list[Correction]]:
    """What the file says of a sentence now, and the corrections that it had when it was exported."""
    ref = MessageRef(Place(workspace, post.theme, post.reply_to), post.id)
    labels, judged = _ordered(sentence.labels), _ordered({*post.judged_labels(sentence), *sentence.labels})
    verdict = Correction(
        ref, post.author, Origin.of(post), sentence.text, labels, judged, None, None, context=context_of(post)
    )
    history = [
        replace(
            verdict,
            labels=_ordered(each.labels),
            judged=_ordered(each.judged),
            moderator=each.by,
            at=each.at and each.at.replace(tzinfo=each.at.tzinfo or UTC),
            emoji=each.emoji,
        )
        for each in sentence.corrections
    ]
    return verdict, history


def _missing(
    verdict: Correction, history: Sequence[Correction], standing: Sequence[Correction], now: datetime
) -> list[Correction]:
    """A row that nobody has edited never overrules a correction made in the chat since the export."""
    known = {(_said(each), each.moderator, each.at) for each in standing}
    new = [each for each in history if (_said(each), each.moderator, each.at) not in known]
    if history and _said(outcome(history)) == _said(verdict):
        return new
    if not (whole := [*new, *standing]):
        return [verdict]
    whole.sort(key=lambda each: each.at.timestamp() if each.at else 0)
    return new if _said(outcome([*whole, verdict])) == _said(outcome(whole)) else [*new, replace(verdict, at=now)]


async def _is_erased(
    db: Session, verdict: Correction, history: Sequence[Correction], erased: dict[tuple[Erased, str, str], datetime]
) -> bool:
    """An old export must not bring back what has been erased since."""
    ref, channel = verdict.ref, verdict.ref.place.channel
    for_good = [(Erased.MESSAGE, channel, ref.id), (Erased.THREAD, channel, ref.place.thread)]
    if any(key in erased for key in (*for_good, (Erased.OPTOUT, "", verdict.author))):
        return True
    until_then = [
        (Erased.MEMBER, "", verdict.author),
        (Erased.CHANNEL, channel, ""),
        (Erased.WORKSPACE, "", ""),
        (Erased.EDIT, channel, ref.id),
    ]
    if not (times := [erased[key] for key in until_then if key in erased]):
        return False
    if current := await messages.by_ref(db, ref):
        return verdict.text not in current.message.text
    if corrected := [each.at for each in history if each.at]:
        return min(corrected) <= max(times)
    # With no time to go by, it is new only if it was never a message here and its author has not been forgotten.
    return verdict.origin == ref.place.workspace.platform or (Erased.MEMBER, "", verdict.author) in erased


async def _follow(db: Session, ref: MessageRef, now: datetime) -> None:
    """Old messages lose the emojis that are now wrong, and gain none."""
    if stored := await messages.by_ref(db, ref):
        right, shown = emojis.wanted_labels(stored, len(LABELS)), await emojis.shown_on(db, stored)
        await emojis.want(db, stored, [label for label in right if label in shown], now)
        await linking.relink_around(db, [stored.id])
        await outbox.outdate(db, stored.channel, "message = ?2", ref.id)


def _said(correction: Correction) -> tuple[tuple[Label, ...], tuple[Label, ...]]:
    return correction.labels, correction.judged


def _ordered(labels: Iterable[Label]) -> tuple[Label, ...]:
    return tuple(sorted(set(labels), key=LABELS.index))
