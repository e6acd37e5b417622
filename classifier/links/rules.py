"""The links that a post cannot have, whatever the network thinks."""

import numpy as np

from yoriai.classifier.labels import LABELS, Label, LinkKind
from yoriai.classifier.links.context import Setting
from yoriai.classifier.links.remarks import Remark
from yoriai.classifier.links.windows import Array, Windows

KINDS = tuple(LinkKind)
ANSWERS, SUPPORTS, OBJECTS, OTHER = range(len(KINDS))
"""Each kind's place on the last axis of an array."""
_MUCH_LATER = 12 * 3600


def possible_links(windows: Windows) -> tuple[Array, Array]:
    """Which links are possible, by post, candidate and kind; and which posts must take one if they can."""
    real, own = windows.real, windows.own
    is_reply = windows.settings == Setting.REPLY
    agrees, disagrees, asks = (
        np.array([_verdict(remark, label) for remark in windows.remarks])
        for label in (Label.AGREE, Label.DISAGREE, Label.QUESTION)
    )
    agrees, disagrees = windows.of_posts(agrees)[:, None], windows.of_posts(disagrees)[:, None]

    dissent = dissent_of(windows)
    dissents, opposed = windows.of_posts(dissent)[:, None], windows.of_candidates(dissent)
    shares_question, shares_objection = (
        windows.of_posts(windows.traits.cue(cue))[:, None] > 0 for cue in ("asks too", "opposes too")
    )
    # 「たしかに」 after an objection concedes it, and does not reach back past it.
    concedes = windows.of_posts(windows.traits.cue("concurs") > windows.traits.cue("backs"))[:, None]
    heeds_objection = concedes & np.logical_or.accumulate((opposed > 0) & ~own, axis=1)

    possible = np.empty((*real.shape, len(KINDS)), dtype=bool)
    # People answer their own questions, but do not back or oppose themselves.
    possible[:, :, ANSWERS] = real & (windows.of_candidates(asks) >= 0) & ~shares_question
    possible[:, :, ANSWERS] &= ~_only_asks(windows) & ~_out_of_the_blue(windows)
    # 「わたしも反対です」 agrees, but only with another objection.
    possible[:, :, SUPPORTS] = real & ~own & (agrees >= 0) & (opposed | ~(dissents | heeds_objection))
    possible[:, :, SUPPORTS] &= ~shares_question & ~_fellow_backers(windows, dissent)
    possible[:, :, OBJECTS] = real & ~own & (disagrees >= 0) & ~(opposed & shares_objection)
    possible[:, :, OTHER] = real & (~own | is_reply[:, None])

    stated = np.zeros_like(possible)
    stated[:, :, SUPPORTS], stated[:, :, OBJECTS] = (agrees > 0) | shares_objection, (disagrees > 0) | shares_objection
    stated &= possible
    takes_side = stated.any(axis=(1, 2))
    possible[takes_side] = stated[takes_side]
    return possible, takes_side | is_reply


def dissent_of(windows: Windows) -> Array:
    """For each post that takes part, whether it is against something."""
    dissent: Array = (windows.traits.score(Label.DISAGREE) >= 0.5) | (windows.traits.cue("opposes") > 0)
    return dissent


def _only_asks(windows: Windows) -> Array:
    """A question may be a hesitant answer, but not if it holds nothing else and is aimed at nobody."""
    traits = windows.traits
    besides = np.maximum.reduce([traits.score(label) for label in LABELS if label is not Label.QUESTION])
    bare = (traits.score(Label.QUESTION) >= 0.8) & (besides < 0.2)
    unaimed: Array = (windows.of_posts(bare) & (windows.settings == Setting.CHANNEL))[:, None]
    return unaimed


def _out_of_the_blue(windows: Windows) -> Array:
    """Whoever answers half a day later says what to. A wrong guess here would hide a question that still waits."""
    yes_or_no = windows.of_posts(windows.traits.cue("yes") + windows.traits.cue("no")) > 0
    tied = (windows.shared_terms > 0) | windows.mentions[0] | windows.own | yes_or_no[:, None]
    unheralded: Array = (windows.settings == Setting.CHANNEL)[:, None] & (windows.ages > _MUCH_LATER) & ~tied
    return unheralded


def _fellow_backers(windows: Windows, dissent: Array) -> Array:
    """「私も賛成です」 backs the proposal, and not the person who backed it a moment before."""
    traits = windows.traits
    only_agrees = (traits.score(Label.AGREE) >= 0.5) & (traits.score(Label.SUGGESTION) < 0.3) & ~dissent
    backs = windows.of_posts(traits.cue("backs") > 0)[:, None]
    fellows: Array = backs & windows.of_candidates(only_agrees) & ~windows.anchor
    return fellows


def _verdict(remark: Remark, label: Label) -> int:
    """1 if a moderator gave the post this label, -1 if one ruled it out and no other sentence has it, else 0."""
    column = LABELS.index(label)
    scores = [row[column] for row in remark.scores]
    if 1 in scores:
        return 1
    return -1 if 0 in scores and max(scores) < 0.5 else 0
