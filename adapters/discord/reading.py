"""Turns Discord's messages into the bot's."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, tzinfo

import discord

from yoriai.adapters.discord.audience import Audiences
from yoriai.adapters.discord.directory import Channel, fetch_member, is_private, place_of
from yoriai.bot.domain.emojis import THUMBS_DOWN, THUMBS_UP, plain_emoji
from yoriai.bot.domain.messages import Message, Reaction

_REMEMBERED_NAMES = 20_000
_ENTITY = re.compile(
    r"<(?:@!?(?P<member>\d{1,20})|@&(?P<role>\d{1,20})|#(?P<channel>\d{1,20})|a?(?P<emoji>:\w+:)\d+"
    r"|(?P<command>/[\w -]{1,100}):\d+|t:(?P<time>-?\d{1,13})(?::[a-zA-Z])?)>"
)
# A name must not open or close a spoiler or code in the text around it.
_INERT = str.maketrans("|`", "｜｀")


def is_by_a_person(message: discord.Message) -> bool:
    ordinary = message.type in (discord.MessageType.default, discord.MessageType.reply)
    return ordinary and not (message.author.bot or message.author.system or message.webhook_id)


def is_forum_post(source: Channel | discord.Thread) -> bool:
    return isinstance(source, discord.Thread) and isinstance(source.parent, discord.ForumChannel)


class Reader:
    def __init__(self, timezone: tzinfo) -> None:
        self._timezone = timezone
        self._names: dict[tuple[int, int], str] = {}

    async def read(self, message: discord.Message, source: Channel | discord.Thread) -> Message:
        """What a message forwards lies outside its `content`, and so is never taken for the writer's words."""
        place = place_of(source)
        # `mentions` also holds whoever a reply notifies.
        mentioned = [user for user in message.mentions if user.id in message.raw_mentions]
        # Events carry nicknames, and must not wait for a call. History does not, so each is asked for once.
        ask = not isinstance(message.author, discord.Member)
        names = {user.id: await self._name(source.guild, user, ask) for user in (message.author, *mentioned)}
        if message.type is discord.MessageType.reply and message.reference and message.reference.message_id:
            reply_to: str | None = str(message.reference.message_id)
        else:
            reply_to = place.thread if place.thread != str(message.id) else None
        text = _ENTITY.sub(lambda entity: self._as_shown(entity, source, names).translate(_INERT), message.content)
        edited = message.edited_at
        if is_forum_post(source) and message.id == source.id:
            # The question is often in the title alone. A rename leaves no stamp, and the store rereads only by one.
            text = text if source.name in text else f"{source.name.translate(_INERT)}\n{text}"
            edited = edited or message.created_at
        return Message(
            place,
            str(message.id),
            author=str(message.author.id),
            author_name=names[message.author.id],
            text=text,
            time=message.created_at,
            edited=edited,
            reply_to=reply_to,
            mentions=tuple(str(user.id) for user in mentioned if not user.bot),
            url=f"{source.jump_url}/{message.id}",
            private=is_private(source),
        )

    async def read_whole(self, message: discord.Message, source: Channel | discord.Thread) -> Message:
        return replace(await self.read(message, source), reactions=await _votes_on(message))

    async def _name(self, guild: discord.Guild, user: discord.User | discord.Member, ask: bool) -> str:
        key = guild.id, user.id
        name = self._names.pop(key, None)
        if isinstance(user, discord.Member) or not ask:
            name = user.display_name
        elif name is None:
            name = (await fetch_member(guild, user.id) or user).display_name
        self._names[key] = name
        if len(self._names) > _REMEMBERED_NAMES:
            del self._names[next(iter(self._names))]
        return name

    def _as_shown(self, entity: re.Match[str], source: Channel | discord.Thread, names: dict[int, str]) -> str:
        value = entity[entity.lastgroup or 0]
        match entity.lastgroup:
            case "member":
                return "@" + names.get(int(value), "…")
            case "role":
                role = source.guild.get_role(int(value))
                return "@" + (role.name.removeprefix("@") if role else "…")
            case "channel":
                return "#" + _channel_name(source, int(value))
            case "time":
                with suppress(OverflowError, OSError, ValueError):
                    return datetime.fromtimestamp(int(value), self._timezone).strftime("%Y-%m-%d %H:%M %Z")
        return value


def _channel_name(source: Channel | discord.Thread, channel_id: int) -> str:
    """The bot knows the names of hidden channels too, which Discord does not show to those who are shut out."""
    named = source.guild.get_channel_or_thread(channel_id)
    here, there = (each.parent if isinstance(each, discord.Thread) else each for each in (source, named))
    if named is None or here is None or there is None or is_private(named):
        return "…"
    return "…" if here != there and Audiences(here, there).some_roles_are_shut_out() else named.name


async def _votes_on(message: discord.Message) -> tuple[Reaction, ...]:
    """Who gave 👍 and 👎, in any skin tone. It costs a call for each that the message has, and none otherwise."""
    voters: dict[str, set[str]] = {}
    for reaction in message.reactions:
        emoji = plain_emoji(str(reaction.emoji))
        counts = {discord.ReactionType.normal: reaction.normal_count, discord.ReactionType.burst: reaction.burst_count}
        for kind, count in counts.items():
            if count and emoji in (THUMBS_UP, THUMBS_DOWN):
                people = {str(user.id) async for user in reaction.users(limit=count, type=kind) if not user.bot}
                voters.setdefault(emoji, set()).update(people)
    return tuple(Reaction(emoji, tuple(sorted(members))) for emoji, members in voters.items() if members)
