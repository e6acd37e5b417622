"""DiscordChatExporter's JSON: one channel or thread a file."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from yoriai.adapters.exports.parts import Options, Part, expecting
from yoriai.adapters.exports.times import with_zone
from yoriai.bot.domain.emojis import plain_emoji
from yoriai.bot.domain.messages import Message, Origin, Place, Reaction, Workspace, merged_reactions

# The exporter writes a type's number where it has no name for it.
_REPLY = {"Reply", "19"}
_WRITTEN_BY_PEOPLE = {"Default", "0", *_REPLY}
_PRIVATE_THREAD = {"GuildPrivateThread", "12"}
_THREAD = {"GuildPublicThread", "11", "GuildNewsThread", "10", *_PRIVATE_THREAD}
_DIRECT = {"DirectTextChat", "1", "DirectGroupTextChat", "3"}
_NO_GUILD = "0"


def read_discord_json(export: Mapping[str, Any], source: str, options: Options) -> list[Part]:
    with expecting("a DiscordChatExporter file", source):
        channel, workspace = export["channel"], Workspace(Origin.DISCORD, str(export["guild"]["id"]))
        kind, own_id, own_name = str(channel.get("type")), str(channel["id"]), str(channel["name"])
        raws = list(export["messages"])
        # A thread's "category" is the channel that holds it.
        in_thread = kind in _THREAD and bool(channel.get("categoryId"))
        place = Place(workspace, str(channel["categoryId"]), own_id) if in_thread else Place(workspace, own_id)
    private = kind in _PRIVATE_THREAD | _DIRECT or workspace.id == _NO_GUILD

    def messages() -> Iterator[Message]:
        for number, raw in enumerate(raws, start=1):
            with expecting("a Discord message", f"{source}, message {number}"):
                if message := _message(raw, place, options):
                    yield message

    part = Part(
        name=str(channel.get("category") or own_name) if in_thread else own_name,
        load=messages,
        key=(Origin.DISCORD, place.channel),
        aliases=(own_id,) if private else (own_id, place.channel),
        private=private,
        thread=own_name if in_thread else None,
    )
    return [part]


def _message(raw: Mapping[str, Any], place: Place, options: Options) -> Message | None:
    kind, author, text = str(raw.get("type", "Default")), raw["author"], raw["content"] or ""
    if kind not in _WRITTEN_BY_PEOPLE or author.get("isBot") or not text.strip():
        return None
    identifier, edited = str(raw["id"]), raw.get("timestampEdited")
    # A forward has a reference too. A thread shares its id with the message that it grew from.
    parent = ((raw.get("reference") or {}).get("messageId") if kind in _REPLY else None) or place.thread
    guild = "@me" if place.workspace.id == _NO_GUILD else place.workspace.id
    return Message(
        place=place,
        id=identifier,
        author=str(author["id"]),
        author_name=str(author.get("nickname") or author["name"]),
        text=text,
        time=with_zone(datetime.fromisoformat(raw["timestamp"]), options.timezone),
        edited=with_zone(datetime.fromisoformat(edited), options.timezone) if edited else None,
        reply_to=str(parent) if parent and str(parent) != identifier else None,
        mentions=_people(raw.get("mentions") or []),
        reactions=_reactions(raw.get("reactions") or []),
        url=f"https://discord.com/channels/{guild}/{place.thread or place.channel}/{identifier}",
    )


def _people(users: list[Mapping[str, Any]]) -> tuple[str, ...]:
    return tuple(str(user["id"]) for user in users if not user.get("isBot"))


def _reactions(raws: list[Mapping[str, Any]]) -> tuple[Reaction, ...]:
    reactions = []
    for raw in raws:
        users = raw.get("users") or []
        unnamed = max(int(raw.get("count") or 0) - len(users), 0)
        reactions.append(Reaction(plain_emoji(raw["emoji"]["name"] or ""), _people(users), unnamed))
    return merged_reactions(reactions)
