"""Which platforms to serve: those that have a token."""

from yoriai.adapters.config import Config, Tokens
from yoriai.adapters.connector import Connector


def configured_connectors(config: Config, tokens: Tokens) -> dict[str, Connector]:
    """By platform name. A platform's library is imported only if it is used."""
    connectors: dict[str, Connector] = {}
    if tokens.discord_token:
        from yoriai.adapters.discord.connector import DiscordConnector

        connectors["Discord"] = DiscordConnector(config.discord, tokens.discord_token.get_secret_value())
    if tokens.slack_bot_token and tokens.slack_app_token:
        from yoriai.adapters.slack.connector import SlackConnector

        secrets = tokens.slack_bot_token.get_secret_value(), tokens.slack_app_token.get_secret_value()
        connectors["Slack"] = SlackConnector(config.slack, *secrets)
    if config.discourse.url and tokens.discourse_api_key:
        from yoriai.adapters.discourse.connector import DiscourseConnector

        connectors["Discourse"] = DiscourseConnector(config.discourse, tokens.discourse_api_key.get_secret_value())
    return connectors
