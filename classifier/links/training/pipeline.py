"""From discussions to the linker's parameters."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from yoriai.classifier.links.meaning import Projection
from yoriai.classifier.links.parameters import Parameters
from yoriai.classifier.links.remarks import Remark, read_remarks
from yoriai.classifier.links.training.channels import Channel, Genre
from yoriai.classifier.links.training.fitting import fit, lesson_of
from yoriai.classifier.links.training.unseen import as_if_unseen
from yoriai.classifier.links.training.validation import Trial, choose_thresholds, cross_validate
from yoriai.classifier.links.training.views import views_of
from yoriai.classifier.reading import Model

NETWORKS = 5


def train(channels: Sequence[Channel], model: Model, seed: int) -> tuple[Parameters, list[Trial]]:
    """The parameters, and the cross-validation that their thresholds come from."""
    read = [each for genre in Genre for each in _read([c for c in channels if c.genre is genre], model)]
    real = [(channel, remarks) for channel, remarks in read if channel.genre in (Genre.SLACK, Genre.IRC)]
    projection = Projection.fit([remark for _, remarks in real for remark in remarks])
    random = Random(seed)
    lessons = [
        lesson_of(channel, view, share, projection)
        for channel, remarks in read
        for view, share in views_of(channel, remarks, random)
        if view
    ]
    trials = list(cross_validate(real, lessons, projection, seed))
    networks = [fit(lessons, seed + number) for number in range(NETWORKS)]
    return Parameters(projection, networks, choose_thresholds(trials)), trials


def _read(channels: Sequence[Channel], model: Model) -> list[tuple[Channel, list[Remark]]]:
    """Channels of one genre, so that the scores on those that the encoder never saw can stand for the others'."""
    if not channels:
        return []
    posts = [post for channel in channels for post in channel.posts]
    remarks = iter(as_if_unseen(posts, read_remarks(model, posts)))
    return [(channel, list(islice(remarks, len(channel.posts)))) for channel in channels]
