"""The `[slack]` section of the settings."""

from pydantic import Field

from yoriai.bot.ports.settings import PlatformSettings


class SlackSettings(PlatformSettings):
    api_url: str = Field(default="https://slack.com/api/", pattern=r"^https?://\S+$")
    """GovSlack has its own."""
    bridges: tuple[str, ...] = ()
    """The ids of the bots through which people post, each under her own name."""
