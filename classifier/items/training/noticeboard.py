"""Recuts a lively discussion as a quiet channel, where one matter follows another and many get no response.

The corpus has no such channel. Without one the linker learns that whatever follows a question answers it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from yoriai.classifier.corpus.records import Post
from yoriai.classifier.items.remarks import Remark
from yoriai.classifier.labels import Label, LinkKind

_SHORTEST_OPENER = 15
_KEPT_RESPONSES = 0.5
_STRETCH = 12
"""How many exchanges in a row share a pace and a habit of replying."""


def as_noticeboard(posts: Sequence[Post], remarks: Sequence[Remark], random: Random) -> list[Remark]:
    """The openers in a random order, each followed by some of its responses."""
    by_id = {remark.id: remark for remark in remarks}
    openers, responses = [], defaultdict(list)
    for post in posts:
        if _could_open(post):
            openers.append(post.id)
        elif post.links:
            responses[post.links[0].to].append(post.id)
    random.shuffle(openers)

    def exchange(post: str, target: str | None) -> Iterator[tuple[str, str | None]]:
        yield post, target
        for response in responses[post]:
            if random.random() < _KEPT_RESPONSES:
                yield from exchange(response, post)

    time, view = datetime(2026, 1, 1, tzinfo=UTC), []
    for start in range(0, len(openers), _STRETCH):
        pace, replying = random.triangular(4, 11, 10), random.choice([0, 0, 0.6, 0.9])
        for opener in openers[start : start + _STRETCH]:
            for post_id, target in exchange(opener, None):
                time += timedelta(seconds=random.lognormvariate(pace if target is None else pace * 0.8, 1.3))
                reply_to = target if random.random() < replying else None
                view.append(replace(by_id[post_id], time=time, reply_to=reply_to, thread=None, exact_replies=True))
    return view


def _could_open(post: Post) -> bool:
    """Whether it makes sense with nothing before it: it responds to nothing, or only follows on with a new matter."""
    labels = {label for sentence in post.sentences for label in sentence.labels}
    raises = bool(labels & {Label.QUESTION, Label.SUGGESTION}) and not labels & {Label.AGREE, Label.DISAGREE}
    if post.links and not (raises and all(link.kind is LinkKind.OTHER for link in post.links)):
        return False
    return sum(len(sentence.text) for sentence in post.sentences) >= _SHORTEST_OPENER
