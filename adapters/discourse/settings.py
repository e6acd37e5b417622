"""The `[discourse]` section of the settings."""

from pydantic import Field

from yoriai.bot.settings import PlatformSettings


class DiscourseSettings(PlatformSettings):
    """`channels` are category ids, and `moderators` are usernames."""

    url: str | None = Field(default=None, pattern=r"^https?://[^\s/?#@]+(/[^\s?#]*)?$")
    """The forum is served only when this is set."""
    username: str = Field(default="yoriai", pattern=r"^[\w.-]+$")
    poll_seconds: float = Field(default=10, gt=0, le=3600)
