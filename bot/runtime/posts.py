"""What sending a post and rewriting it share."""

from datetime import timedelta

from yoriai.bot.ports.platform import Failure, PlatformError
from yoriai.bot.runtime.composing import compose
from yoriai.bot.runtime.quoting import Composed, Quoting
from yoriai.bot.store import outbox, workspaces
from yoriai.bot.store.outbox import BotPost, Recipe

ANSWER_LIFE = timedelta(minutes=30)
"""What a member asked to have posted is dropped if it cannot be posted by then."""


class UncheckedError(PlatformError):
    def __init__(self) -> None:
        super().__init__(Failure.UNAVAILABLE, "a quote could not be checked")


async def compose_post(quoting: Quoting, post: BotPost, recipe: Recipe) -> Composed:
    """Builds a post and records its quotes. If an edit or a deletion came between the two, a rewrite follows."""
    core, workspace = quoting.core, recipe.destination.workspace
    async with core.database.read() as db:
        revision = await workspaces.revision(db, workspace)
    composed = await compose(quoting, post.id, recipe)
    async with core.database.write() as db:
        await outbox.add_quotes(db, post, composed.quoted)
        if revision != await workspaces.revision(db, workspace) and (composed.quoted or recipe.edits.introduction):
            await outbox.set_outdated(db, post)
    return composed
