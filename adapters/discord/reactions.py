"""Reads a message's reactions. It carries their counts, and each emoji's names cost a call."""

from dataclasses import dataclass
from datetime import timedelta

import discord

from yoriai.bot.domain.emojis import CORRECTING_EMOJIS, THUMBS_DOWN, THUMBS_UP, plain_emoji
from yoriai.bot.domain.messages import Reaction, merged_reactions

MOST_LOOKUPS = 100
_RECENT = timedelta(days=14)
_A_PAGE = 100
_ALWAYS_NAMED = {THUMBS_UP, THUMBS_DOWN, *CORRECTING_EMOJIS}
"""A side counts each person once, and a moderator's correction must be told from a member's reaction."""


@dataclass(slots=True)
class Lookups:
    """What one reading of a channel may spend on the names behind any other emoji."""

    left: int

    def take(self, reaction: discord.Reaction) -> bool:
        """Only for what a digest is likely to show, and where one call gives all the names."""
        worth_it = reaction.count <= _A_PAGE and discord.utils.utcnow() - reaction.message.created_at < _RECENT
        granted = worth_it and self.left > 0
        self.left -= granted
        return granted


def emoji_of(emoji: discord.PartialEmoji | discord.Emoji | str) -> str:
    """A server's own emoji goes by its bare name, as in an export."""
    return plain_emoji(emoji if isinstance(emoji, str) else emoji.name or "")


async def reactions_on(message: discord.Message, lookups: Lookups | None) -> tuple[Reaction, ...]:
    reactions = []
    for reaction in message.reactions:
        emoji, others = emoji_of(reaction.emoji), reaction.count - reaction.me
        if others and (emoji in _ALWAYS_NAMED or (lookups and lookups.take(reaction))):
            reactions.append(Reaction(emoji, await _people_behind(reaction)))
        else:
            reactions.append(Reaction(emoji, unnamed=others))
    return merged_reactions(reactions)


async def _people_behind(reaction: discord.Reaction) -> tuple[str, ...]:
    counts = {discord.ReactionType.normal: reaction.normal_count, discord.ReactionType.burst: reaction.burst_count}
    people: set[str] = set()
    for kind, count in counts.items():
        if count:
            people |= {str(user.id) async for user in reaction.users(limit=count, type=kind) if not user.bot}
    return tuple(sorted(people))
