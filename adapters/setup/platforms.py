"""Connects to the platforms that have their tokens, and asks each whether the bot is set up there."""

import asyncio
from pathlib import Path

from yoriai.adapters.config import Config, PlatformTokens
from yoriai.adapters.connector import Connector, Finding
from yoriai.adapters.setup import wording as words
from yoriai.adapters.setup.data_folder import enabled_channels
from yoriai.adapters.setup.tokens import VARIABLES, obstacles, wanted_platforms
from yoriai.bot.wording import Language, Phrase

PATIENCE_SECONDS = 60
SECONDS_PER_CHANNEL = 5


def configured_connectors(config: Config, tokens: PlatformTokens) -> dict[str, Connector]:
    """By platform name. A platform's library is imported only if it is used."""
    ready = {platform for platform in VARIABLES if not obstacles(platform, config, tokens)}
    connectors: dict[str, Connector] = {}
    if "Discord" in ready:
        from yoriai.adapters.discord.connector import DiscordConnector

        connectors["Discord"] = DiscordConnector(config.discord, tokens.value("DISCORD_TOKEN"))
    if "Slack" in ready:
        from yoriai.adapters.slack.connector import SlackConnector

        secrets = tokens.value("SLACK_BOT_TOKEN"), tokens.value("SLACK_APP_TOKEN")
        connectors["Slack"] = SlackConnector(config.slack, *secrets)
    if "Discourse" in ready:
        from yoriai.adapters.discourse.connector import DiscourseConnector

        connectors["Discourse"] = DiscourseConnector(config.discourse, tokens.value("DISCOURSE_API_KEY"))
    return connectors


async def check_platforms(config: Config, tokens: PlatformTokens, env: Path) -> dict[str, list[Finding]]:
    config = with_enabled_channels(config)
    connectors = configured_connectors(config, tokens)

    async def check(platform: str) -> list[Finding]:
        return obstacles(platform, config, tokens, env) or await _ask(platform, connectors[platform], config)

    platforms = wanted_platforms(config, tokens)
    return dict(zip(platforms, await asyncio.gather(*map(check, platforms)), strict=True))


def with_enabled_channels(config: Config) -> Config:
    """As if the settings also listed the channels that were enabled in the chat."""
    sections = {}
    for platform, enabled in enabled_channels(config.data_dir).items():
        if platform in Config.model_fields:
            section = config.section(platform)
            channels = tuple(dict.fromkeys([*section.channels, *enabled]))
            sections[platform] = section.model_copy(update={"channels": channels})
    return config.model_copy(update=sections)


def first_channel_hint(platform: str, config: Config) -> Finding:
    how = words.ENABLE[platform]
    hint = Phrase(words.NO_CHANNEL_YET(Language.JA, enable=how.ja), words.NO_CHANNEL_YET(Language.EN, enable=how.en))
    return Finding(hint, values={"username": config.discourse.username})


async def _ask(platform: str, connector: Connector, config: Config) -> list[Finding]:
    channels = config.section(platform).channels
    try:
        async with asyncio.timeout(PATIENCE_SECONDS + SECONDS_PER_CHANNEL * len(channels)):
            findings = await connector.check()
    except Exception as error:  # A proxy or a captive portal can answer anything. Its message could hold a token.
        return [Finding(words.CHECK_FAILED, words.CHECK_NETWORK, {"platform": platform, "cause": type(error).__name__})]
    if channels or any(finding.fix for finding in findings):
        return findings
    return [*findings, first_channel_hint(platform, config)]
