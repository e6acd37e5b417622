"""What a member asks of the bot: a command, a message action, a button or a filled-in form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from yoriai.bot.domain.messages import MessageRef, Place
from yoriai.bot.wording import Language


@dataclass(frozen=True, slots=True)
class Request:
    place: Place
    member: str
    action: str
    """A command's name, or the `action` of a message action, a button or a form."""
    arguments: Mapping[str, str] = field(default_factory=dict)
    """A command's options by name. An adapter writes each channel in them as `<#id>`, and each member as `<@id>`."""
    answers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """A form's chosen values or typed text, by field name."""
    message: MessageRef | None = None
    """The message that was acted on, linked to, or replied to."""
    language: Language | None = None
    """The member's own, where the platform tells."""
    public: bool = False
    """Whether all will see the answer. The bot then posts any quotes itself, and may answer with an empty view."""
    sent: tuple[datetime, datetime] | None = None
    """The earliest and the latest that it can have been sent, by the clock that dates the platform's messages."""
    key: str | None = None
    """Where a crash can repeat a request: the same each time, and the key that the answer's post must carry."""


def to_the_millisecond(time: datetime) -> tuple[datetime, datetime]:
    """`Request.sent`, from a platform that cuts its times so."""
    return time, time + timedelta(milliseconds=1)


def opens_form(action: str) -> bool:
    """Whether the answer may be a form. It then comes without delay, and the adapter must not defer."""
    return action.startswith("form-")
