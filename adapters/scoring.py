"""Takes a corpus the way that any file goes, and scores the labels, the links and the first pages that come out."""

from collections.abc import Sequence
from datetime import UTC
from typing import NamedTuple

from yoriai.adapters.exports.corpus import message_of
from yoriai.bot.analysis.pipeline import analyse
from yoriai.bot.digest import build_digest
from yoriai.bot.digest.writing import claims_of
from yoriai.bot.domain.discussion import Discussion
from yoriai.classifier.corpus.evaluation import Report, score_labels
from yoriai.classifier.corpus.pages import PageScore
from yoriai.classifier.corpus.records import Post, by_theme
from yoriai.classifier.items.links.linker import links_of
from yoriai.classifier.items.links.scoring import LinkReport, score_links
from yoriai.classifier.progress import Progress, no_progress
from yoriai.classifier.reading import Model


class Scores(NamedTuple):
    labels: Report
    confident: Report
    """Of the labels that are sure enough for an emoji."""
    links: LinkReport | None
    pages: PageScore


def score_model(model: Model, posts: Sequence[Post], progress: Progress = no_progress) -> Scores:
    themes = by_theme(posts)
    linked = any(post.links is not None or post.items is not None for post in posts)
    analysed = analyse([[message_of(post, UTC) for post in its] for its in themes], model, progress, linked=linked)
    posts, tagged = [post for its in themes for post in its], [each for its in analysed for each in its]
    labels = score_labels(posts, (sentence.labels for each in tagged for sentence in each.sentences))
    confident = score_labels(posts, (sentence.confident for each in tagged for sentence in each.sentences))
    links = score_links(posts, [links_of(each.leads) for each in tagged])
    pages = PageScore()
    for its, messages in zip(themes, analysed, strict=True):
        if any(post.items is not None for post in its):
            digest = build_digest([Discussion("", messages)], None, None, UTC)
            pages.add([claims_of(entry) for entry in digest.first_page], its)
    return Scores(labels, confident, links if links.posts else None, pages)
