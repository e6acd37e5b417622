"""Shows one discussion as other platforms and files would: with threads, exact replies, or no times or names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from random import Random

from yoriai.classifier.items.remarks import Remark
from yoriai.classifier.items.training.material import Genre, Material
from yoriai.classifier.items.training.noticeboard import as_noticeboard

_STRETCH = 60
"""How many posts in a row share one random choice."""


def views_of(material: Material, random: Random) -> Iterator[tuple[Sequence[Remark], float]]:
    """Each view comes with its weight in training."""
    remarks, thinned = material.remarks, partial(_thinned, {each.id: each for each in material.plain})
    match material.genre:
        case Genre.EXCERPT | Genre.WRITTEN_EXCERPT:
            yield remarks, 0.9
            yield thinned(remarks, random, share=0.5), 0.15
        case Genre.SLACK:
            yield remarks, 0.8
            yield thinned(_as_discord(material, remarks, random, replying=0.3), random, share=0.5), 0.2
            yield thinned(as_noticeboard(material.posts, remarks, random), random, share=0.1), 0.1
        case Genre.IRC:
            yield thinned(_timed(remarks, random), random, share=0.5), 0.6
        case Genre.WRITTEN:
            yield thinned(_timed(_as_discord(material, remarks, random, replying=0.6), random), random, share=0.3), 0.3
            yield thinned(_timed(_as_threads(remarks), random), random, share=0.3), 0.5
            for _ in range(4):
                yield thinned(as_noticeboard(material.posts, remarks, random), random, share=0.2), 0.5
        case Genre.SURVEY:
            yield thinned(_timed(remarks, random), random, share=0.5), 0.3
        case Genre.MOLWENI:
            yield thinned(_timed(remarks, random), random, share=0.4), 0.1


def _as_discord(material: Material, remarks: Sequence[Remark], random: Random, replying: float) -> list[Remark]:
    """Some responses name their target, and the rest stand in the channel. Threads stay as they are."""
    has_threads = material.genre is Genre.SLACK
    view = []
    for post, remark in zip(material.posts, remarks, strict=True):
        thread = remark.reply_to if has_threads else None
        reply_to = post.links[0].to if post.links and random.random() < replying else thread
        view.append(replace(remark, reply_to=reply_to, thread=thread, exact_replies=True))
    return view


def _as_threads(remarks: Sequence[Remark]) -> list[Remark]:
    """Every reply points only at the post that began its conversation, as in Slack."""
    roots: dict[str, str] = {}
    view = []
    for remark in remarks:
        root = roots[remark.id] = roots.get(remark.reply_to or "", remark.id)
        thread = None if root == remark.id else root
        view.append(replace(remark, reply_to=thread, thread=thread))
    return view


def _timed(remarks: Sequence[Remark], random: Random) -> list[Remark]:
    """Invents times, at a pace between that of a lively chat and that of a slow forum."""
    time, view = datetime(2026, 1, 1, tzinfo=UTC), []
    for start in range(0, len(remarks), _STRETCH):
        pace = random.uniform(3.5, 9)
        for remark in remarks[start : start + _STRETCH]:
            time += timedelta(seconds=random.lognormvariate(pace, 1.5))
            view.append(replace(remark, time=time))
    return view


def _thinned(plain: Mapping[str, Remark], remarks: Sequence[Remark], random: Random, share: float) -> list[Remark]:
    """Takes the times and the vectors each from a share of the posts, and the authors from half as many."""
    view = []
    for start in range(0, len(remarks), _STRETCH):
        timeless, nameless = random.random() < share, random.random() < share / 2
        vectorless = random.random() < share
        for remark in remarks[start : start + _STRETCH]:
            remark = replace(remark, time=None) if timeless else remark
            remark = replace(remark, vectors=None, signals=plain[remark.id].signals) if vectorless else remark
            view.append(replace(remark, author="", mentions=()) if nameless else remark)
    return view
