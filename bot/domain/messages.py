"""A message as every source, live or exported, hands it over."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from yoriai.classifier.corpus.records import Post
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.text.sentences import Span


class Origin(StrEnum):
    DISCORD = "discord"
    SLACK = "slack"
    DISCOURSE = "discourse"
    TYPED = "typed"
    FILE = "file"

    @classmethod
    def of(cls, post: Post) -> "Origin | None":
        if post.origin is None:
            return None
        if post.origin not in set(cls):
            raise YoriaiError(f"Post {post.id} of {post.theme}: origin: {post.origin!r} is none of {', '.join(cls)}.")
        return cls(post.origin)

    @property
    def forbids_training(self) -> bool:
        """Whether its terms allow training on members' text only with its permission."""
        return self is Origin.DISCORD


@dataclass(frozen=True, slots=True)
class Workspace:
    """A Discord server, a Slack workspace or a forum."""

    platform: Origin
    id: str

    def __str__(self) -> str:
        return f"{self.platform}:{self.id}"


@dataclass(frozen=True, slots=True)
class Place:
    """A channel, or one of its threads. `channel` is never a thread's own id."""

    workspace: Workspace
    channel: str
    thread: str | None = None

    @property
    def whole_channel(self) -> "Place":
        return Place(self.workspace, self.channel)


@dataclass(frozen=True, slots=True)
class MessageRef:
    place: Place
    id: str


@dataclass(frozen=True, slots=True)
class Reaction:
    emoji: str
    """Unicode without a skin tone for the emojis in `emojis.py`, and any name for the others."""
    members: tuple[str, ...] = ()
    unnamed: int = 0
    """How many more people reacted, where the source gives only a count."""


def merged_reactions(reactions: Iterable[Reaction]) -> tuple[Reaction, ...]:
    """One for each emoji that anyone added. Sources list each skin tone apart."""
    members: dict[str, dict[str, None]] = {}
    unnamed: Counter[str] = Counter()
    for each in reactions:
        members.setdefault(each.emoji, {}).update(dict.fromkeys(each.members))
        unnamed[each.emoji] += each.unnamed
    return tuple(Reaction(emoji, tuple(its), unnamed[emoji]) for emoji, its in members.items() if its or unnamed[emoji])


@dataclass(frozen=True, slots=True)
class Message:
    place: Place
    id: str
    author: str
    """An id, or "" where the source names nobody."""
    author_name: str
    text: str
    """As readers see it, with mentions as `@name`. Markdown marks `code`, `> quotes` and `||spoilers||`."""
    time: datetime | None = None
    """With a time zone. Only files may lack it."""
    edited: datetime | None = None
    reply_to: str | None = None
    """The platform's own reply or thread parent. Where it equals `place.thread`, it may mean only "in this thread"."""
    mentions: tuple[str, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    """By people, never by bots."""
    url: str | None = None
    private: bool = False
    """In a thread that not every reader of the channel can read."""
    spans: tuple[Span, ...] | None = None
    """Sentence boundaries, where the source fixes them."""

    @property
    def ref(self) -> MessageRef:
        return MessageRef(self.place, self.id)

    def unnamed_reactors(self, emoji: str | None = None) -> int:
        """The fewest people who added an emoji, or any, besides those who are named."""
        reactions = [each for each in self.reactions if emoji in (None, each.emoji)]
        if self.place.workspace.platform is Origin.DISCOURSE:  # There each person has one reaction to give.
            return sum(each.unnamed for each in reactions)
        named = len({member for each in reactions for member in each.members})
        return max([0, *(len(each.members) + each.unnamed - named for each in reactions)])


def bridged_author(bridge: str, name: str) -> str:
    """The id of someone who posts through a bridge, which gives only her name."""
    return f"{bridge}/{name}"


def is_bridged(author: str) -> bool:
    """No platform's own ids hold a slash."""
    return "/" in author
