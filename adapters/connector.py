"""What `yoriai run` and `yoriai doctor` need of each platform's adapter."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from yoriai.bot.wording import Language, Phrase
from yoriai.classifier.errors import YoriaiError

if TYPE_CHECKING:
    from yoriai.bot.app import Bot


@dataclass(frozen=True, slots=True)
class Finding:
    """The outcome of one check. Its phrases are formatted with `values`."""

    what: Phrase
    """What works, or the cause of a failure."""
    fix: Phrase | None = None
    """None where all is well."""
    values: dict[str, str] | None = None

    def __call__(self, language: Language) -> str:
        what = self.what(language, **self.values or {})
        return f"{what}\n→ {self.fix(language, **self.values or {})}" if self.fix else what


class SetupError(YoriaiError):
    """Only the operator can mend it, so starting again cannot help."""


class LoginError(YoriaiError):
    """The platform refuses the bot, and trying again cannot help."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.what.en.format(**finding.values or {}))
        self.finding = finding


class Connector(Protocol):
    async def check(self) -> list[Finding]:
        """Checks the tokens, the app's set-up and each listed channel. Changes nothing."""
        ...

    async def serve(self, bot: "Bot") -> None:
        """Attaches the platform and reports its events until cancelled, outlasting outages. Raises `LoginError`."""
        ...
