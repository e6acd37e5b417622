"""The links that a post cannot have, whatever the network thinks."""

import numpy as np

from yoriai.classifier.items.links.context import Setting
from yoriai.classifier.items.links.cues import ASKS_TOO, BACKS, CONCURS, OPPOSES, OPPOSES_TOO
from yoriai.classifier.items.links.windows import Windows
from yoriai.classifier.items.remarks import Array, verdict
from yoriai.classifier.labels import Label, LinkKind

KINDS = tuple(LinkKind)
ANSWERS, SUPPORTS, OBJECTS, OTHER = range(len(KINDS))
"""Each kind's place on the last axis of an array."""
_TABLE = 3
"""A proposal is on the table while it is among this many of the newest posts."""


def possible_links(windows: Windows) -> tuple[Array, Array]:
    """Which links are possible, by post, candidate and kind; and which posts must take one if they can."""
    real, own = windows.real, windows.own
    is_reply = windows.settings == Setting.REPLY
    agrees, disagrees, asks = (
        np.array([verdict(remark.scores, label) for remark in windows.remarks])
        for label in (Label.AGREE, Label.DISAGREE, Label.QUESTION)
    )
    agrees, disagrees = windows.of_posts(agrees)[:, None], windows.of_posts(disagrees)[:, None]

    profiles = windows.profiles
    dissent = _dissent(windows)
    dissents, opposed = windows.of_posts(dissent)[:, None], windows.of_candidates(dissent)
    shares_question, shares_objection, backs, concurs = (
        windows.of_posts(profiles.says(cue))[:, None] for cue in (ASKS_TOO, OPPOSES_TOO, BACKS, CONCURS)
    )
    # 「たしかに」 after an objection concedes it, and does not reach back past it.
    heeds_objection = concurs & ~backs & np.logical_or.accumulate(opposed & ~own, axis=1)
    # 「私も賛成です」 backs the proposal, and not the person who backed it a moment before.
    only_agrees = (profiles.score(Label.AGREE) >= 0.5) & (profiles.score(Label.SUGGESTION) < 0.3) & ~dissent
    fellow_backers = backs & windows.of_candidates(only_agrees) & ~windows.anchor

    possible = np.empty((*real.shape, len(KINDS)), dtype=bool)
    # People answer their own questions, but do not back or oppose themselves.
    possible[:, :, ANSWERS] = real & (windows.of_candidates(asks) >= 0) & ~shares_question
    # 「わたしも反対です」 agrees, but only with another objection.
    possible[:, :, SUPPORTS] = real & ~own & (agrees >= 0) & (opposed | ~(dissents | heeds_objection))
    possible[:, :, SUPPORTS] &= ~shares_question & ~fellow_backers
    possible[:, :, OBJECTS] = real & ~own & (disagrees >= 0) & ~(opposed & shares_objection)
    possible[:, :, OTHER] = real & (~own | is_reply[:, None])

    stated = np.zeros_like(possible)
    stated[:, :, SUPPORTS], stated[:, :, OBJECTS] = (agrees > 0) | shares_objection, (disagrees > 0) | shares_objection
    stated &= possible
    takes_side = stated.any(axis=(1, 2))
    possible[takes_side] = stated[takes_side]
    return possible, takes_side | is_reply


def doubtful_support(windows: Windows) -> Array:
    """By post and candidate: where support is never sure."""
    proposes = windows.of_candidates(windows.profiles.score(Label.SUGGESTION)) >= 0.5
    # To share an objection is not to back the counter-proposal that came with it.
    shares_objection = windows.of_posts(_dissent(windows))[:, None]
    # With two people's proposals on the table of a channel, 「賛成です」 does not say whose.
    rivals = (proposes & ~windows.own & (windows.settings == Setting.CHANNEL)[:, None])[:, None, :_TABLE]
    contested = (rivals & (windows.authors[:, :, None] != windows.authors[:, None, :_TABLE])).any(axis=2)
    doubtful: Array = proposes & (shares_objection | (contested & ~windows.mentions[0] & (windows.shared_terms == 0)))
    return doubtful


def _dissent(windows: Windows) -> Array:
    """For each post that takes part, whether it is against something."""
    dissent: Array = (windows.profiles.score(Label.DISAGREE) >= 0.5) | windows.profiles.says(OPPOSES)
    return dissent
