"""Declares the bot's commands to discord.py's tree and to Discord."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from yoriai.bot.ports.commands import MESSAGE_ACTIONS, SUBCOMMANDS, SUMMARY, Command, MessageAction, Option, OptionKind
from yoriai.bot.wording import Phrase

Handler = Callable[[discord.Interaction, str], Awaitable[None]]
"""Takes an interaction and its action."""

_DESCRIPTION = Phrase("話し合いの整理を手伝います", "See where a discussion stands")
_SERVERS_ONLY = {"contexts": [0], "integration_types": [0]}
_DESTINATIONS = (discord.ChannelType.text, discord.ChannelType.news, discord.ChannelType.forum)
_OPTION_TYPES: dict[OptionKind, dict[str, Any]] = {
    OptionKind.TEXT: {"type": discord.AppCommandOptionType.string.value},
    OptionKind.MESSAGE: {"type": discord.AppCommandOptionType.string.value},
    OptionKind.MEMBER: {"type": discord.AppCommandOptionType.user.value},
    OptionKind.CHANNEL: {
        "type": discord.AppCommandOptionType.channel.value,
        "channel_types": [kind.value for kind in _DESTINATIONS],
    },
}


class _Declared:
    """Gives its own declaration, so that a host bot's `tree.sync()` keeps both languages whatever its translator."""

    extras: dict[Any, Any]

    def to_dict(self, tree: object) -> dict[str, Any]:
        return dict(self.extras["declaration"])

    async def get_translated_payload(self, tree: object, translator: object) -> dict[str, Any]:
        return self.to_dict(tree)


class _Slash(_Declared, app_commands.Command[Any, ..., None]):
    pass


class _Group(_Declared, app_commands.Group):
    pass


class _Menu(_Declared, app_commands.ContextMenu):
    pass


TreeCommand = _Slash | _Group | _Menu


def build_commands(handle: Handler) -> list[TreeCommand]:
    subcommands = [{"type": 1, **_declare(command)} for command in SUBCOMMANDS]
    declaration = {"type": 1, **_described("yoriai", _DESCRIPTION), "options": subcommands, **_SERVERS_ONLY}
    group = _Group(name="yoriai", description=_DESCRIPTION.en, extras={"declaration": declaration})
    for command in SUBCOMMANDS:
        group.add_command(_slash(command, handle))
    return [group, _slash(SUMMARY, handle), *(_menu(action, handle) for action in MESSAGE_ACTIONS)]


def type_of(command: TreeCommand) -> discord.AppCommandType:
    return command.type if isinstance(command, _Menu) else discord.AppCommandType.chat_input


async def register(client: discord.Client, commands: list[TreeCommand]) -> None:
    """One at a time, because `tree.sync()` would delete any other command that the application has."""
    assert client.application_id
    for command in commands:
        await client.http.upsert_global_command(client.application_id, command.extras["declaration"])


def _slash(command: Command, handle: Handler) -> _Slash:
    async def run(interaction: discord.Interaction) -> None:
        await handle(interaction, command.name)

    declaration = {"type": 1, **_declare(command), **_SERVERS_ONLY}
    return _Slash(
        name=command.name, description=command.description.en, callback=run, extras={"declaration": declaration}
    )


def _menu(action: MessageAction, handle: Handler) -> _Menu:
    async def run(interaction: discord.Interaction, message: discord.Message) -> None:
        await handle(interaction, action.action)

    declaration = {"type": 3, "name": action.name.en, "name_localizations": {"ja": action.name.ja}, **_SERVERS_ONLY}
    return _Menu(name=action.name.en, callback=run, extras={"declaration": declaration})


def _declare(command: Command) -> dict[str, Any]:
    return {**_described(command.name, command.description), "options": list(map(_declare_option, command.options))}


def _declare_option(option: Option) -> dict[str, Any]:
    return _described(option.name, option.description) | _OPTION_TYPES[option.kind]


def _described(name: str, description: Phrase) -> dict[str, Any]:
    return {"name": name, "description": description.en, "description_localizations": {"ja": description.ja}}
