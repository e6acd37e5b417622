"""The settings file, and the tokens that come from the environment."""

import os
import tomllib
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, IPvAnyAddress, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from yoriai.adapters.connector import Finding, SetupError
from yoriai.adapters.discord.settings import DiscordSettings
from yoriai.adapters.discourse.settings import DiscourseSettings
from yoriai.adapters.setup import wording as words
from yoriai.adapters.setup.mistakes import mistakes_in, unreadable
from yoriai.adapters.slack.settings import SlackSettings
from yoriai.bot.ports.settings import PlatformSettings, Settings
from yoriai.bot.wording import Language
from yoriai.classifier.models import MODEL_NAMES

ENCODING = "utf-8-sig"
"""Notepad may start a file with a byte order mark."""


class MonitoringSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    port: int | None = Field(default=None, ge=1, le=65_535, strict=True)
    """Nothing listens unless this is set."""
    host: IPvAnyAddress = IPv4Address("127.0.0.1")

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}" if self.host.version == 4 else f"http://[{self.host}]:{self.port}"


class Config(Settings):
    discord: DiscordSettings = DiscordSettings()
    slack: SlackSettings = SlackSettings()
    discourse: DiscourseSettings = DiscourseSettings()
    monitoring: MonitoringSettings = MonitoringSettings()

    def section(self, platform: str) -> PlatformSettings:
        section: PlatformSettings = getattr(self, platform.lower())
        return section


class PlatformTokens(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, env_file_encoding=ENCODING)

    discord_token: SecretStr | None = None
    slack_bot_token: SecretStr | None = None
    slack_app_token: SecretStr | None = None
    discourse_api_key: SecretStr | None = None

    def value(self, variable: str) -> str:
        """Empty if it is not set."""
        secret: SecretStr | None = getattr(self, variable.lower())
        return secret.get_secret_value().strip() if secret else ""


def load_config(path: Path, language: Language | None = None) -> Config:
    """Folders in it are relative to the file, so it means the same wherever Yoriai is started.

    A mistake is explained in `language`, or else in the file's own, or in both where that cannot be read.
    """
    languages = [language] if language else list(Language)
    try:
        written = tomllib.loads(path.read_text(encoding=ENCODING))
    except FileNotFoundError:
        raise _error([Finding(words.NO_SETTINGS, words.RUN_INIT, {"path": str(path)})], languages) from None
    except (OSError, UnicodeDecodeError) as error:
        raise _error([unreadable(path, error)], languages) from None
    except tomllib.TOMLDecodeError as error:
        finding = Finding(words.NOT_TOML, words.MEND_TOML, {"path": str(path), "cause": str(error)})
        raise _error([finding], languages) from None
    try:
        config = Config.model_validate(written)
    except ValidationError as error:
        its_own = [each for each in languages if each == written.get("language")]
        raise _error(mistakes_in(path, error, Config), its_own or languages) from None
    model = config.model if config.model in MODEL_NAMES else str(_beside(path, config.model))
    return config.model_copy(update={"data_dir": _beside(path, config.data_dir), "model": model})


def env_file(config_path: Path) -> Path:
    return config_path.parent / ".env"


def load_tokens(config_path: Path, language: Language = Language.EN) -> PlatformTokens:
    """From the environment, or else from a `.env` file beside the settings."""
    try:
        return PlatformTokens(_env_file=env_file(config_path))
    except (OSError, UnicodeDecodeError) as error:
        raise _error([unreadable(env_file(config_path), error)], [language]) from None


def _beside(config_path: Path, folder: str | Path) -> Path:
    return config_path.parent / os.path.expanduser(folder)  # noqa: PTH111 - pathlib's raises on "~data".


def _error(findings: Sequence[Finding], languages: Iterable[Language]) -> SetupError:
    return SetupError("\n".join(finding(language) for language in languages for finding in findings))
