"""Finds the few messages that concern one member or one message, without loading a channel. All come as row ids."""

from collections.abc import Sequence
from datetime import datetime

from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session, as_json
from yoriai.bot.store.marks import IS_HIDDEN

BEFORE, AFTER = 10, 20
"""How many neighbours give a message its context."""
MOST_RESPONSES = 200

_IN_CHANNELS = "m.channel IN (SELECT value FROM json_each(?1))"
_HAS_MARK = "SELECT 1 FROM marks k WHERE k.channel = m.channel AND k.target = m.external"


async def addressed_to(
    db: Session, channels: Sequence[Channel], member: str, since: datetime, until: datetime, limit: int
) -> list[tuple[int, int]]:
    """The latest that mention or reply to a member, who has not responded since: each one's channel and id.

    Being in their thread is a reply to them only straight after a message of theirs, and with nobody else mentioned.
    """
    rows = await db.all(
        f"""WITH mine AS MATERIALIZED (
            SELECT channel, external, thread, reply_to, mentions, leads, time FROM messages m
            WHERE workspace = ?6 AND author = ?2 AND +{_IN_CHANNELS}),
        recent AS MATERIALIZED (SELECT * FROM mine WHERE time >= ?3),
        addressed AS (
            SELECT id FROM messages m INDEXED BY messages_with_mentions
            WHERE {_IN_CHANNELS} AND time BETWEEN ?3 AND ?4 AND mentions != '[]' AND instr(mentions, json_quote(?2))
            UNION SELECT m.id FROM mine p CROSS JOIN messages m INDEXED BY messages_by_parent
            ON m.channel = p.channel AND m.reply_to = p.external
            WHERE m.time BETWEEN ?3 AND ?4 AND m.reply_to IS NOT m.thread
            UNION SELECT m.id FROM mine p CROSS JOIN messages m ON m.id = (
                SELECT id FROM messages WHERE channel = p.channel AND thread = coalesce(p.thread, p.external)
                AND time > p.time ORDER BY time LIMIT 1)
            WHERE m.time BETWEEN ?3 AND ?4 AND m.mentions = '[]' AND m.reply_to = m.thread
            AND EXISTS (SELECT 1 FROM messages WHERE channel = m.channel AND external = m.thread AND author = ?2))
        SELECT m.channel, m.id FROM addressed a CROSS JOIN messages m ON m.id = a.id
        WHERE m.author != ?2 AND NOT {IS_HIDDEN}
        AND NOT EXISTS ({_HAS_MARK} AND mark NOT IN ('dismissed', 'miscounted'))
        AND NOT EXISTS (SELECT 1 FROM recent r WHERE r.channel = m.channel AND r.time > m.time AND (
            r.reply_to = m.external OR instr(r.mentions, json_quote(m.author))
            OR (r.thread IN (m.thread, m.external) AND coalesce(r.reply_to, r.thread) = r.thread AND r.mentions = '[]')
            OR EXISTS (SELECT 1 FROM json_each(r.leads) WHERE json_extract(value, '$[0]') = m.external
                AND {" + ".join(f"json_extract(value, '$[{at}]')" for at in range(1, 5))} >= 0.5)))
        ORDER BY m.time DESC LIMIT ?5""",
        *(as_json(channel.id for channel in channels), member, since, until, limit, channels[0].workspace_id),
    )
    return [(channel, message) for channel, message in rows]


async def written_by(
    db: Session, channels: Sequence[Channel], member: str, since: datetime, until: datetime, limit: int
) -> list[tuple[int, int]]:
    """The latest that a member posted in a period, or that were marked in it: each one's channel and id."""
    rows = await db.all(
        f"""SELECT channel, id FROM (SELECT channel, id, max(time, coalesce(
                (SELECT max(at) FROM marks k WHERE k.channel = m.channel AND k.target = m.external), 0)) AS latest
            FROM messages m WHERE workspace = ?6 AND author = ?2 AND +{_IN_CHANNELS} AND time <= ?4 AND NOT {IS_HIDDEN})
        WHERE latest >= ?3 ORDER BY latest DESC LIMIT ?5""",
        *(as_json(channel.id for channel in channels), member, since, until, limit, channels[0].workspace_id),
    )
    return [(channel, message) for channel, message in rows]


async def around(db: Session, row_id: int) -> list[int]:
    """A message with its neighbours, what it replies to, and what may respond to it.

    Of private threads, only its own is looked into.
    """

    def near(condition: str, order: str, limit: int) -> str:
        return f"""SELECT * FROM (SELECT n.id FROM messages m CROSS JOIN messages n ON n.channel = m.channel
            WHERE m.id = ?1 AND (NOT n.private OR n.thread = m.thread) AND {condition}
            ORDER BY {order} LIMIT {limit})"""

    named = "SELECT result FROM marks WHERE channel = m.channel AND target = m.external"
    queries = (
        near("n.time <= m.time", "n.time DESC", BEFORE),
        near("n.time > m.time", "n.time", AFTER),
        near(f"n.external IN (SELECT m.external UNION SELECT m.reply_to UNION SELECT m.thread UNION {named})", "1", 9),
        near("n.thread = coalesce(m.thread, m.external) AND n.time > m.time", "n.time", MOST_RESPONSES),
        near("n.reply_to = m.external", "+n.time", MOST_RESPONSES),
        near("n.time > m.time AND instr(n.leads, json_quote(m.external))", "n.time", MOST_RESPONSES),
    )
    return await db.column(" UNION ".join(queries), row_id)


async def count_since(db: Session, channel: Channel, since: datetime) -> int:
    count: int = await db.value("SELECT count(*) FROM messages WHERE channel = ? AND time >= ?", channel.id, since)
    return count
