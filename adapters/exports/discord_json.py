"""DiscordChatExporter's JSON: one channel or thread a file."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from yoriai.adapters.discord.shown import as_shown, with_title
from yoriai.adapters.exports.parts import ChannelPart, Options, Skip, expecting
from yoriai.adapters.exports.times import with_zone
from yoriai.bot.domain.emojis import plain_emoji
from yoriai.bot.domain.messages import Message, Origin, Place, Reaction, Workspace, bridged_author, merged_reactions

# The exporter writes a type's number where it has no name for it.
_REPLY = {"Reply", "19"}
_WRITTEN_BY_PEOPLE = {"Default", "0", *_REPLY}
_PRIVATE_THREAD = {"GuildPrivateThread", "12"}
_THREAD = {"GuildPublicThread", "11", "GuildNewsThread", "10", *_PRIVATE_THREAD}
_DIRECT = {"DirectTextChat", "1", "DirectGroupTextChat", "3"}
_NO_GUILD = "0"


def read_discord_json(export: Mapping[str, Any], source: str, options: Options) -> list[ChannelPart]:
    with expecting("a DiscordChatExporter file", source):
        channel, workspace = export["channel"], Workspace(Origin.DISCORD, str(export["guild"]["id"]))
        kind, own_id, own_name = str(channel.get("type")), str(channel["id"]), str(channel["name"])
        raws = list(export["messages"])
        # A thread's "category" is the channel that holds it.
        in_thread = kind in _THREAD and bool(channel.get("categoryId"))
        place = Place(workspace, str(channel["categoryId"]), own_id) if in_thread else Place(workspace, own_id)
    private = kind in _PRIVATE_THREAD | _DIRECT or workspace.id == _NO_GUILD

    for number, raw in enumerate(raws, start=1):
        with expecting("a Discord message", f"{source}, message {number}"):
            _add_names(raw, options)

    def messages() -> Iterator[Message]:
        for number, raw in enumerate(raws, start=1):
            with expecting("a Discord message", f"{source}, message {number}"):
                if not (
                    message := _message(raw, place, {int(own_id): own_name} if own_id.isdecimal() else {}, options)
                ):
                    continue
                options.blank_discord[not message.text.strip()] += 1
            # Only a forum post's first message lies in the thread whose id it has.
            text = with_title(own_name, message.text) if message.id == place.thread else message.text
            if text.strip():
                yield replace(message, text=text, private=kind in _PRIVATE_THREAD)
            else:
                options.skipped[Skip.NO_TEXT] += 1

    part = ChannelPart(
        name=str(channel.get("category") or own_name) if in_thread else own_name,
        load=messages,
        key=(Origin.DISCORD, place.channel),
        aliases=(own_id,) if private else (own_id, place.channel),
        private=private,
        thread=own_name if in_thread else None,
    )
    return [part]


def _message(raw: Mapping[str, Any], place: Place, channels: Mapping[int, str], options: Options) -> Message | None:
    kind, author, content = str(raw.get("type", "Default")), raw["author"], raw["content"] or ""
    member, name = str(author["id"]), _name(author)
    if kind not in _WRITTEN_BY_PEOPLE:
        options.skipped[Skip.NOTICE] += 1
        return None
    if member in options.bridges:
        # The exporter gives all of a webhook's messages one nickname.
        member, name = bridged_author(member, author["name"]), author["name"]
    elif author.get("isBot"):
        options.skip_bot(member, author["name"])
        return None
    # `mentions` also holds whoever a reply notifies.
    mentioned = [user for user in raw.get("mentions") or () if kind not in _REPLY or _is_named(user, content)]
    names = {"member": {int(user["id"]): _name(user) for user in mentioned}, "channel": channels, "role": {}}
    text = as_shown(content, lambda what, its_id: names[what].get(its_id), options.timezone)
    identifier, edited = str(raw["id"]), raw.get("timestampEdited")
    # A forward has a reference too. A thread shares its id with the message that it grew from.
    parent = ((raw.get("reference") or {}).get("messageId") if kind in _REPLY else None) or place.thread
    guild = "@me" if place.workspace.id == _NO_GUILD else place.workspace.id
    return Message(
        place=place,
        id=identifier,
        author=member,
        author_name=name,
        text=text,
        time=with_zone(datetime.fromisoformat(raw["timestamp"]), options.timezone),
        edited=with_zone(datetime.fromisoformat(edited), options.timezone) if edited else None,
        reply_to=str(parent) if parent and str(parent) != identifier else None,
        mentions=_people(mentioned),
        reactions=_reactions(raw.get("reactions") or []),
        url=f"https://discord.com/channels/{guild}/{place.thread or place.channel}/{identifier}",
    )


def _name(user: Mapping[str, Any]) -> str:
    return str(user.get("nickname") or user["name"])


def _is_named(user: Mapping[str, Any], content: str) -> bool:
    return any(each in content for each in (f"{user['id']}>", f"@{_name(user)}", f"@{user['name']}"))


def _add_names(raw: Mapping[str, Any], options: Options) -> None:
    reactors = (user for reaction in raw.get("reactions") or () for user in reaction.get("users") or ())
    for user in (raw["author"], *(raw.get("mentions") or ()), *reactors):
        if not user.get("isBot"):
            options.add_names(user["id"], user.get("name"), user.get("nickname"))


def _people(users: list[Mapping[str, Any]]) -> tuple[str, ...]:
    return tuple(str(user["id"]) for user in users if not user.get("isBot"))


def _reactions(raws: list[Mapping[str, Any]]) -> tuple[Reaction, ...]:
    reactions = []
    for raw in raws:
        users = raw.get("users") or []
        unnamed = max(int(raw.get("count") or 0) - len(users), 0)
        reactions.append(Reaction(plain_emoji(raw["emoji"]["name"] or ""), _people(users), unnamed))
    return merged_reactions(reactions)
