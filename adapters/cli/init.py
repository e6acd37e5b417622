"""`yoriai init`."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from yoriai.adapters.cli.run import DEFAULT_CONFIG, ConfigPath
from yoriai.bot.wording import Language


class PlatformChoice(StrEnum):
    DISCORD = "discord"
    SLACK = "slack"
    DISCOURSE = "discourse"


def init(
    config: ConfigPath = DEFAULT_CONFIG,
    platform: Annotated[
        list[PlatformChoice] | None, typer.Option(metavar="NAME", help="discord, slack or discourse. May be repeated.")
    ] = None,
    language: Annotated[Language | None, typer.Option(help="Of these questions, and of the bot's posts.")] = None,
    timezone: Annotated[str | None, typer.Option(metavar="ZONE", help="Such as Asia/Tokyo.")] = None,
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help="A Discourse forum's address.")] = None,
    username: Annotated[str | None, typer.Option(metavar="NAME", help="The bot's account on that forum.")] = None,
    no_input: Annotated[bool, typer.Option("--no-input", help="Ask nothing. Needs --platform.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace existing settings. Tokens and data stay.")] = False,
) -> None:
    """Write the settings and store the tokens, after a few questions. Run it again to change a token."""
    from yoriai.adapters.cli.interview import Answers, Interview

    platforms = [each.title() for each in dict.fromkeys(platform or ())]
    asks = not no_input and (sys.stdin.isatty() or not platforms)
    Interview(config, asks).conduct(Answers(platforms, language, timezone, url, username), replace=force)
