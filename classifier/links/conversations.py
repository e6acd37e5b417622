"""Groups posts into conversations."""

from collections.abc import Iterable


def conversations(posts: Iterable[tuple[str, Iterable[str]]]) -> dict[str, str]:
    """For each post's id, the id of the post that opened its conversation.

    Takes each post's id with the ids that it follows on from, closest tie first, oldest post first. A post joins one
    conversation only, so that a post that responds to two of them does not merge them.
    """
    openers: dict[str, str] = {}
    for post, earlier in posts:
        openers[post] = next((openers[target] for target in earlier if target in openers), post)
    return openers
