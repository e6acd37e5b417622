"""Builds what a recipe describes from the store as it is now."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace

from yoriai.bot.digest import Digest, build_digest, digest_page, lookback
from yoriai.bot.domain.discussion import Discussion, Mark, Marking, Unread
from yoriai.bot.domain.messages import Message, MessageRef, Place
from yoriai.bot.domain.views import Button, View
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.explaining import labels_view, notice_view, warning_view
from yoriai.bot.runtime.quoting import Composed, Quoting, with_note
from yoriai.bot.store import channels, marks, messages, reactions
from yoriai.bot.store.database import Session
from yoriai.bot.store.outbox import Kind, Recipe
from yoriai.bot.wording import Phrase
from yoriai.bot.wording import notices as words
from yoriai.classifier.labels import ItemKind


async def compose(quoting: Quoting, post_id: int, recipe: Recipe, page: int = 0) -> Composed:
    core, workspace = quoting.core, recipe.destination.workspace
    if recipe.kind is Kind.NOTICE:
        return Composed(notice_view(core, workspace, recipe.language))
    if recipe.kind is Kind.WARNING:
        return Composed(warning_view(core.platforms.of(workspace).traits, recipe.language))
    if recipe.kind is Kind.LABELS:
        return await quoting.compose(lambda: _labels(quoting, recipe), recipe.language)
    composed = await quoting.compose(lambda: _digest_page(quoting, post_id, recipe, page), recipe.language)
    return await naming_lost_sources(quoting, recipe, composed)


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


async def _digest_page(quoting: Quoting, post_id: int, recipe: Recipe, page: int) -> Composed:
    core = quoting.core
    digest, discussions = await stored_digest(quoting, recipe)
    traits = core.platforms.of(recipe.destination.workspace).traits

    def lay_out() -> Composed:
        shown = digest_page(digest, recipe.language, page)
        offered = (
            (shown.has_more, words.SEE_MORE, f"more:{post_id}:{page + 1}"),
            (shown.markable(ItemKind.QUESTION), words.MARK_RESOLVED, f"pick:{post_id}:{page}:resolved"),
            (shown.markable(ItemKind.PROPOSAL), words.MARK_DECIDED, f"pick:{post_id}:{page}:decided"),
        )
        buttons = tuple(Button(label(recipe.language), action) for applies, label, action in offered if applies)
        view = replace(shown.view, buttons=buttons)
        if shown.has_more and not traits.buttons:
            hint = words.MORE_BY_MESSAGE(recipe.language, summary=traits.summary_command)
            view = with_note(view, hint)
        return Composed(view, messages_named(shown.quoted, discussions), digest.is_quiet)

    return await asyncio.to_thread(lay_out)


def messages_named(refs: Collection[MessageRef], discussions: Sequence[Discussion]) -> tuple[Message, ...]:
    ids = {ref.id for ref in refs}
    every = (tagged.message for discussion in discussions for tagged in discussion.messages)
    return tuple(message for message in every if message.id in ids and message.ref in refs)


def withdrawn(recipe: Recipe, reason: Phrase = words.WITHDRAWN) -> Composed:
    return Composed(View(lead=reason(recipe.language)))


async def stored_digest(quoting: Quoting, recipe: Recipe) -> tuple[Digest, list[Discussion]]:
    """Nothing in it has been checked: call it from the `build` of `Quoting.compose`."""
    core = quoting.core
    async with core.posting_turn if quoting.public else nullcontext(), core.digest_slots:
        async with core.database.read() as db:
            found = [await _discussion(quoting, db, source, recipe) for source in recipe.sources]
        discussions = [discussion for discussion in found if discussion]
        return await asyncio.to_thread(build_digest, discussions, recipe.since, recipe.until, recipe.zone), discussions


async def _discussion(quoting: Quoting, db: Session, source: Place, recipe: Recipe) -> Discussion | None:
    core, channel = quoting.core, await channels.find_channel(db, source)
    if channel is None or not quoting.may_use(channel):
        return None
    since = max(lookback(recipe.since, recipe.until), core.kept_since)
    stored = await messages.in_period(db, channel, source.thread, since, recipe.until)
    tagged = [each.tagged for each in stored if each.has_labels]
    unread = await channels.unread_since(db, channel, since, core.now())
    if untagged := [each.message.time for each in stored if not each.has_labels and each.message.time]:
        unread.append(Unread(untagged[0], untagged[-1]))
    if channel.place in core.health.behind and channel.read_until < recipe.until:
        unread.append(Unread(channel.read_until, recipe.until))
    members = {each.message.author for each in tagged}
    members |= {member for each in tagged for reaction in each.message.reactions for member in reaction.members}
    marked = await marks.marks_on(db, channel, [each.message for each in tagged])
    for each in tagged:
        if not quoting.offers(each.message):
            marked.setdefault(each.message.id, {}).setdefault(Mark.HIDDEN, Marking(channel.enabled_at))
    return Discussion(
        name=(words.THREAD_IN if source.thread else words.CHANNEL)(recipe.language, name=channel.name),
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
    if stored is None or not quoting.offers(stored.message):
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
