"""The Slack app's manifest, made from the commands that the bot declares."""

import json
import re
from typing import Any

from yoriai.bot.domain.messages import Origin
from yoriai.bot.ports.commands import MESSAGE_ACTIONS, SUMMARY
from yoriai.bot.ports.platform import Traits
from yoriai.bot.wording import Language, Phrase

TRAITS = Traits(Origin.SLACK, anonymous_name=re.compile(r"deactivateduser\d*", re.IGNORECASE))
PREFIX = "yoriai:"
"""Starts the id of each shortcut, button and modal, to keep them apart from a host app's."""

SCOPES = (
    "channels:history",
    "channels:read",
    "chat:write",
    "commands",
    "groups:history",
    "groups:read",
    "im:history",
    "im:write",
    "reactions:read",
    "reactions:write",
    "users:read",
)
EVENTS = (
    "app_uninstalled",
    "channel_deleted",
    "channel_left",
    "group_deleted",
    "group_left",
    "member_joined_channel",
    "message.channels",
    "message.groups",
    "reaction_added",
    "reaction_removed",
    "tokens_revoked",
    "user_change",
)

_ABOUT = Phrase("話し合いのいまが見えるボット", "See where a discussion stands")
_COMMAND = Phrase("Yoriai の使い方と設定", "Yoriai's help and settings")
_PERIODS = Phrase("全部、新着、自分、3日、今週", "all, new, me, 24h, this week")


def manifest(language: Language) -> dict[str, Any]:
    commands = (
        (TRAITS.summary_command, SUMMARY.description, _PERIODS(language)),
        (TRAITS.command, _COMMAND, "help"),
    )
    return {
        "display_information": {"name": "Yoriai", "description": _ABOUT(language)},
        "features": {
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": True},
            "bot_user": {"display_name": "Yoriai", "always_online": True},
            "slash_commands": [
                {"command": command, "description": description(language), "usage_hint": hint, "should_escape": True}
                for command, description, hint in commands
            ],
            "shortcuts": [
                {
                    "type": "message",
                    "name": action.name(language),
                    "description": action.name(language),
                    "callback_id": PREFIX + action.action,
                }
                for action in MESSAGE_ACTIONS
            ],
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": list(EVENTS)},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }


def manifest_json(language: Language) -> str:
    """To paste at Slack's "Create New App". Slack does not translate commands, so an app has one language."""
    return json.dumps(manifest(language), ensure_ascii=False, indent=2)
