"""What else was said about a proposal, beside the sides that people took."""

from yoriai.bot.digest.model import Quote, Side
from yoriai.bot.digest.stances import Proposed
from yoriai.classifier.labels import Label, LinkKind


def objection_unanswered(group: list[Proposed], opposition: Side) -> bool:
    first = opposition.counted[0].ref if opposition.counted else None
    return any(
        not each.channel.unread_after(response.source) and not any(post.responses for post in response.source.run)
        for each in group
        for response in each.responses
        if response.source.message.ref == first
    )


def evidence(group: list[Proposed]) -> tuple[Quote, ...]:
    """Experience told by objectors first, then by backers, then by whoever proposed it."""
    told = [
        (each.channel, post)
        for kind in (LinkKind.OBJECTS, LinkKind.SUPPORTS)
        for each in group
        for response in each.responses
        if response.kind is kind
        for post in response.source.run
    ] + [(each.channel, each.post) for each in group]
    quotes = (
        channel.quote(post, post.best(Label.EXPERIENCE))
        for channel, post in told
        if Label.EXPERIENCE in post.labels and not post.hidden
    )
    return tuple(dict.fromkeys(quote for quote in quotes if quote != group[0].quote))


def other_replies(group: list[Proposed], support: Side, opposition: Side) -> tuple[Quote, ...]:
    """Responses that take no side, the platform's own replies first."""
    sided = {quote.ref for side in (support, opposition) for quote in side.counted + side.likely}
    return tuple(
        each.channel.quote(response.source, response.source.best())
        for each in group
        for response in sorted(each.responses, key=lambda response: not response.aimed)
        if response.source.quotable and response.source.message.ref not in sided
    )
