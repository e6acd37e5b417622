"""From discussions to the item models' parameters.

Each model learns from what the one before it made of communities that it had not seen, as those are what it will get.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from yoriai.classifier.corpus.signals import signal_targets
from yoriai.classifier.items.links.linker import find_leads
from yoriai.classifier.items.links.meaning import Projection
from yoriai.classifier.items.links.network import Weights
from yoriai.classifier.items.parameters import Parameters
from yoriai.classifier.items.remarks import Remark
from yoriai.classifier.items.signals import SignalHeads
from yoriai.classifier.items.training.fit_links import fit_links, link_lesson
from yoriai.classifier.items.training.fit_signals import fit_signals
from yoriai.classifier.items.training.fit_worth import fit_quoting, fit_worth, worth_lesson
from yoriai.classifier.items.training.material import FOLDS, Genre, Material
from yoriai.classifier.items.training.variations import views_of
from yoriai.classifier.text.sentences import prose

NETWORKS = 4
_EVERYTHING = FOLDS
"""The fold that holds nothing out."""

log = logging.getLogger(__name__)


def train_items(materials: Sequence[Material], seed: int) -> Parameters:
    log.info("Fitting the signal heads")
    heads, materials = with_signals(materials, seed)
    log.info("Fitting the links")
    projection = Projection.fit([each for it in materials if it.genre is Genre.EXCERPT for each in it.remarks])
    linking, materials = with_leads(materials, projection, seed)
    log.info("Fitting worth and quotes")
    random = Random(seed)
    lessons = [worth_lesson(it.posts, view, share) for it in materials for view, share in views_of(it, random)]
    seeds = range(seed, seed + NETWORKS)
    judging = [fit_worth(lessons, each) for each in seeds]
    quoting = [fit_quoting([lesson for lesson in lessons if lesson.share > 0.5], each) for each in seeds]
    return Parameters(heads, projection, linking, judging, quoting)


def with_signals(materials: Sequence[Material], seed: int) -> tuple[SignalHeads, list[Material]]:
    """The heads, and the materials as heads without their fold read them."""
    marked = [each for each in materials if each.fold >= 0]
    texts = np.array([prose(text) for it in marked for each in it.remarks for text in each.sentences], dtype=object)
    vectors = np.concatenate([each.vectors for it in marked for each in it.remarks if each.vectors is not None])
    targets, weights = signal_targets([post for it in marked for post in it.posts])
    folds = np.array([it.fold for it in marked for each in it.remarks for _ in each.sentences])
    heads = [
        SignalHeads(
            fit_signals(texts[rows].tolist(), vectors[rows].astype(np.float32), targets[rows], weights[rows], seed)
        )
        for rows in (folds != fold for fold in range(FOLDS + 1))
    ]
    return heads[_EVERYTHING], [
        replace(
            it,
            remarks=heads[it.fold].signalled(it.remarks),
            plain=heads[it.fold].signalled([replace(each, vectors=None) for each in it.remarks]),
        )
        for it in materials
    ]


def with_leads(
    materials: Sequence[Material], projection: Projection, seed: int
) -> tuple[list[Weights], list[Material]]:
    """The networks, and the excerpts as a network without their fold links them."""
    random = Random(seed)
    lessons = [
        link_lesson(it, view, share, projection) for it in materials for view, share in views_of(it, random) if view
    ]
    networks = [[fit_links([each for each in lessons if each.fold != fold], seed)] for fold in range(FOLDS)]
    networks.append([fit_links(lessons, seed + number) for number in range(NETWORKS)])

    def linked(it: Material) -> list[Remark]:
        leads = find_leads(it.remarks, projection, networks[it.fold])
        return [replace(remark, leads=its) for remark, its in zip(it.remarks, leads, strict=True)]

    return networks[_EVERYTHING], [replace(it, remarks=linked(it)) for it in materials if it.fold >= 0]
