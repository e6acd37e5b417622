"""Links each real channel with networks that never saw it, chooses the thresholds on the result, and scores it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from yoriai.classifier.corpus.records import Link, Post
from yoriai.classifier.links.context import contexts
from yoriai.classifier.links.decoding import SURE, Thresholds, decode
from yoriai.classifier.links.features import Features, features_of
from yoriai.classifier.links.meaning import Projection
from yoriai.classifier.links.network import inputs_of, probabilities
from yoriai.classifier.links.remarks import Remark
from yoriai.classifier.links.scoring import LinkReport, score_links
from yoriai.classifier.links.training.channels import Channel
from yoriai.classifier.links.training.fitting import Lesson, fit
from yoriai.classifier.links.windows import Array, Windows

FOLDS = 4
NETWORKS_A_FOLD = 2
_LIKELY = (0.16, 0.18, 0.2, 0.22, 0.24, 0.26, 0.28)
_SURE_SUPPORT = (0.6, 0.625, 0.65, 0.675, 0.7, 0.725, 0.75, 0.775)


@dataclass(frozen=True, slots=True, eq=False)
class Trial:
    channel: Channel
    windows: Windows
    features: Features
    chances: Array


def cross_validate(
    real: Sequence[tuple[Channel, Sequence[Remark]]], lessons: Sequence[Lesson], projection: Projection, seed: int
) -> Iterator[Trial]:
    for fold in folds_of([channel for channel, _ in real]):
        others = [lesson for lesson in lessons if lesson.theme not in fold]
        networks = [fit(others, seed + number) for number in range(NETWORKS_A_FOLD)]
        for channel, remarks in real:
            if channel.theme in fold:
                windows = Windows(remarks, list(contexts(remarks)), projection)
                features = features_of(windows)
                yield Trial(channel, windows, features, probabilities(networks, inputs_of(windows, features)))


def folds_of(channels: Sequence[Channel]) -> list[set[str]]:
    """Themes, in folds of about one size. Two stretches of a channel, such as `x` and `x-2`, stay together."""
    groups: dict[str, list[Channel]] = {}
    for channel in channels:
        groups.setdefault(channel.theme.rstrip("-0123456789"), []).append(channel)
    folds: list[list[Channel]] = [[] for _ in range(FOLDS)]
    for group in sorted(groups.values(), key=_size, reverse=True):
        min(folds, key=_size).extend(group)
    return [{channel.theme for channel in fold} for fold in folds]


def choose_thresholds(trials: Sequence[Trial]) -> Thresholds:
    """The best F1, and then the most support that is right four times in five."""

    def report(likely: float, sure_support: float) -> LinkReport:
        return score_links(*linked(trials, Thresholds(likely, sure_support)))

    likely = max(_LIKELY, key=lambda each: report(each, SURE).responses.f1)
    safe = (each for each in _SURE_SUPPORT if report(likely, each).sure_supports.precision >= SURE)
    return Thresholds(likely, next(safe, SURE))


def linked(trials: Sequence[Trial], thresholds: Thresholds) -> tuple[list[Post], list[tuple[Link, ...]]]:
    """The posts, and the links found for each."""
    posts = [post for trial in trials for post in trial.channel.posts]
    return posts, [links for each in trials for links in decode(each.windows, each.features, each.chances, thresholds)]


def _size(channels: Sequence[Channel]) -> int:
    return sum(len(channel.posts) for channel in channels)
