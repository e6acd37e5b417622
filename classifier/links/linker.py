"""Links each post to the earlier posts that it responds to."""

from collections.abc import Collection, Sequence

from yoriai.classifier.corpus.records import Link
from yoriai.classifier.links.context import contexts
from yoriai.classifier.links.decoding import decode
from yoriai.classifier.links.features import features_of
from yoriai.classifier.links.network import inputs_of, probabilities
from yoriai.classifier.links.parameters import shipped
from yoriai.classifier.links.remarks import Remark
from yoriai.classifier.links.windows import Windows
from yoriai.classifier.progress import Progress, no_progress

_BATCH = 256


def link_remarks(
    remarks: Sequence[Remark], progress: Progress = no_progress, *, only: Collection[str] | None = None
) -> list[tuple[Link, ...]]:
    """The links of one channel's posts, given oldest first: of all of them, or of those whose ids are in `only`."""
    parameters = shipped()
    wanted = list(contexts(remarks, only))
    links: list[tuple[Link, ...]] = []
    for start in range(0, len(wanted), _BATCH):
        windows = Windows(remarks, wanted[start : start + _BATCH], parameters.projection)
        features = features_of(windows)
        chances = probabilities(parameters.networks, inputs_of(windows, features))
        links += decode(windows, features, chances, parameters.thresholds)
        progress("Linking replies", len(links), len(wanted))
    return links
