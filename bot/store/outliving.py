"""The records that outlive a stored message. Listing one here has its message rechecked, and its channel followed."""

from datetime import datetime

from yoriai.bot.store.database import Session

_RECORDS = (
    "SELECT message, thread FROM quotes WHERE channel = ?1",
    # Only one made in the chat is sure to name a message as its platform does.
    """SELECT k.message, k.thread FROM channels c JOIN workspaces w ON w.id = c.workspace
    JOIN corrections k ON k.workspace = w.id AND k.channel = c.external
    WHERE c.id = ?1 AND k.origin = w.platform AND k.moderator IS NOT NULL""",
)
"""Each gives the id and the thread of the messages that it keeps something of, in the channel `?1`."""

_ALL = " UNION ALL ".join(_RECORDS)


async def any_in(db: Session, channel_id: int) -> bool:
    return bool(await db.value(f"SELECT EXISTS ({_ALL})", channel_id))


async def beyond_history(db: Session, channel_id: int, since: datetime, limit: int) -> dict[str, str | None]:
    """Each message's thread, for all that is kept and that reading the history since then would not check.

    They come in any order, so that restarts cannot keep the same ones waiting.
    """
    rows = await db.all(
        f"""SELECT * FROM (SELECT message, thread FROM ({_ALL})
        WHERE NOT EXISTS (SELECT 1 FROM messages WHERE channel = ?1 AND external = message)
        UNION SELECT external, thread FROM messages WHERE channel = ?1 AND time < ?2)
        ORDER BY random() LIMIT ?3""",
        *(channel_id, since, limit),
    )
    return {row[0]: row[1] for row in rows}
