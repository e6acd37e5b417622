"""A digest as JSON: every item, with its sentence uncut."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from yoriai.adapters.report.topics import Topic
from yoriai.bot.digest.contents import Digest, Entry, Quote, Side, Standing
from yoriai.bot.digest.writing import claims_of
from yoriai.bot.domain.discussion import Mark
from yoriai.bot.survey.contents import Answer, Survey, Theme, respondents
from yoriai.classifier.corpus.pages import Claims
from yoriai.classifier.labels import ItemKind

FORMAT_VERSION = 1


def as_json(digest: Digest, topics: Sequence[Topic], surveys: Sequence[Survey] = ()) -> str:
    waiting = {quote.ref for quote in digest.waiting}
    proposals = sorted(digest.likely(ItemKind.PROPOSAL), key=lambda entry: list(Standing).index(entry.standing))
    reported = {entry.report.ref: entry.quote for entry in proposals if entry.report}
    apart = [each for each in surveys if not each.voted]  # A poll is in the digest already.
    messages, people = digest.turnout
    messages += sum(each.answers + each.blank for each in apart)
    people += len(respondents(apart))
    record = {
        "version": FORMAT_VERSION,
        "channels": [*digest.channels, *(each.question for each in apart)],
        "since": digest.since,
        "until": digest.until,
        "activity": {"messages": messages, "people": people, "threads": digest.threads},
        "previous": digest.previous and digest.previous._asdict(),
        "first_page": [_claims(claims_of(entry)) | _quote(entry.quote) for entry in digest.first_page],
        "waiting": _quotes(digest.waiting),
        "questions": [
            _quote(each.quote) | {"first_post": each.first_post, "also_asking": each.repeats}
            for each in digest.likely(ItemKind.QUESTION)
            if each.ref in waiting
        ],
        "proposals": [_proposal(each) for each in proposals],
        "news": [
            _quote(each.quote)
            | {"decided": Mark.DECIDED in each.marks, "proposal": _quote_or_null(reported.get(each.ref))}
            for each in digest.likely(ItemKind.NEWS, ItemKind.DECISION)
        ],
        "topics": [each._asdict() for each in topics],
        "caveats": digest.caveats,
        "surveys": [_survey(each) for each in surveys],
    }
    return json.dumps(record, ensure_ascii=False, indent=2, default=datetime.isoformat) + "\n"


def _claims(claims: Claims) -> dict[str, Any]:
    return {name: value for name, value in asdict(claims).items() if value}


def _proposal(proposal: Entry) -> dict[str, Any]:
    return _quote(proposal.quote) | {
        "standing": proposal.standing,
        "in_passing": not proposal.worth_a_line,
        "first_post": proposal.first_post,
        "also_proposing": proposal.repeats,
        "took_part": proposal.took_part,
        "support": _side(proposal.support),
        "opposition": _side(proposal.opposition),
        "evidence": _quotes(proposal.evidence),
        "replies": _quotes(proposal.others),
        "report": _quote_or_null(proposal.report),
    }


def _side(side: Side) -> dict[str, Any]:
    return {
        "people": side.people,
        "by_reply": len(side.counted),
        "by_reaction": side.by_reaction,
        "counted": _quotes(side.counted),
        "likely": _quotes(side.likely),
    }


def _survey(survey: Survey) -> dict[str, Any]:
    return {
        "question": survey.question,
        "people": len(survey.people),
        "answers": survey.answers,
        "blank": survey.blank,
        "by": {
            each.column: [{"value": segment.value, "people": len(segment.people)} for segment in each.segments]
            for each in survey.breakdowns
        },
        "themes": [{"name": each.name} | _theme(each, survey) for each in survey.themes],
        "rest": _theme(survey.rest, survey),
    }


def _theme(theme: Theme, survey: Survey) -> dict[str, Any]:
    return {
        "people": len(theme.people),
        "by": {
            each.column: [{"value": segment.value, "people": segment.among(theme)} for segment in each.segments]
            for each in survey.breakdowns
        },
        "typical": [_answer(each) for each in theme.typical],
        "answers": [_answer(each) for each in theme.answers],
    }


def _answer(answer: Answer) -> dict[str, Any]:
    return _quote(answer.quote) | ({"for": answer.votes[0], "against": answer.votes[1]} if answer.votes else {})


def _quote_or_null(quote: Quote | None) -> dict[str, Any] | None:
    return _quote(quote) if quote else None


def _quotes(quotes: Iterable[Quote]) -> list[dict[str, Any]]:
    return [_quote(quote) for quote in quotes]


def _quote(quote: Quote) -> dict[str, Any]:
    return {
        "id": quote.ref.id,
        "text": quote.text,
        "author": quote.author,
        "author_name": quote.author_name,
        "time": quote.time,
        "channel": quote.channel,
        "url": quote.url,
    }
