"""The discord.py client that Yoriai runs when it has no host."""

import logging
import sys

import discord
from discord.ext import commands

from yoriai.adapters.discord.errors import OUTAGES
from yoriai.adapters.discord.wiring import INTENTS
from yoriai.bot.ports.health import log_failure

_LOGINS_IN_RESERVE = 20
_LOST_CONNECTION = (*OUTAGES, discord.ConnectionClosed, discord.GatewayNotFound)


class TooManyLoginsError(Exception):
    pass


def _as_a_warning(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for each lost connection, although it goes on to mend it."""
    if record.exc_info and isinstance(error := record.exc_info[1], _LOST_CONNECTION):
        record.msg, record.exc_info = f"Lost Discord ({type(error).__name__}). {record.msg}", None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True


class Client(commands.Bot):
    def __init__(self) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        # At lower levels discord.py logs every message's text.
        logging.getLogger("discord").setLevel(logging.WARNING)
        logging.getLogger("discord.client").addFilter(_as_a_warning)
        super().__init__(command_prefix=(), help_command=None, intents=INTENTS, max_messages=None)

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands to look for."""

    async def on_error(self, event: str, /, *args: object, **kwargs: object) -> None:
        if isinstance(error := sys.exception(), Exception):
            log_failure(f"Discord's {event}", error)

    async def login(self, token: str) -> None:
        if not token.strip().isprintable():
            raise discord.LoginFailure
        await super().login(token)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        # discord.py allows this hook only a minute, so a longer pause is left to the connector.
        if not initial and await self.seconds_until_login():
            raise TooManyLoginsError
        await super().before_identify_hook(shard_id, initial=initial)

    async def seconds_until_login(self) -> float:
        """Discord resets the token of a bot that exceeds its daily logins, and its count outlives any crash.

        Once half are used, the rest are spread over what is left of the day.
        """
        _, _, limit = await self.http.get_bot_gateway()
        if limit["remaining"] > limit["total"] // 2:
            return 0
        return limit["reset_after"] / 1000 / max(limit["remaining"] - _LOGINS_IN_RESERVE, 1)
