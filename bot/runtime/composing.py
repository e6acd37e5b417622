"""Builds what a recipe describes from the store as it is now."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from yoriai.bot.digest import Digest, Page, build_digest, digest_page, lookback
from yoriai.bot.digest.model import Entry
from yoriai.bot.domain.discussion import Discussion, Unread
from yoriai.bot.domain.messages import Message, MessageRef, Place
from yoriai.bot.domain.views import Button, View
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.explaining import labels_view, notice_view
from yoriai.bot.store import channels, marks, messages, reactions
from yoriai.bot.store.database import Session
from yoriai.bot.store.outbox import Kind, Recipe
from yoriai.bot.wording import notices as words


@dataclass(frozen=True, slots=True)
class Composed:
    view: View
    quoted: tuple[Message, ...] = ()
    is_quiet: bool = False


async def compose(core: Core, post_id: int, recipe: Recipe, page: int = 0) -> Composed:
    if recipe.kind is Kind.NOTICE:
        return Composed(notice_view(core, recipe.destination.workspace, recipe.language))
    if recipe.kind is Kind.LABELS:
        return await _labels(core, recipe)
    digest, discussions = await stored_digest(core, recipe)
    traits = core.platforms.of(recipe.destination.workspace).traits

    def lay_out() -> Composed:
        shown = digest_page(digest, recipe.language, page)
        ids = {ref.id for ref in shown.quoted}
        every = (tagged.message for discussion in discussions for tagged in discussion.messages)
        quoted = tuple(message for message in every if message.id in ids and message.ref in shown.quoted)
        offered = (
            (shown.has_more, words.SEE_MORE, f"more:{post_id}:{page + 1}"),
            (_any_shown(digest.open_questions, shown), words.MARK_RESOLVED, f"pick:{post_id}:{page}:resolved"),
            (_any_shown(digest.open_proposals, shown), words.MARK_DECIDED, f"pick:{post_id}:{page}:decided"),
        )
        buttons = tuple(Button(label(recipe.language), action) for applies, label, action in offered if applies)
        view = replace(shown.view, buttons=buttons)
        if shown.has_more and not traits.buttons:
            hint = words.MORE_BY_MESSAGE(recipe.language, summary=traits.summary_command)
            view = replace(view, footer=f"{view.footer}\n{hint}".strip())
        return Composed(view, quoted, digest.is_quiet)

    return await asyncio.to_thread(lay_out)


def _any_shown(entries: Sequence[Entry], page: Page) -> bool:
    return any(entry.ref in page.quoted for entry in entries)


def withdrawn(recipe: Recipe) -> Composed:
    return Composed(View(lead=words.WITHDRAWN(recipe.language)))


async def stored_digest(core: Core, recipe: Recipe) -> tuple[Digest, list[Discussion]]:
    async with core.digest_slots:
        async with core.database.read() as db:
            found = [await _discussion(core, db, source, recipe) for source in recipe.sources]
        discussions = [discussion for discussion in found if discussion]
        return await asyncio.to_thread(build_digest, discussions, recipe.since, recipe.until, recipe.zone), discussions


async def _discussion(core: Core, db: Session, source: Place, recipe: Recipe) -> Discussion | None:
    channel = await channels.find_channel(db, source)
    if channel is None:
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
    return Discussion(
        name=(words.THREAD_IN if source.thread else words.CHANNEL)(recipe.language, name=channel.name),
        messages=tagged,
        marks=await marks.marks_on(db, channel, [each.message for each in tagged]),
        # A month of empty history does not make a new community's first members newcomers.
        history_from=max(channel.history_from, core.kept_since, await reactions.earliest_sighting(db, channel)),
        first_seen=await reactions.first_seen(db, channel, list(members)),
        unread=unread,
    )


async def _labels(core: Core, recipe: Recipe) -> Composed:
    async with core.database.read() as db:
        stored = await messages.by_ref(db, MessageRef(recipe.sources[0], recipe.message or ""))
    if stored is None:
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
