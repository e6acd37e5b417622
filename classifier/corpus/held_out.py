"""The data that is kept back, to choose settings on and to check the models with."""

from yoriai.classifier.corpus.records import Post

HELD_OUT_COMMUNITIES = frozenset({"dd2030", "ideabox", "ietf-aipref", "julia-help", "nouns", "owasp-crs"})
"""A trial encoder learns without these, and the calibration and thresholds are chosen on its readings of them."""

CHECK_THEMES = frozenset(
    {"chat-volunteer-festival", "decide-parcel-lockers", "forum-school-lunch", "decide-support-chat"}
)
"""Bundled discussions, for checking that learning from corrections does no harm."""


def community_of(post: Post) -> str:
    """An excerpt's theme is its community's name and a number."""
    return post.theme.rpartition("-")[0]


def in_cdcp_test(post: Post) -> bool:
    """Whether a post is in the fifth of the Cornell eRulemaking Corpus that is kept for scoring."""
    return post.theme == "cdcp" and int(post.id.rpartition("/")[2]) % 5 == 0


def is_never_learned(post: Post) -> bool:
    return post.theme in CHECK_THEMES or in_cdcp_test(post)
