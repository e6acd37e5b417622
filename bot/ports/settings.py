"""The settings that do not depend on a platform."""

from pathlib import Path
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field

from yoriai.bot.wording import Language
from yoriai.classifier.models import DEFAULT_MODEL


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    data_dir: Path = Path("data")
    model: str = DEFAULT_MODEL
    language: Language = Language.JA
    timezone: ZoneInfo = ZoneInfo("Asia/Tokyo")
    retention_days: int = Field(default=90, ge=1, le=36_500)
    learning: bool = True


class PlatformSettings(BaseModel):
    """What every platform's section has. Ids may be written as numbers."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    channels: tuple[str, ...] = ()
    moderators: tuple[str, ...] = ()
