"""Scores predicted links against a corpus's."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from yoriai.classifier.corpus.evaluation import Tally
from yoriai.classifier.corpus.records import Link, Post
from yoriai.classifier.labels import LinkKind

RESPONSES = (LinkKind.ANSWERS, LinkKind.SUPPORTS, LinkKind.OBJECTS)


@dataclass(frozen=True, slots=True)
class LinkReport:
    by_kind: Mapping[LinkKind, Tally]
    """A link is right when both its target and its kind are."""
    responses: Tally
    """`answers`, `supports` and `objects` together."""
    sure_supports: Tally
    """A sure `supports` link is right when the post does back the target's author."""
    posts: int
    """How many had their links judged."""


def score_links(posts: Sequence[Post], predicted: Sequence[Sequence[Link]]) -> LinkReport:
    """Scores the predicted links of each post, in order. Posts whose links were not judged count neither way."""
    judged = [(post, links) for post, links in zip(posts, predicted, strict=True) if post.links is not None]
    authors = {(post.theme, post.id): post.author or post.id for post in posts}

    def of_kinds(kinds: Collection[LinkKind]) -> Tally:
        return _tally(
            (
                {(x.to, x.kind) for x in links if x.kind in kinds},
                {(x.to, x.kind) for x in post.links or () if x.kind in kinds},
            )
            for post, links in judged
        )

    def backed(post: Post, links: Iterable[Link]) -> set[str]:
        return {authors.get((post.theme, link.to), link.to) for link in links if link.kind is LinkKind.SUPPORTS}

    sure_supports = _tally(
        (backed(post, (link for link in links if link.sure)), backed(post, post.links or ())) for post, links in judged
    )
    return LinkReport({kind: of_kinds([kind]) for kind in LinkKind}, of_kinds(RESPONSES), sure_supports, len(judged))


def _tally(pairs: Iterable[tuple[Collection[object], Collection[object]]]) -> Tally:
    right = predicted = support = 0
    for found, truth in pairs:
        right += sum(item in truth for item in found)
        predicted += len(found)
        support += len(truth)
    return Tally(right, predicted, support)
