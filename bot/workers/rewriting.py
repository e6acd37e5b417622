"""Rewrites or withdraws a post whose quotes have changed."""

from dataclasses import replace

from yoriai.bot.domain.messages import MessageRef
from yoriai.bot.ports.last_look import OutdatedError, checked_by
from yoriai.bot.ports.platform import CLOCK_SKEW, Failure, PlatformError
from yoriai.bot.runtime.composing import may_still_show, withdrawn
from yoriai.bot.runtime.core import Core
from yoriai.bot.runtime.direct import readable_sources
from yoriai.bot.runtime.posts import ANSWER_LIFE, UncheckedError, compose_post
from yoriai.bot.runtime.quoting import Composed, Quoting
from yoriai.bot.store import outbox
from yoriai.bot.store.outbox import BotPost, Kind
from yoriai.bot.wording.notices import WITHDRAWN, WITHDRAWN_FOR_LOSS


async def rewrite(core: Core, post: BotPost) -> bool:
    """Returns False if it must wait."""
    recipe = post.recipe
    if recipe.kind is Kind.ANSWER:
        await _withdraw_answer(core, post)
        return True
    if await _awaits_an_edit(core, post):
        return False
    quoting = Quoting(core, public=True, shows=core.shown.get(post.id, ()))
    # What retention has dropped cannot be quoted again, and new quotes must not reach new readers.
    if recipe.kind.is_direct:
        sources = await readable_sources(core, recipe)
        recipe, rebuilt = replace(recipe, sources=sources or recipe.sources), bool(sources)
    else:
        sources = await quoting.sources(recipe.sources)
        rebuilt = bool(sources) and await may_still_show(core, sources, recipe.destination)
    rebuilt = rebuilt and recipe.until > core.kept_since
    gone = withdrawn(recipe, WITHDRAWN if sources or recipe.kind.is_direct else WITHDRAWN_FOR_LOSS)
    composed = await compose_post(quoting, post, recipe) if rebuilt else gone
    if rebuilt and await _awaits_an_edit(core, post):  # Checking the quotes may have found one.
        return False
    if composed.is_quiet and not composed.quoted:
        composed = gone
    try:
        with checked_by(quoting.still_stands):
            is_replaced = await _replaced(core, post, composed)
    except OutdatedError:
        await _replaced(core, post, gone)  # The old words must not stay until the next try.
        raise
    if not is_replaced and composed.quoted:
        # A filter may refuse the new words, and the old ones must still go.
        composed = gone
        await _replaced(core, post, composed)
    if quoting.gave_up:  # The deleted words are out. What could not be checked comes back at the next try.
        raise UncheckedError
    async with core.database.write() as db:
        await outbox.set_rewritten(db, post, composed.quoted)
    return True


async def _withdraw_answer(core: Core, post: BotPost) -> None:
    """Its adapter may be sending it still, or may have been killed before it said where."""
    destination = post.recipe.destination
    if post.external is None:
        platform = core.platforms.of(destination.workspace)
        if found := await platform.find_post(destination, post.key, post.created_at - CLOCK_SKEW):
            post = replace(post, external=found.id)
        elif core.now() - post.created_at < ANSWER_LIFE:
            raise PlatformError(Failure.UNAVAILABLE, "an answer is still on its way")
    if post.external:
        await _replaced(core, post, withdrawn(post.recipe))
    async with core.database.write() as db:
        await outbox.delete_post(db, post)


async def _replaced(core: Core, post: BotPost, composed: Composed) -> bool:
    ref = MessageRef(post.recipe.destination, post.external or "")
    platform = core.platforms.of(ref.place.workspace)
    core.shown.pop(post.id, None)
    try:
        if post.recipe.kind.is_direct:
            await platform.rewrite_direct_post(post.recipe.sources[0].whole_channel, ref, composed.view)
        else:
            await platform.rewrite(ref, composed.view)
    except PlatformError as error:
        if error.failure is not Failure.REFUSED:
            raise
        return False
    core.shown[post.id] = {each.ref for each in composed.quoted}
    return True


async def _awaits_an_edit(core: Core, post: BotPost) -> bool:
    """An edited quote would drop out of the post if that were rebuilt before the new text has its labels."""
    async with core.database.read() as db:
        return await outbox.quotes_untagged(db, post)
