"""A digest as JSON: every item, with its sentence uncut."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

from yoriai.bot.digest.model import Digest, Proposal, Quote, Side

FORMAT_VERSION = 1


def as_json(digest: Digest) -> str:
    record = {
        "version": FORMAT_VERSION,
        "channels": digest.channels,
        "since": digest.since,
        "until": digest.until,
        "activity": asdict(digest.activity) | {"threads": digest.threads},
        "previous": digest.previous and asdict(digest.previous),
        "waiting": _quotes(digest.waiting),
        "questions": [
            _quote(each.quote) | {"first_post": each.first_post, "also_asking": each.also_asking}
            for each in digest.open_questions
        ],
        "proposals": [_proposal(each) for each in digest.proposals],
        "news": [
            _quote(each.quote) | {"decided": each.decided, "proposal": each.proposal and _quote(each.proposal)}
            for each in digest.news
        ],
        "topics": [{"phrase": each.phrase, "messages": len(each.messages), "url": each.url} for each in digest.topics],
        "caveats": digest.caveats,
    }
    return json.dumps(record, ensure_ascii=False, indent=2, default=datetime.isoformat) + "\n"


def _proposal(proposal: Proposal) -> dict[str, Any]:
    return _quote(proposal.quote) | {
        "standing": proposal.standing,
        "in_passing": proposal.in_passing,
        "first_post": proposal.first_post,
        "also_proposing": proposal.also_proposing,
        "took_part": proposal.took_part,
        "support": _side(proposal.support),
        "opposition": _side(proposal.opposition),
        "evidence": _quotes(proposal.evidence),
        "replies": _quotes(proposal.replies),
        "report": proposal.report and _quote(proposal.report),
    }


def _side(side: Side) -> dict[str, Any]:
    return {
        "people": side.people,
        "by_reply": side.by_reply,
        "by_reaction": side.by_reaction,
        "counted": _quotes(side.counted),
        "likely": _quotes(side.likely),
    }


def _quotes(quotes: Iterable[Quote]) -> list[dict[str, Any]]:
    return [_quote(quote) for quote in quotes]


def _quote(quote: Quote) -> dict[str, Any]:
    return {
        "id": quote.ref.id,
        "text": quote.whole,
        "author": quote.author,
        "author_name": quote.author_name,
        "time": quote.time,
        "channel": quote.channel,
        "url": quote.url,
    }
