"""Discord, through discord.py. An existing bot loads this package as an extension."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from discord.ext import commands


async def setup(host: "commands.Bot") -> None:
    # Imported late, so that reading the settings does not load discord.py.
    from yoriai.adapters.discord.extension import Extension

    await host.add_cog(Extension(host))
