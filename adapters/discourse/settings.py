"""The `[discourse]` section of the settings."""

from pydantic import Field

from yoriai.bot.ports.settings import PlatformSettings


class DiscourseSettings(PlatformSettings):
    """`channels` are category ids, and `moderators` are usernames or user ids."""

    url: str | None = Field(default=None, pattern=r"^https?://[^\s/?#@]+(/[^\s?#]*)?$")
    """The forum is served only when this is set."""
    username: str = Field(default="yoriai", pattern=r"^[\w.-]+$")
    poll_seconds: float = Field(default=10, gt=0, le=3600)
    requests_per_minute: int = Field(default=50, ge=10)
    """By default Discourse allows 60, which all of a forum's keys share."""
