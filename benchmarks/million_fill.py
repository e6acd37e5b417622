"""Swells a database with copies of the messages that it holds, each with its labels, vectors and leads."""

import sqlite3
import time
from contextlib import closing

DAY = 86_400
OTHER_WORKSPACES = 49
OLDEST_DAYS = 89
BEYOND_A_WEEKS_REACH_DAYS = 22


def fill(database, total):
    """Half go into the first channel's past, beyond what a week's digest reads, and half into other workspaces."""
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; BEGIN")
        ((real, last),) = db.execute("SELECT count(*), max(id) FROM messages")
        for number in range(OTHER_WORKSPACES):
            workspace = db.execute("INSERT INTO workspaces (platform, external) VALUES ('discord', ?)", (number,))
            db.execute(
                "INSERT INTO channels (workspace, external, state) VALUES (?1, ?1, 'on')", (workspace.lastrowid,)
            )
        db.execute("CREATE TEMP TABLE originals AS SELECT id FROM messages ORDER BY time")
        db.execute(
            """CREATE TEMP TABLE copies AS
            WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :copies)
            SELECT :last + 1 + n AS id, o.id AS original, (n / :real) || '/' AS lap,
                iif(n / :real % 2, 2 + n / :real / 2 % :others, 1) AS channel,
                :oldest + n * iif(n / :real % 2, :whole, :past) / :copies AS time
            FROM numbers JOIN originals o ON o.rowid = 1 + n % :real""",
            {
                "copies": total - real,
                "real": real,
                "last": last,
                "others": OTHER_WORKSPACES,
                "oldest": time.time() - OLDEST_DAYS * DAY,
                "whole": float(OLDEST_DAYS * DAY),
                "past": float((OLDEST_DAYS - BEYOND_A_WEEKS_REACH_DAYS) * DAY),
            },
        )
        # The platform lacks the copies, so they must lie before the history that the bot rechecks, and out of review.
        db.execute("UPDATE channels SET history_from = ?", (time.time() - BEYOND_A_WEEKS_REACH_DAYS * DAY,))
        db.executescript(_COPY)
        db.execute("UPDATE messages SET review_priority = 0 WHERE id > ?", (last,))
        db.execute("PRAGMA journal_mode = WAL")


def spread(database, total, week):
    """Replaces the messages with `total` copies in the channels that it has, `week` in each of the last four weeks.

    A tenth mention a member, one in a thousand is a decision, and one in ten thousand an open task.
    """
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; BEGIN")
        ((real, last, channels),) = db.execute(
            "SELECT count(*), max(id), (SELECT count(*) FROM channels) FROM messages"
        )
        db.execute("CREATE TEMP TABLE originals AS SELECT id FROM messages ORDER BY time")
        db.execute(
            """CREATE TEMP TABLE copies AS
            WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :total)
            SELECT :last + 1 + n AS id, o.id AS original, 1 + n % :channels AS channel,
                ((n / :channels + n % :channels * 97) / :real * :channels + n % :channels) || '/' AS lap,
                :now - iif(n < :older, 28 + (:days - 28.0) * (:older - n) / :older,
                    7.0 * (:total - n) / :week) * :day AS time
            FROM numbers JOIN originals o ON o.rowid = 1 + (n / :channels + n % :channels * 97) % :real""",
            {"total": total, "real": real, "last": last, "channels": channels, "week": week, "older": total - 4 * week}
            | {"now": time.time(), "days": OLDEST_DAYS, "day": DAY},
        )
        db.executescript(
            f"""{_COPY}
            DELETE FROM contents WHERE message <= {last}; DELETE FROM messages WHERE id <= {last};
            UPDATE messages
                SET mentions = json_array((SELECT author FROM messages m WHERE m.id = messages.id - {channels}))
                WHERE id % 101 < 10 AND id > {last + channels};
            INSERT INTO marks (channel, target, whole_thread, mark, member, at, owner)
                SELECT channel, external, 0, iif(id % 997, 'task', 'decided'), author, time, iif(id % 997, author, '')
                FROM messages WHERE id % 997 = 0 OR id % 9973 = 0;
            UPDATE channels SET history_from = (SELECT min(time) FROM copies);
            PRAGMA journal_mode = WAL"""
        )


_COPY = """
INSERT INTO messages (id, workspace, channel, external, thread, private, reply_to, author, mentions, url, time,
    changed_at, live, stage, leads, review_priority)
SELECT c.id, (SELECT workspace FROM channels WHERE id = c.channel), c.channel, lap || external, lap || thread, private,
    lap || reply_to, author, mentions, url, c.time, c.time, 1, 2, replace(leads, '["', '["' || lap), review_priority
FROM copies c CROSS JOIN messages m ON m.id = original;

INSERT INTO contents (message, author_name, text, sentences, signals, vectors)
SELECT c.id, author_name, replace(text, '班', char(0x4E00 + CAST(lap AS INTEGER))), sentences, signals, vectors
FROM copies c CROSS JOIN contents ON message = original;

INSERT INTO reactions SELECT c.channel, lap || r.message, emoji, member, count, c.time
FROM copies c CROSS JOIN messages m ON m.id = original CROSS JOIN reactions r
ON r.channel = m.channel AND r.message = m.external;

INSERT INTO emojis SELECT channel, external, 'question', thread, author, 1, 1, time FROM messages
WHERE id IN (SELECT id FROM copies WHERE id % 2);
"""
