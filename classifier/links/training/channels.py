"""The discussions that the linker learns from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.corpus.records import Link, Post
from yoriai.classifier.labels import LinkKind

_CHAT_LINKS = Path(__file__).parents[1] / "data" / "chat-links.txt"
_KIND_LETTERS = {"a": LinkKind.ANSWERS, "s": LinkKind.SUPPORTS, "o": LinkKind.OBJECTS, "t": LinkKind.OTHER}
_SURVEYS = ("tourism-", "polis-", "tokyo-issues-")
_SURVEY_POSTS = 250
_MOLWENI_POSTS = 1500


class Genre(Enum):
    SLACK = auto()
    """Real Japanese channels."""
    IRC = auto()
    """Real English channels, without times or replies."""
    WRITTEN = auto()
    """The bundled discussions, where every reply names its target."""
    SURVEY = auto()
    """Posts by people who did not read each other's."""
    MOLWENI = auto()
    """English help chat, whose `other` takes in support and objection."""


@dataclass(frozen=True, slots=True)
class Channel:
    genre: Genre
    posts: Sequence[Post]

    @property
    def theme(self) -> str:
        return self.posts[0].theme


def read_channels(corpus: Path) -> list[Channel]:
    """From the corpus's `train` and `people` folders, and the bundled discussions."""
    extra = _extra_links()
    channels = [Channel(Genre.WRITTEN, posts) for posts in _themes(WRITTEN) if posts[0].links is not None]
    for posts in _themes(corpus / "train"):
        theme = posts[0].theme
        genre = Genre.IRC if theme.startswith("irc-") else Genre.SLACK
        if theme.startswith(_SURVEYS):
            channels.append(Channel(Genre.SURVEY, [replace(post, links=()) for post in posts[:_SURVEY_POSTS]]))
        elif posts[0].links is not None:
            channels.append(Channel(genre, posts))
        elif theme in extra:
            channels.append(Channel(genre, [replace(post, links=extra[theme].get(post.id, ())) for post in posts]))
    molweni = read_corpus([corpus / "people" / "en" / "molweni.jsonl"])
    return [*channels, Channel(Genre.MOLWENI, molweni[:_MOLWENI_POSTS])]


def _themes(folder: Path) -> Iterator[list[Post]]:
    themes = defaultdict(list)
    for post in read_corpus([folder]):
        themes[post.theme].append(post)
    yield from themes.values()


def _extra_links() -> dict[str, dict[str, tuple[Link, ...]]]:
    links: defaultdict[str, dict[str, tuple[Link, ...]]] = defaultdict(dict)
    for theme, words in re.findall(r"^([\w-]+) (.*)", _CHAT_LINKS.read_text(encoding="utf-8"), re.MULTILINE):
        for post, kind, target in re.findall(r"(\d+)([asot])(\d+)", words):
            links[theme][f"{theme}/{post}"] = (Link(f"{theme}/{target}", _KIND_LETTERS[kind]),)
    return links
