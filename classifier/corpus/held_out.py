"""The data that the shipped encoder never learns from. Settings and thresholds are chosen on it."""

from yoriai.classifier.corpus.records import Post

HELD_OUT_THEMES = frozenset(
    {
        "news-b",
        "slack-dotfiles",
        "slack-general",
        "slack-vital",
        "tourism-wishes",
        "irc-meeting-2",
        "polis-biodiversity",
    }
)
"""Real discussions from the training corpus, for choosing settings and thresholds."""

CHECK_THEMES = frozenset(
    {"chat-volunteer-festival", "decide-parcel-lockers", "forum-school-lunch", "decide-support-chat"}
)
"""Bundled discussions, for checking that learning from corrections does no harm."""


def in_cdcp_test(post: Post) -> bool:
    """Whether a post is in the fifth of the Cornell eRulemaking Corpus that is kept for scoring."""
    return post.theme == "cdcp" and int(post.id.rpartition("/")[2]) % 5 == 0


def is_held_out(post: Post) -> bool:
    return post.theme in HELD_OUT_THEMES or post.theme in CHECK_THEMES or in_cdcp_test(post)
