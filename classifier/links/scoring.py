"""Scores predicted links against a corpus's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from yoriai.classifier.corpus.evaluation import Tally
from yoriai.classifier.corpus.records import Link, Post
from yoriai.classifier.labels import Label, LinkKind
from yoriai.classifier.links.linker import link_remarks
from yoriai.classifier.links.remarks import read_remarks
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model

RESPONSES = (LinkKind.ANSWERS, LinkKind.SUPPORTS, LinkKind.OBJECTS)
"""The kinds that end a question's wait."""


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


def evaluate_links(model: Model, posts: Sequence[Post], progress: Progress = no_progress) -> LinkReport | None:
    """Links each theme from the model's own labels. None if the corpus has no links to compare with."""
    linked = {post.theme for post in posts if post.links is not None}
    if not linked:
        return None
    posts = [post for post in posts if post.theme in linked]
    themes = defaultdict(list)
    for post, remark in zip(posts, read_remarks(model, posts, progress), strict=True):
        themes[post.theme].append(remark)
    links = {theme: iter(link_remarks(remarks, progress)) for theme, remarks in themes.items()}
    return score_links(posts, [next(links[post.theme]) for post in posts])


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


def score_waiting(posts: Sequence[Post], listed: Sequence[bool]) -> Tally:
    """Scores the waiting questions, given for each post whether it was listed as one."""
    asks = [any(Label.QUESTION in sentence.labels for sentence in post.sentences) for post in posts]
    truth = waiting(posts, [post.links or () for post in posts], asks)
    return Tally(sum(a and b for a, b in zip(listed, truth, strict=True)), sum(listed), sum(truth))


def waiting(posts: Sequence[Post], links: Sequence[Sequence[Link]], asking: Sequence[bool]) -> list[bool]:
    """For each post, whether it asks something and nothing answers, supports or objects to it."""
    met = {(post.theme, x.to) for post, its in zip(posts, links, strict=True) for x in its if x.kind in RESPONSES}
    return [bool(asks) and (post.theme, post.id) not in met for post, asks in zip(posts, asking, strict=True)]


def table_row(name: str, report: LinkReport, questions: Tally) -> str:
    """A row of the table in docs/links.md."""
    tallies = report.sure_supports, questions
    cells = [f"{report.responses.f1:.3f} ({report.responses.support})"]
    cells += [f"{report.by_kind[kind].f1:.2f}" for kind in RESPONSES]
    cells += [f"{each.precision:.2f} / {each.recall:.2f} ({each.support})" for each in tallies]
    return f"| {' | '.join([name, *cells])} |"


def _tally(pairs: Iterable[tuple[Collection[object], Collection[object]]]) -> Tally:
    right = predicted = support = 0
    for found, truth in pairs:
        right += sum(item in truth for item in found)
        predicted += len(found)
        support += len(truth)
    return Tally(right, predicted, support)
