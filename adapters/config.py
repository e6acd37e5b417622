"""The settings file, and the tokens that come from the environment."""

import tomllib
from pathlib import Path

from pydantic import SecretStr, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, SettingsConfigDict

from yoriai.adapters.discord.settings import DiscordSettings
from yoriai.adapters.discourse.settings import DiscourseSettings
from yoriai.adapters.slack.settings import SlackSettings
from yoriai.bot.settings import Settings
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.model_names import MODEL_NAMES


class Config(Settings):
    discord: DiscordSettings = DiscordSettings()
    slack: SlackSettings = SlackSettings()
    discourse: DiscourseSettings = DiscourseSettings()


class Tokens(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, str_strip_whitespace=True)

    discord_token: SecretStr | None = None
    slack_bot_token: SecretStr | None = None
    slack_app_token: SecretStr | None = None
    discourse_api_key: SecretStr | None = None


def load_config(path: Path) -> Config:
    """Folders in it are relative to the file, so it means the same wherever Yoriai is started."""
    try:
        config = Config.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except FileNotFoundError:
        raise YoriaiError(f"{path}: no such file. `yoriai init` writes one, and --config names another.") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise YoriaiError(f"{path}: not valid TOML in UTF-8: {error}.") from None
    except ValidationError as error:
        problems = [_problem(each) for each in error.errors()]
        raise YoriaiError(f"{path}: {'; '.join(problems)}.") from None
    model = config.model if config.model in MODEL_NAMES else str(path.parent / Path(config.model).expanduser())
    return config.model_copy(update={"data_dir": path.parent / config.data_dir.expanduser(), "model": model})


def load_tokens(config_path: Path) -> Tokens:
    """From the environment, or else from a `.env` file beside the settings."""
    return Tokens(_env_file=config_path.parent / ".env")


def _problem(error: ErrorDetails) -> str:
    """It names the key and never its value, which may be a token put in the wrong place."""
    cause = "unknown setting" if error["type"] == "extra_forbidden" else error["msg"]
    return f"{'.'.join(map(str, error['loc']))}: {cause}"
