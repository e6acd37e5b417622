"""The discussions that the item models learn from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from yoriai.classifier.corpus.jsonl import WRITTEN, WRITTEN_ITEMS, corpus_files, read_corpus
from yoriai.classifier.corpus.records import Link, Post, by_theme
from yoriai.classifier.items.remarks import Remark
from yoriai.classifier.labels import LinkKind

FOLDS = 4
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
    EXCERPT = auto()
    """Real channels and boards, with their items marked."""
    WRITTEN_EXCERPT = auto()
    WRITTEN = auto()
    """The bundled discussions, where every reply names its target."""
    SURVEY = auto()
    """Posts by people who did not read each other's."""
    MOLWENI = auto()
    """English help chat, whose `other` takes in support and objection."""


@dataclass(frozen=True, slots=True)
class Material:
    genre: Genre
    posts: Sequence[Post]
    remarks: Sequence[Remark] = ()
    """The same posts, as the product reads them."""
    plain: Sequence[Remark] = ()
    """And as it reads them with a sentence model that has no vectors."""
    fold: int = -1
    """The fold of cross-validation that holds its community out. What only has links is in none."""


def read_material(data: Path) -> list[Material]:
    """From `corpus/train`, `corpus/people` and `items/train`, and from what is bundled."""
    return [*_with_items(data / "items" / "train"), *_with_links(data / "corpus")]


def _with_items(folder: Path) -> Iterator[Material]:
    """Each fold gets its share of each language's communities, the largest first."""
    for genre, root in ((Genre.EXCERPT, folder), (Genre.WRITTEN_EXCERPT, WRITTEN_ITEMS)):
        files = sorted(corpus_files([root]), key=lambda file: (file.parent, -file.stat().st_size, file))
        for number, file in enumerate(files):
            yield from (Material(genre, posts, fold=number % FOLDS) for posts in _themes(file))


def _with_links(corpus: Path) -> Iterator[Material]:
    extra = _extra_links()
    yield from (Material(Genre.WRITTEN, posts) for posts in _themes(WRITTEN) if posts[0].links is not None)
    for posts in _themes(corpus / "train"):
        theme = posts[0].theme
        genre = Genre.IRC if theme.startswith("irc-") else Genre.SLACK
        if theme.startswith(_SURVEYS):
            yield Material(Genre.SURVEY, [replace(post, links=()) for post in posts[:_SURVEY_POSTS]])
        elif posts[0].links is not None:
            yield Material(genre, posts)
        elif theme in extra:
            yield Material(genre, [replace(post, links=extra[theme].get(post.id, ())) for post in posts])
    yield Material(Genre.MOLWENI, read_corpus([corpus / "people" / "en" / "molweni.jsonl"])[:_MOLWENI_POSTS])


def _themes(path: Path) -> list[list[Post]]:
    return by_theme(read_corpus([path]))


def _extra_links() -> dict[str, dict[str, tuple[Link, ...]]]:
    links: defaultdict[str, dict[str, tuple[Link, ...]]] = defaultdict(dict)
    for theme, words in re.findall(r"^([\w-]+) (.*)", _CHAT_LINKS.read_text(encoding="utf-8"), re.MULTILINE):
        for post, kind, target in re.findall(r"(\d+)([asot])(\d+)", words):
            links[theme][f"{theme}/{post}"] = (Link(f"{theme}/{target}", _KIND_LETTERS[kind]),)
    return links
