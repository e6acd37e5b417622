"""Turns Discord's messages into the bot's."""

from collections.abc import Collection
from dataclasses import replace
from datetime import tzinfo

import discord
from cachetools import TTLCache

from yoriai.adapters.discord.audience import Audiences
from yoriai.adapters.discord.directory import DiscordChannel, fetch_member, is_private, place_of
from yoriai.adapters.discord.reactions import Lookups, reactions_on
from yoriai.adapters.discord.shown import as_shown, with_title
from yoriai.bot.domain.messages import Message, bridged_author

_REMEMBERED_NAMES = 20_000
_NAME_SECONDS = 3600


def is_forum_post(source: DiscordChannel | discord.Thread) -> bool:
    return isinstance(source, discord.Thread) and isinstance(source.parent, discord.ForumChannel)


class DiscordReader:
    def __init__(self, timezone: tzinfo, bridges: Collection[str]) -> None:
        self._bridges = bridges
        self._timezone = timezone
        self._names: TTLCache[tuple[int, int], str] = TTLCache(_REMEMBERED_NAMES, _NAME_SECONDS)
        """By server and member."""

    def is_by_a_person(self, message: discord.Message) -> bool:
        if message.type not in (discord.MessageType.default, discord.MessageType.reply):
            return False
        if message.webhook_id:
            return str(message.webhook_id) in self._bridges
        return not (message.author.bot or message.author.system)

    async def read(self, message: discord.Message, source: DiscordChannel | discord.Thread) -> Message:
        """What a message forwards lies outside its `content`, and so is never taken for the writer's words."""
        place = place_of(source)
        # `mentions` also holds whoever a reply notifies.
        mentioned = [user for user in message.mentions if user.id in message.raw_mentions]
        # Events carry nicknames, and must not wait for a call. History does not, so each is asked for once.
        ask = not (message.webhook_id or isinstance(message.author, discord.Member))
        names = {user.id: await self._name(source.guild, user, ask) for user in (message.author, *mentioned)}
        if message.type is discord.MessageType.reply and message.reference and message.reference.message_id:
            reply_to: str | None = str(message.reference.message_id)
        else:
            reply_to = place.thread if place.thread != str(message.id) else None
        text = as_shown(message.content, lambda kind, its_id: _name_of(kind, its_id, source, names), self._timezone)
        edited = message.edited_at
        if is_forum_post(source) and message.id == source.id:
            # A rename leaves no stamp, and the store rereads only by one.
            text = with_title(source.name, text)
            edited = edited or message.created_at
        author, name = str(message.author.id), names[message.author.id]
        return Message(
            place,
            str(message.id),
            author=bridged_author(author, name) if message.webhook_id else author,
            author_name=name,
            text=text,
            time=message.created_at,
            edited=edited,
            reply_to=reply_to,
            mentions=tuple(str(user.id) for user in mentioned if not user.bot),
            url=f"{source.jump_url}/{message.id}",
            private=is_private(source),
        )

    async def read_whole(
        self, message: discord.Message, source: DiscordChannel | discord.Thread, lookups: Lookups | None = None
    ) -> Message:
        return replace(await self.read(message, source), reactions=await reactions_on(message, lookups))

    def forget_names(self) -> None:
        self._names.clear()

    def forget_name(self, guild: discord.Guild, user: discord.User | discord.Member) -> None:
        self._names.pop((guild.id, user.id), None)

    async def _name(self, guild: discord.Guild, user: discord.User | discord.Member, ask: bool) -> str:
        key = guild.id, user.id
        if isinstance(user, discord.Member) or not ask:
            name = self._names[key] = user.display_name
        elif not (name := self._names.get(key, "")):
            fetched = await fetch_member(guild, user.id) or user
            name = self._names.setdefault(key, fetched.display_name)  # An event may have brought a newer one.
        return name


def _name_of(kind: str, its_id: int, source: DiscordChannel | discord.Thread, members: dict[int, str]) -> str | None:
    if kind == "role":
        role = source.guild.get_role(its_id)
        return role.name.removeprefix("@") if role else None
    return members.get(its_id) if kind == "member" else _channel_name(source, its_id)


def _channel_name(source: DiscordChannel | discord.Thread, channel_id: int) -> str:
    """The bot knows the names of hidden channels too, which Discord does not show to those who are shut out."""
    named = source.guild.get_channel_or_thread(channel_id)
    here, there = (each.parent if isinstance(each, discord.Thread) else each for each in (source, named))
    if named is None or here is None or there is None or is_private(named):
        return "…"
    return "…" if here != there and Audiences(here, there).some_roles_are_shut_out() else named.name
