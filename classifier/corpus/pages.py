"""Scores a digest's first page against a theme's marked items."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from yoriai.classifier.corpus.records import MarkedItem, Post
from yoriai.classifier.labels import ItemKind
from yoriai.classifier.text.sentences import prose, without_debris

_PAGE, _WAITING, _QUOTE_WIDTH = 10, 3, 240
_ASKING = {ItemKind.QUESTION, ItemKind.PROPOSAL}
FIGURES = {
    "good": "Entries that are worth a line, and all of whose claims are right",
    "coverage": "Needed items that are on the page",
    "worth": "Entries that are worth a line",
    "true": "Entries all of whose claims are right",
    "named": "Entries that name a kind",
    "quote": "Worthy entries that quote the right sentence, and at most one more",
    "waiting precision": "Entries said to wait that do",
    "waiting recall": "Worthy waiting items that are shown so, up to three a page",
    "sides precision": "People shown as backers or objectors who are",
    "sides recall": "Backers and objectors of needed proposals who are shown",
    "answer precision": "Answers shown that are answers",
}


@dataclass(frozen=True, slots=True)
class Claims:
    """What an entry of a first page says. Posts are given by their ids."""

    id: str
    text: str
    kind: ItemKind
    """`TOPIC` claims no kind."""
    waiting: bool = False
    answer: str | None = None
    outcome: str | None = None
    backers: tuple[str, ...] = ()
    objectors: tuple[str, ...] = ()


def items_by_post(posts: Iterable[Post]) -> Mapping[str, Sequence[tuple[Post, MarkedItem]]]:
    """The items that stand on or run over each post, each with the post that it stands on."""
    found = defaultdict(list)
    for post in posts:
        for item in post.items or ():
            for place in (post.id, *item.also):
                found[place].append((post, item))
    return found


def still_waits(item: MarkedItem, home: Post, posts: Sequence[Post]) -> bool:
    """A proposal waits if nobody else replied, posted after it in its thread, or took a side."""
    if item.kind is not ItemKind.PROPOSAL:
        return item.status in ("waiting", "engaged")
    replied = any(
        post.author != home.author
        and (post.reply_to in (home.id, *item.also) or (post.thread and post.thread == home.thread))
        for post in posts[posts.index(home) + 1 :]
    )
    return not (replied or item.backers or item.objectors or item.outcome)


class PageScore:
    """Adds up pages. Each of `FIGURES` is a share."""

    def __init__(self) -> None:
        self.parts: Counter[str] = Counter()
        self.wholes: Counter[str] = Counter()
        self.pages = 0

    def share(self, figure: str) -> float | None:
        return self.parts[figure] / self.wholes[figure] if self.wholes[figure] else None

    def add(self, page: Sequence[Claims], posts: Sequence[Post]) -> None:
        self.pages += 1
        theme, seen, shown, waiting = _Theme(posts), set(), set(), 0
        for entry in page:
            home, item, false = theme.closest(entry)
            worthy = bool(home and item and item.worth and home.id not in seen)
            seen.add(home and home.id)
            shown |= {getattr(entry, claim) for claim in ("id", "answer", "outcome") if claim not in false}
            waiting += worthy and entry.waiting and "waiting" not in false
            self._count("good", worthy and not false)
            self._count("worth", worthy)
            self._count("true", not false)
            self._count("named", entry.kind is not ItemKind.TOPIC)
            if worthy and home and item and home.id == entry.id:
                self._count("quote", _well_quoted(entry.text, home, item.sentence))
            self._count("waiting precision", entry.waiting and "waiting" not in false, entry.waiting)
            self._count("answer precision", bool(entry.answer) and "answer" not in false, bool(entry.answer))
            self._count("sides precision", len(theme.sides(entry) & theme.sides(item)), len(theme.sides(entry)))
        items = [(post, item) for post in posts for item in post.items or () if item.worth]
        needed = [({post.id, *item.also}, item) for post, item in items if item.worth == 2]
        self._count("coverage", min(sum(bool(ids & shown) for ids, _ in needed), _PAGE), min(len(needed), _PAGE))
        really_waiting = sum(still_waits(item, post, posts) for post, item in items)
        self._count("waiting recall", min(waiting, _WAITING), min(really_waiting, _WAITING))
        for ids, item in needed:
            claimed = {side for entry in page if entry.id in ids for side in theme.sides(entry)}
            self._count("sides recall", len(claimed & theme.sides(item)), len(theme.sides(item)))

    def _count(self, figure: str, part: int, whole: int = 1) -> None:
        self.parts[figure] += part
        self.wholes[figure] += whole


class _Theme:
    def __init__(self, posts: Sequence[Post]) -> None:
        self._posts, self._items = posts, items_by_post(posts)
        self._authors = {post.id: post.author or post.id for post in posts}

    def closest(self, entry: Claims) -> tuple[Post | None, MarkedItem | None, set[str]]:
        """The item of its post about which an entry says least that is false, and those claims."""
        here: Sequence[tuple[Post | None, MarkedItem | None]] = self._items.get(entry.id) or [(None, None)]
        judged = [(home, item, set(self._false_claims(entry, home, item))) for home, item in here]
        return min(judged, key=lambda each: (len(each[2]), -each[1].worth if each[1] else 0))

    def sides(self, record: Claims | MarkedItem | None) -> set[tuple[str, str]]:
        sides = (("backers", record.backers), ("objectors", record.objectors)) if record else ()
        return {(side, self._authors.get(post, post)) for side, posts in sides for post in posts}

    def _false_claims(self, entry: Claims, home: Post | None, item: MarkedItem | None) -> Iterator[str]:
        accepted = {entry.kind, ItemKind.DECISION} if entry.kind is ItemKind.NEWS else {entry.kind}
        if entry.waiting and entry.kind in _ASKING:
            accepted = _ASKING
        if entry.kind is not ItemKind.TOPIC and not (item and item.kind in accepted):
            yield "kind"
        if entry.waiting and not (home and item and still_waits(item, home, self._posts)):
            yield "waiting"
        if entry.answer and not (item and entry.answer in item.answers):
            yield "answer"
        if entry.outcome and not (item and entry.outcome in item.outcome):
            yield "outcome"
        yield from {side for side, _ in self.sides(entry) - self.sides(item)}


def _well_quoted(text: str, post: Post, wanted: int) -> bool:
    quote, each = _letters(text), [_letters(sentence.text) for sentence in post.sentences]
    others = sum(len(other) > 5 and other in quote for other in each if other not in each[wanted])
    return each[wanted] in quote and others <= 1 and _width(quote) <= max(_QUOTE_WIDTH, _width(each[wanted]))


def _letters(text: str) -> str:
    """What no quote may leave out."""
    return "".join(filter(str.isalnum, prose(without_debris(text))))


def _width(text: str) -> int:
    return sum(1 if character.isascii() else 2 for character in text)
