"""The questions of `yoriai init`. The invitation link and the manifest go to standard output, and the rest to error."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import typer
from pydantic import ValidationError
from tzlocal import get_localzone_name

from yoriai.adapters.cli.run import command_line
from yoriai.adapters.config import Config, env_file, load_config, load_tokens
from yoriai.adapters.connector import Finding
from yoriai.adapters.discord.invitation import application_id_of, invitation_url
from yoriai.adapters.setup import interview_wording as words
from yoriai.adapters.setup import wording as setup
from yoriai.adapters.setup.settings_files import start_env_file, store_token, stored_token, write_settings
from yoriai.adapters.setup.tokens import VARIABLES, env_file_problems, variable_for
from yoriai.adapters.slack.manifest import manifest_json
from yoriai.bot.wording import Language, Phrase
from yoriai.classifier.errors import YoriaiError

_Choice = TypeVar("_Choice", bound=str)


@dataclass(frozen=True, slots=True)
class Answers:
    """Those that options have given."""

    platforms: list[str]
    language: Language | None
    timezone: str | None
    url: str | None
    username: str | None


class Interview:
    def __init__(self, path: Path, asks: bool) -> None:
        self._path = path
        self._env = env_file(path)
        self._asks = asks
        self._language = Language.JA

    def conduct(self, given: Answers, replace: bool) -> None:
        """The settings are written before the tokens are asked for, so that a second run takes up from there."""
        keep = self._path.exists() and not replace
        config, platforms = self._keep_settings(given) if keep else self._write_settings(given, replace)
        load_tokens(self._path, self._language)  # Names an unreadable file before anything is added to it.
        start_env_file(self._env, [name for each in platforms for name in VARIABLES[each]], self._language)
        for platform in platforms:
            self._set_up(platform, config)
        self._tell_next_steps(platforms, config)

    def _keep_settings(self, given: Answers) -> tuple[Config, list[str]]:
        if not self._asks or given.timezone or given.url or given.username:
            languages = [given.language] if given.language else Language
            raise YoriaiError("\n".join(words.SETTINGS_EXIST(each, path=self._path) for each in languages))
        config = load_config(self._path, given.language)
        self._language = given.language or config.language
        self._say(words.SETTINGS_KEPT, path=self._path)
        return config, given.platforms or self._ask_platform()

    def _write_settings(self, given: Answers, replace: bool) -> tuple[Config, list[str]]:
        if given.language:
            self._language = given.language
        elif self._asks:
            self._language = self._choose(words.ASK_LANGUAGE, list(Language), default="1")
        platforms = given.platforms or self._ask_platform()
        if given.url and "Discourse" not in platforms:
            platforms = [*platforms, "Discourse"]
        zone = self._setting("timezone", words.ASK_TIMEZONE, given.timezone, _likely_zone(self._language))
        forum = {}
        if "Discourse" in platforms:
            forum["url"] = self._setting("discourse.url", words.ASK_URL, given.url, None, _with_scheme)
            username = Config().discourse.username
            forum["username"] = self._setting("discourse.username", words.ASK_USERNAME, given.username, username)
        config = Config.model_validate({"language": self._language, "timezone": zone, "discourse": forum})
        write_settings(self._path, config, platforms, replace)
        self._say(words.SETTINGS_WRITTEN, path=self._path)
        return config, platforms

    def _set_up(self, platform: str, config: Config) -> None:
        _tell("")
        if platform == "Slack":
            typer.echo(manifest_json(config.language))
            _tell("")
        self._say(words.STEPS[platform], username=config.discourse.username)
        if self._asks:
            _tell(f"\n{words.PASTING(self._language)}")
            for variable in VARIABLES[platform]:
                self._ask_token(variable)
        if platform == "Discord":
            _tell("")
            token = stored_token(self._env, "DISCORD_TOKEN") or load_tokens(self._path).value("DISCORD_TOKEN")
            application = application_id_of(token)
            self._say(words.INVITE if application else words.INVITE_LATER)
            if application:
                typer.echo(invitation_url(application))

    def _ask_token(self, variable: str) -> None:
        question = words.ASK_NEW_TOKEN if load_tokens(self._path).value(variable) else words.ASK_TOKEN
        while token := _prompt(question(self._language, name=variable), default="", hidden=True).strip("\"'"):
            if variable_for(token) == variable:
                store_token(self._env, variable, token)
                self._say(words.TOKEN_SAVED, env=self._env)
                return
            _tell(words.NOT_THAT_TOKEN(self._language, name=variable) + setup.TOKEN_SOURCES[variable](self._language))

    def _tell_next_steps(self, platforms: Sequence[str], config: Config) -> None:
        language, tokens = self._language, load_tokens(self._path)
        missing = [name for platform in platforms for name in VARIABLES[platform] if not tokens.value(name)]
        problems = env_file_problems(self._env, tokens)
        if "Discourse" in platforms and not config.discourse.url:
            problems.append(Finding(setup.NO_FORUM_URL, setup.SET_FORUM_URL))
        enabling = [setup.ENABLE[platform](language, username=config.discourse.username) for platform in platforms]
        steps = [
            *(words.NEXT_TOKEN(language, name=name, env=self._env) for name in missing),
            *(problem(language).replace("\n", " ") for problem in problems),
            words.NEXT_DOCTOR(language, doctor=command_line("doctor", self._path)),
            words.NEXT_RUN(language, run=command_line("run", self._path)),
            *(words.NEXT_ENABLE(language, enable=how) for how in enabling),
        ]
        _tell(f"\n{words.NEXT(language)}")
        for number, step in enumerate(steps, start=1):
            _tell(f"  {number}. {step}")

    def _ask_platform(self) -> list[str]:
        if not self._asks:
            raise YoriaiError(words.NEEDS_OPTION(self._language, option="--platform"))
        return [self._choose(words.ASK_PLATFORM(self._language), list(VARIABLES))]

    def _choose(self, question: str, choices: Sequence[_Choice], default: str | None = None) -> _Choice:
        answers = {
            key: choice for number, choice in enumerate(choices, start=1) for key in (str(number), choice.lower())
        }
        while (answer := _prompt(question, default).lower()) not in answers:
            self._say(words.CHOOSE_A_NUMBER)
        return answers[answer]

    def _setting(
        self, key: str, question: Phrase, given: str | None, default: str | None, tidy: Callable[[str], str] = str
    ) -> str:
        """The option's value, or else an answer, which is asked for until the settings would accept it."""
        section, _, name = key.rpartition(".")
        asks = self._asks and given is None
        while True:
            value = _prompt(question(self._language), default) if asks else given or default
            if value is None:
                raise YoriaiError(words.NEEDS_OPTION(self._language, option=f"--{name}"))
            try:
                Config.model_validate({section: {name: tidy(value)}} if section else {name: tidy(value)})
                return tidy(value)
            except ValidationError:
                if not asks:
                    raise YoriaiError(f"--{name}: {setup.EXPECTED[name](self._language)}") from None
                self._say(setup.EXPECTED[name])

    def _say(self, phrase: Phrase, **values: object) -> None:
        _tell(phrase(self._language, **values))


def _tell(text: str) -> None:
    typer.echo(text, err=True)


def _prompt(question: str, default: str | None, hidden: bool = False) -> str:
    answer = typer.prompt(question, default, hide_input=hidden, show_default=not hidden, err=True)
    # A Japanese keyboard may be typing full-width digits and letters.
    return unicodedata.normalize("NFKC", answer).strip()


def _with_scheme(address: str) -> str:
    return (address if "://" in address else f"https://{address}").rstrip("/")


def _likely_zone(language: Language) -> str:
    """A rented server's clock is in UTC, wherever its users are."""
    return Config().timezone.key if language is Language.JA else get_localzone_name() or "UTC"
