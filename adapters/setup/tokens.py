"""What can be told about the tokens without sending them anywhere."""

import os
import re
import stat
from collections.abc import Callable
from pathlib import Path

from dotenv import dotenv_values

from yoriai.adapters.config import ENCODING, Config, PlatformTokens
from yoriai.adapters.connector import Finding
from yoriai.adapters.discord.invitation import application_id_of
from yoriai.adapters.setup import wording as words
from yoriai.bot.wording import Phrase

VARIABLES = {
    "Discord": ("DISCORD_TOKEN",),
    "Slack": ("SLACK_APP_TOKEN", "SLACK_BOT_TOKEN"),
    "Discourse": ("DISCOURSE_API_KEY",),
}
"""By platform, in the order in which it hands them out."""

_SHAPES: dict[str, Callable[[str], object]] = {
    "DISCORD_TOKEN": application_id_of,
    "SLACK_BOT_TOKEN": re.compile(r"xoxb-(?!.*xoxb-)[\w-]+", re.ASCII).fullmatch,
    "SLACK_APP_TOKEN": re.compile(r"xapp-(?!.*xapp-)[\w-]+", re.ASCII).fullmatch,
    "DISCOURSE_API_KEY": re.compile(r"[0-9a-f]{64}").fullmatch,
}


def variable_for(token: str) -> str | None:
    """The variable that takes tokens of this shape."""
    return next((variable for variable, fits in _SHAPES.items() if fits(token)), None)


def wanted_platforms(config: Config, tokens: PlatformTokens) -> list[str]:
    """Those that the operator has begun to set up."""
    return [
        platform
        for platform, variables in VARIABLES.items()
        if any(map(tokens.value, variables))
        or config.section(platform).channels
        or (platform == "Discourse" and config.discourse.url)
    ]


def obstacles(platform: str, config: Config, tokens: PlatformTokens, env: Path = Path(".env")) -> list[Finding]:
    """Why no login is tried. A token of an unknown shape is left to the platform, but another's is never sent to it."""
    findings = []
    for variable in VARIABLES[platform]:
        token, values = tokens.value(variable), {"platform": platform, "name": variable, "env": str(env)}
        source = words.TOKEN_SOURCES[variable]
        fix = Phrase(words.SET_TOKEN.ja + source.ja, words.SET_TOKEN.en + source.en)
        if not token:
            findings.append(Finding(words.TOKEN_MISSING, fix, values))
        elif not re.fullmatch(r"[!-~]+", token):
            findings.append(Finding(words.TOKEN_GARBLED, fix, values))
        elif (other := variable_for(token)) and other != variable:
            findings.append(Finding(words.TOKEN_MISPLACED, fix, values | {"other": other}))
    if platform == "Discourse" and not config.discourse.url:
        findings.append(Finding(words.NO_FORUM_URL, words.SET_FORUM_URL))
    return findings


def no_tokens(env: Path) -> Finding:
    return Finding(words.NO_TOKENS, words.ENTER_TOKENS, {"env": str(env)})


def env_file_problems(env: Path, tokens: PlatformTokens) -> list[Finding]:
    if not env.is_file():
        return []
    written = dotenv_values(env, encoding=ENCODING)
    stored = {variable: token.strip() for variable in _SHAPES if (token := written.get(variable))}
    findings = [
        Finding(words.TOKEN_SHADOWED, words.UNSET_TOKEN, {"name": variable, "env": str(env)})
        for variable, token in stored.items()
        if token != tokens.value(variable)
    ]
    # A group that may read it is a choice, as with a service's own group. Windows has no such bits.
    if stored and os.name == "posix" and env.stat().st_mode & stat.S_IROTH:
        findings.append(Finding(words.ENV_EXPOSED, words.HIDE_ENV, {"env": str(env)}))
    return findings
