"""Links each post to the earlier posts that it responds to."""

from collections.abc import Collection, Sequence

from yoriai.classifier.labels import LABELS, Label, LinkKind
from yoriai.classifier.links.remarks import Remark
from yoriai.classifier.posts import Link
from yoriai.classifier.progress import Progress, no_progress


def link_remarks(
    remarks: Sequence[Remark], progress: Progress = no_progress, *, only: Collection[str] | None = None
) -> list[tuple[Link, ...]]:
    """The links of one channel's posts, given oldest first: of all of them, or of those whose ids are in `only`."""
    seen: dict[str | None, Remark] = {}
    previous: dict[str | None, Remark] = {}
    links = []
    for remark in remarks:
        if only is None or remark.id in only:
            links.append(_links(remark, seen.get(remark.reply_to) or previous.get(remark.thread)))
        seen[remark.id] = previous[remark.thread] = remark
    return links


def _links(remark: Remark, target: Remark | None) -> tuple[Link, ...]:
    if target is None or target.author == remark.author:
        return ()
    sure = remark.reply_to == target.id
    if _has(remark, Label.DISAGREE):
        return (Link(target.id, LinkKind.OBJECTS, sure),)
    if _has(remark, Label.AGREE):
        return (Link(target.id, LinkKind.SUPPORTS, sure),)
    if _has(target, Label.QUESTION):
        return (Link(target.id, LinkKind.ANSWERS, sure),)
    return (Link(target.id, LinkKind.OTHER, sure),) if sure else ()


def _has(remark: Remark, label: Label) -> bool:
    return any(scores[LABELS.index(label)] >= 0.5 for scores in remark.scores)
