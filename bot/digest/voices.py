"""What else was said about a proposal, beside the sides that people took."""

from yoriai.bot.digest.model import Quote, Side
from yoriai.bot.digest.post import Response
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


def evidence(group: list[Proposed], support: Side, opposition: Side) -> tuple[Quote, ...]:
    """Experience told by objectors first, then by backers, then by whoever proposed it."""
    speakers = {
        voice.source.message.ref: (each.channel, voice.source)
        for each in group
        for response in each.responses
        for voice in (response, *response.source.responses)
    }
    sided = (speakers[quote.ref] for side in (opposition, support) for quote in side.counted + side.likely)
    told = [(channel, post) for channel, speaker in sided for post in speaker.run]
    told += [(each.channel, each.post) for each in group]
    quotes = (
        channel.quote(post, post.best(Label.EXPERIENCE))
        for channel, post in told
        if Label.EXPERIENCE in post.labels and not post.hidden
    )
    return tuple(dict.fromkeys(quote for quote in quotes if quote.whole not in group[0].quote.whole))


def other_replies(group: list[Proposed], support: Side, opposition: Side, report: Quote | None) -> tuple[Quote, ...]:
    """Responses that take no side, the platform's own replies first."""
    sided = {quote.ref for side in (support, opposition) for quote in side.counted + side.likely}
    sided |= {report.ref} if report else set()
    return tuple(
        each.channel.quote(response.source, response.source.best())
        for each in group
        for response in sorted(each.responses, key=lambda response: not response.aimed)
        if response.source.quotable and _adds_something(response) and response.source.message.ref not in sided
    )


def _adds_something(response: Response) -> bool:
    """More than "thanks" or "I see", and not a loose guess from further down the channel."""
    return bool(response.source.labels) and (response.aimed or response.is_next or response.kind is not LinkKind.OTHER)
