"""Turns commands, presses and filled-in forms into requests, and shows the answers privately."""

import logging
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import discord
from discord.utils import MISSING

from yoriai.adapters.discord import wording
from yoriai.adapters.discord.access import acting
from yoriai.adapters.discord.custom_ids import is_ours, parse_custom_id
from yoriai.adapters.discord.directory import place_of, workspace_of
from yoriai.adapters.discord.errors import ALREADY_ACKNOWLEDGED, ignoring, platform_errors
from yoriai.adapters.discord.platform import DiscordPlatform
from yoriai.adapters.discord.rendering import draw, files_of, modal_of
from yoriai.adapters.discord.whispers import OPEN_NOTE
from yoriai.bot.domain.messages import MessageRef, Place
from yoriai.bot.domain.views import Form, View
from yoriai.bot.ports.commands import COMMANDS, OptionKind
from yoriai.bot.ports.platform import PlatformError
from yoriai.bot.ports.requests import Request, opens_form, to_the_millisecond
from yoriai.bot.wording import Language

if TYPE_CHECKING:
    from yoriai.bot.app import Bot

logger = logging.getLogger(__name__)

_MESSAGE_LINK = re.compile(r"https://(?:\w+\.)?discord(?:app)?\.com/channels/(\d{1,20})/(\d{1,20})/(\d{1,20})")
_WRITTEN_AS = {OptionKind.CHANNEL: "<#{}>", OptionKind.MEMBER: "<@{}>"}


class Interactions:
    def __init__(self, bot: "Bot", platform: DiscordPlatform) -> None:
        self._bot = bot
        self._platform = platform

    async def on_command(self, interaction: discord.Interaction, action: str) -> None:
        await self._serve(interaction, action, None)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Commands come through the tree instead, and a host bot's buttons are left to it."""
        if interaction.custom_id and is_ours(interaction.custom_id):
            await self._serve(interaction, *parse_custom_id(interaction.custom_id))

    async def _serve(self, interaction: discord.Interaction, action: str, carried: Place | None) -> None:
        channel = interaction.channel
        place = place_of(channel) if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else carried
        if place is None:
            return
        private = interaction.message is not None and (interaction.message.flags.ephemeral or carried is not None)
        # A modal must be the first response, and cannot answer another modal.
        deferred = not opens_form(action) or interaction.type is discord.InteractionType.modal_submit
        try:
            with platform_errors(), acting(interaction.user, place):
                if deferred:
                    # discord.py sends it again after a 500, which may have taken effect.
                    with ignoring(ALREADY_ACKNOWLEDGED):
                        await interaction.response.defer(ephemeral=True, thinking=not private)
                answer = await self._answer(interaction, action, place)
                if isinstance(answer, Form):
                    await interaction.response.send_modal(modal_of(answer, carried))
                else:
                    await _show(interaction, answer, carried, private=private, deferred=deferred)
        except PlatformError as error:
            logger.warning("Could not answer an interaction: %s", error)

    async def _answer(self, interaction: discord.Interaction, action: str, place: Place) -> View | Form:
        data: Mapping[str, Any] = interaction.data or {}
        member = str(interaction.user.id)
        language = Language.JA if interaction.locale is discord.Locale.japanese else Language.EN
        if action.startswith(OPEN_NOTE) and interaction.message:
            return await self._platform.whispers.open(interaction.message, action, member, language)
        message = MessageRef(place, data["target_id"]) if "target_id" in data else None
        arguments = {}
        for name, kind, value in _options(data, action):
            if kind is not OptionKind.MESSAGE:
                arguments[name] = _WRITTEN_AS.get(kind, "{}").format(value)
            elif (message := await self._linked(value, place)) is None:
                # Going on without it would act on the whole thread instead.
                return View(lead=wording.BAD_LINK(language))
        sent = to_the_millisecond(interaction.created_at)
        return await self._bot.handle(
            Request(place, member, action, arguments, _answers(data), message, language, sent=sent)
        )

    async def _linked(self, text: str, place: Place) -> MessageRef | None:
        link = _MESSAGE_LINK.search(text)
        if link is None or workspace_of(int(link[1])) != place.workspace:
            return None
        try:
            with platform_errors():
                channel = await self._platform.directory.find(place.workspace, int(link[2]))
        except PlatformError:
            return None
        return MessageRef(place_of(channel), link[3])


async def _show(
    interaction: discord.Interaction, view: View, carried: Place | None, *, private: bool, deferred: bool
) -> None:
    drawing, files = draw(view, carried), files_of(view)
    replaces = private and view.replaces
    if not deferred:
        if replaces:
            await interaction.response.edit_message(**drawing)
        else:
            await interaction.response.send_message(ephemeral=True, **drawing)
    elif replaces or not private:
        await interaction.edit_original_response(attachments=files or MISSING, **drawing)
    else:
        await interaction.followup.send(ephemeral=True, files=files or MISSING, **drawing)


def _options(data: Mapping[str, Any], action: str) -> list[tuple[str, OptionKind, str]]:
    given = data.get("options", [])
    if given and given[0]["type"] == discord.AppCommandOptionType.subcommand.value:
        given = given[0].get("options", [])
    values = {option["name"]: str(option["value"]).strip() for option in given}
    declared = COMMANDS[action].options if values else ()
    return [(option.name, option.kind, values[option.name]) for option in declared if values.get(option.name)]


def _answers(data: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    fields = [label["component"] for label in data.get("components", [])]
    return {
        field["custom_id"]: (field["value"],) if field.get("value") else tuple(field.get("values", ()))
        for field in fields
    }
