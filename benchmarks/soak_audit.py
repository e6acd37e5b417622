"""Compares what a soak's members said with what the bot stored and posted."""

import re
from itertools import pairwise

_MARK = re.compile(r"第\d+班")


def lost_messages(store, room):
    """Those that are not stored and tagged as they now stand."""
    texts = store.texts(room.channel)
    return sum(mark not in texts.get(message, "") for message, mark in room.marks.items())


def undeleted_messages(store, room):
    return len(store.texts(room.channel).keys() - room.marks.keys())


def posted(store, room):
    """The kind, start and end of each post that the bot has on record for a channel, in order."""
    query = "SELECT kind, since, until FROM posts WHERE channel = ? AND state = 'posted' ORDER BY since"
    return store.rows(query, room.channel)


def doubled_posts(store, room):
    """Posts beyond those on record, and digests that cover some of the same time."""
    records = posted(store, room)
    digests = [(since, until) for kind, since, until in records if kind == "digest"]
    overlaps = sum(later[0] <= earlier[1] for earlier, later in pairwise(digests))
    return overlaps + max(0, len(room.far.posts(room.channel)) - len(records))


def missed_digests(store, room):
    """Posts on record that the platform lacks, and messages before the schedule's last turn that no digest covers."""
    ((uncovered,),) = store.rows(
        """SELECT count(*) FROM messages m JOIN channels c ON c.id = m.channel JOIN schedules s ON s.channel = c.id
        WHERE c.external = ? AND m.time < s.covered_until AND NOT EXISTS (SELECT 1 FROM posts p
            WHERE p.channel = c.external AND p.state = 'posted' AND m.time BETWEEN p.since AND p.until)""",
        room.channel,
    )
    return uncovered + max(0, len(posted(store, room)) - len(room.far.posts(room.channel)))


def strangers_texts(store, room):
    """Marks of other workspaces' messages, in this one's store or posts."""
    return len(_marks([*store.texts(room.channel).values(), *_posts(room)]) - room.every_mark)


def outdated_quotes(room):
    """Marks of deleted or edited-away text that a post still shows."""
    return len(_marks(_posts(room)) & (room.every_mark - set(room.marks.values())))


def _posts(room):
    return [post.text for post in room.far.posts(room.channel)]


def _marks(texts):
    return {mark for text in texts for mark in _MARK.findall(text)}
