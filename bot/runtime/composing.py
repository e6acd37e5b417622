"""Builds what a recipe describes from the store as it is now."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from yoriai.bot.digest import Digest, Page, build_digest, digest_page, lookback
from yoriai.bot.digest.contents import Entry
from yoriai.bot.digest.editing import edited
from yoriai.bot.domain.discussion import Discussion, Mark, Marking, Unread
from yoriai.bot.domain.messages import Message, MessageRef, Place
from yoriai.bot.domain.views import Button, View
from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.direct import addressed, reminder
from yoriai.bot.runtime.explaining import labels_view, notice_view, warning_view
from yoriai.bot.runtime.listing import quote_of
from yoriai.bot.runtime.quoting import Composed, Quoting, with_note
from yoriai.bot.store import channels, marks, messages, reactions
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session
from yoriai.bot.store.messages import Stored
from yoriai.bot.store.outbox import Kind, Recipe
from yoriai.bot.wording import Language, Phrase
from yoriai.bot.wording import notices as words
from yoriai.classifier.labels import ItemKind


@dataclass(frozen=True, slots=True)
class Viewer:
    """The one member to whom a page is shown."""

    member: str
    is_moderator: bool


MOST_EARLIER_MESSAGES, _CONTEXT = 4000, 50
"""From before the period, shared among the channels. Beyond this, what waits is carried over for less than 14 days."""
MOST_ENTRIES = 400
"""Fifty pages, which nobody reads in a chat. Writing more would only slow the first."""


async def compose(
    quoting: Quoting, post_id: int, recipe: Recipe, page: int = 0, viewer: Viewer | None = None
) -> Composed:
    core, workspace = quoting.core, recipe.destination.workspace
    if recipe.kind is Kind.NOTICE:
        return Composed(notice_view(core, workspace, recipe.language))
    if recipe.kind is Kind.WARNING:
        return Composed(warning_view(core.platforms.of(workspace).traits, recipe.language))
    if recipe.kind is Kind.LABELS:
        return await quoting.compose(lambda: _labels(quoting, recipe), recipe.language)
    if recipe.kind is Kind.REMINDER:
        return await quoting.compose(lambda: reminder(quoting, recipe), recipe.language)
    composed = await quoting.compose(lambda: _with_buttons(quoting, post_id, recipe, page, viewer), recipe.language)
    composed = await naming_lost_sources(quoting, recipe, composed)
    return replace(composed, view=await addressed(core, recipe, composed.view)) if viewer is None else composed


async def naming_lost_sources(quoting: Quoting, recipe: Recipe, composed: Composed) -> Composed:
    async with quoting.core.database.read() as db:
        found = [await channels.find_channel(db, source) for source in recipe.sources]
    lost = [words.CHANNEL(recipe.language, name=each.name) for each in found if each and not quoting.may_use(each)]
    if len(lost) == len(found):
        return Composed(View(lead=words.SOURCES_LOST(recipe.language, names=" ".join(lost))), is_quiet=True)
    if lost:
        return replace(
            composed, view=with_note(composed.view, words.SOURCES_LOST(recipe.language, names=" ".join(lost)))
        )
    return composed


class LaidOut(NamedTuple):
    digest: Digest
    page: Page
    composed: Composed


async def laid_out(quoting: Quoting, recipe: Recipe, page: int = 0, *, dates: bool = False) -> LaidOut:
    """One page, with the moderator's introduction and no buttons. Call it from the `build` of `Quoting.compose`."""
    digest, discussions = await stored_digest(quoting, recipe)

    def lay_out() -> LaidOut:
        shown, edits = digest_page(digest, recipe.language, page, dates), recipe.edits
        view = shown.view
        if edits.introduction and not page:
            view = replace(view, lead=f"{edits.introduction}\n\n{view.lead}")
        is_quiet = digest.is_quiet and not edits.introduction and not (edits.added and digest.first_page)
        return LaidOut(digest, shown, Composed(view, messages_named(shown.quoted, discussions), is_quiet))

    return await asyncio.to_thread(lay_out)


def markable(digest: Digest, page: Page, kind: ItemKind, viewer: Viewer) -> list[Entry]:
    """For a moderator the questions or proposals on the page, and for anyone else their own questions."""
    if viewer.is_moderator:
        return page.markable(kind)
    own = (entry for entry in digest.likely(kind) if entry.author == viewer.member and not entry.is_settled)
    return list(own) if kind is ItemKind.QUESTION else []


async def _with_buttons(quoting: Quoting, post_id: int, recipe: Recipe, page: int, viewer: Viewer | None) -> Composed:
    """Nobody is shown a button that would refuse them."""
    digest, shown, composed = await laid_out(quoting, recipe, page)
    traits = quoting.core.platforms.of(recipe.destination.workspace).traits
    offered = (
        (shown.has_more and recipe.kind is not Kind.PREVIEW, words.SEE_MORE, f"more:{post_id}:{page + 1}"),
        (viewer is None and recipe.kind is not Kind.PREVIEW, words.FOR_ME, "for-me"),
        (
            viewer and markable(digest, shown, ItemKind.QUESTION, viewer),
            words.MARK_RESOLVED,
            f"pick:{post_id}:{page}:resolved",
        ),
        (
            viewer and markable(digest, shown, ItemKind.PROPOSAL, viewer),
            words.RECORD_OUTCOME,
            f"pick:{post_id}:{page}:decided",
        ),
    )
    buttons = tuple(Button(label(recipe.language), action) for applies, label, action in offered if applies)
    view = replace(composed.view, buttons=buttons)
    if shown.has_more and not traits.buttons and viewer is None and recipe.kind is not Kind.PREVIEW:
        view = with_note(view, words.MORE_BY_MESSAGE(recipe.language, summary=traits.summary_command))
    return replace(composed, view=view)


def messages_named(refs: Collection[MessageRef], discussions: Sequence[Discussion]) -> tuple[Message, ...]:
    ids = {ref.id for ref in refs}
    every = (tagged.message for discussion in discussions for tagged in discussion.messages)
    return tuple({each.ref: each for each in every if each.id in ids and each.ref in refs}.values())


def withdrawn(recipe: Recipe, reason: Phrase = words.WITHDRAWN) -> Composed:
    return Composed(View(lead=reason(recipe.language)))


async def stored_digest(
    quoting: Quoting, recipe: Recipe, *, looks_back: bool = True
) -> tuple[Digest, list[Discussion]]:
    """Nothing in it has been checked: call it from the `build` of `Quoting.compose`."""
    core, since = quoting.core, lookback(recipe.since, recipe.until) if looks_back else recipe.since
    async with core.posting_turn if quoting.public else nullcontext(), core.digest_slots:
        async with core.database.read() as db:
            found = [await _discussion(quoting, db, source, recipe, since) for source in recipe.sources]
        discussions = [discussion for discussion in found if discussion]
        most = MOST_ENTRIES if looks_back else None
        digest = await asyncio.to_thread(build_digest, discussions, recipe.since, recipe.until, recipe.zone, most)
    added = [stored for ref in recipe.edits.added if (stored := await addable(quoting, recipe, ref))]
    digest = edited(digest, recipe.edits, [quote_of(each) for each in added])
    return digest, [*discussions, Discussion("", [each.tagged for each in added])]


async def addable(quoting: Quoting, recipe: Recipe, ref: MessageRef) -> Stored | None:
    """A message that a moderator adds to a digest, for as long as all of that digest's readers may see it."""
    async with quoting.core.database.read() as db:
        stored = await messages.by_ref(db, ref)
        if stored is None or await marks.is_hidden(db, stored.channel, stored.message):
            return None
    if not (quoting.may_use(stored.channel) and quoting.offers(stored.message)):
        return None
    place = stored.message.place if stored.message.private else stored.channel.place
    return (
        stored if place in recipe.sources or await may_still_show(quoting.core, (place,), recipe.destination) else None
    )


async def _discussion(
    quoting: Quoting, db: Session, source: Place, recipe: Recipe, since: datetime
) -> Discussion | None:
    core, channel = quoting.core, await channels.find_channel(db, source)
    if channel is None or not quoting.may_use(channel):
        return None
    since = max(since, core.kept_since)
    room, posts_before = MOST_EARLIER_MESSAGES // len(recipe.sources) + _CONTEXT, None
    if source.thread is None and (reach := await messages.reach_of(db, channel, recipe.since, room)) and reach > since:
        start_before = recipe.since - (recipe.until - recipe.since)
        since, posts_before = reach, await messages.posts_by_author(db, channel, start_before, recipe.since)
    stored = await messages.in_period(db, channel, source.thread, since, recipe.until)
    if source.thread is None and (settled := await marks.settled_since(db, channel, recipe.since)):
        older = await messages.by_ids(db, channel, list({*settled} - {each.id for each in stored}))
        stored += [each for each in older if not each.message.private]
        stored.sort(key=lambda each: (each.message.time, each.message.id))
    # Such a post goes out only once its period is read. A later gap takes nothing from that.
    is_read = quoting.public and recipe.kind.awaits_its_period
    found = await discussion_of(
        quoting, db, channel, stored, since, recipe.until, recipe.language, source.thread, is_read=is_read
    )
    return replace(found, posts_before=posts_before)


async def discussion_of(
    quoting: Quoting,
    db: Session,
    channel: Channel,
    stored: Sequence[Stored],
    since: datetime,
    until: datetime,
    language: Language,
    thread: str | None = None,
    *,
    is_read: bool = False,
) -> Discussion:
    """Of some messages of a channel, oldest first."""
    core = quoting.core
    tagged = [each.tagged for each in stored if each.has_labels]
    unread = await channels.unread_since(db, channel, since, core.now())
    if untagged := [each.message.time for each in stored if not each.has_labels and each.message.time]:
        unread.append(Unread(untagged[0], untagged[-1]))
    if not is_read and channel.place in core.health.behind and channel.read_until < until:
        unread.append(Unread(channel.read_until, until))
    members = {each.message.author for each in tagged}
    members |= {member for each in tagged for reaction in each.message.reactions for member in reaction.members}
    marked = await marks.marks_on(db, channel, [each.message for each in tagged])
    for each in tagged:
        if not quoting.offers(each.message):
            marked.setdefault(each.message.id, {}).setdefault(Mark.HIDDEN, Marking(channel.enabled_at))
    return Discussion(
        name=(words.THREAD_IN if thread else words.CHANNEL)(language, name=channel.name),
        messages=tagged,
        marks=marked,
        # A month of empty history does not make a new community's first members newcomers.
        history_from=max(channel.history_from, core.kept_since, await reactions.earliest_sighting(db, channel)),
        first_seen=await reactions.first_seen(db, channel, list(members)),
        unread=unread,
    )


async def _labels(quoting: Quoting, recipe: Recipe) -> Composed:
    core = quoting.core
    async with core.database.read() as db:
        stored = await messages.by_ref(db, MessageRef(recipe.sources[0], recipe.message or ""))
        if (
            not stored
            or not quoting.offers(stored.message)
            or await marks.is_hidden(db, stored.channel, stored.message)
        ):
            return withdrawn(recipe)
    traits = core.platforms.of(stored.channel.workspace).traits
    return Composed(labels_view(stored, traits, recipe.language), (stored.message,))


async def may_show(core: Core, sources: tuple[Place, ...], destination: Place) -> bool:
    """Whether everyone who can read the destination may see every source."""
    platform = core.platforms.of(destination.workspace)
    for source in sources:
        same_readers = source in (destination, destination.whole_channel)
        if not same_readers and not await platform.readers_can_read(destination, source):
            return False
    return True


async def may_still_show(core: Core, sources: tuple[Place, ...], destination: Place) -> bool:
    """A place that is deleted, or shut to the bot, can no longer say who reads it."""
    try:
        return await may_show(core, sources, destination)
    except PlatformError as error:
        if error.failure is Failure.UNAVAILABLE:
            raise
        return False
