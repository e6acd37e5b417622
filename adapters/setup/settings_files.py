"""Writes the settings and the `.env` file beside them."""

import json
from collections.abc import Sequence
from pathlib import Path

from dotenv import dotenv_values, set_key

from yoriai.adapters.config import ENCODING, Config
from yoriai.adapters.setup import interview_wording as words
from yoriai.bot.wording import Language


def write_settings(path: Path, config: Config, platforms: Sequence[str], replace: bool) -> None:
    forum = {key: json.dumps(getattr(config.discourse, key), ensure_ascii=False) for key in ("url", "username")}
    text = words.SETTINGS_FILE(
        config.language,
        timezone=config.timezone.key,
        data_dir=config.data_dir,
        retention_days=config.retention_days,
        sections="".join(words.SECTIONS[platform](config.language, **forum) for platform in platforms),
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w" if replace else "x", encoding="utf-8") as file:
        file.write(text)


def start_env_file(env: Path, variables: Sequence[str], language: Language) -> None:
    """With a blank for each token, so that one added by hand is private too. An existing file stays as it is."""
    if not env.exists():
        env.touch(mode=0o600)
        env.write_text(words.ENV_HEADING(language) + "".join(f"{name}=\n" for name in variables), encoding="utf-8")


def stored_token(env: Path, variable: str) -> str:
    return dotenv_values(env, encoding=ENCODING).get(variable) or ""


def store_token(env: Path, variable: str, token: str) -> None:
    """The file's other lines stay as they are."""
    env.chmod(0o600)
    set_key(env.resolve(), variable, token, quote_mode="never")
