"""Which platforms to serve: those that have their tokens."""

from yoriai.adapters.config import Config, PlatformTokens
from yoriai.adapters.connector import Connector
from yoriai.adapters.setup.tokens import VARIABLES, obstacles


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
