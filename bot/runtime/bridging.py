"""Opting out and in for people who post through a bridge. No command of theirs can reach the bot, but a message can."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime

from yoriai.bot.domain.messages import Message, is_bridged
from yoriai.bot.store import erasure, erasure_record, workspaces
from yoriai.bot.store.database import Session
from yoriai.bot.store.erasure_record import Erased, Erasure

_REQUEST = re.compile(r"[\W_]*yoriai\W*opt\W?(out|in)[\W_]*")
_LONGEST_REQUEST = 40


async def follow_requests(db: Session, messages: Sequence[Message], now: datetime) -> None:
    """History repeats them, and in any order, so each counts only against earlier ones."""
    requests = [(each.edited or each.time or now, wish, each) for each in messages if (wish := _wish_in(each))]
    for at, wish, message in sorted(requests, key=lambda request: request[0]):
        workspace, member = message.place.workspace, message.author
        # The record of erasures cannot tell an opt-in from the operator's `forget`, which lifts no opt-out.
        bookmark = f"opted in: {member}"
        opted_in = float(await workspaces.bookmark(db, workspace, bookmark) or 0)
        opted_out = (await erasure_record.erased_among(db, message.place, Erased.OPTOUT, [member])).get(member, 0)
        if at.timestamp() <= max(opted_in, opted_out):
            continue
        if wish == "out":
            await erasure.erase(db, Erasure(workspace, Erased.OPTOUT, at, target=member))
        elif opted_out:
            await erasure_record.opt_in(db, workspace, member, at)
            await workspaces.set_bookmark(db, workspace, bookmark, str(at.timestamp()))


def _wish_in(message: Message) -> str | None:
    """Only a message that says nothing else, so that telling others how erases nothing."""
    if not is_bridged(message.author) or len(message.text) > _LONGEST_REQUEST:
        return None
    request = _REQUEST.fullmatch(unicodedata.normalize("NFKC", message.text).lower())
    return request[1] if request else None
