"""The `[discord]` section of the settings."""

from yoriai.bot.ports.settings import PlatformSettings


class DiscordSettings(PlatformSettings):
    """`moderators` takes the ids of members and of roles."""

    training_permitted: bool = False
    """Discord's developer policy forbids training on message content without its permission."""
    bridges: tuple[str, ...] = ()
    """The ids of the webhooks through which people post, each under her own name."""
