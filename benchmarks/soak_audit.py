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


def unfinished(store, queued_before):
    """Emojis are not counted: one that could not be taken off while its channel was shut waits an hour."""
    query = """SELECT (SELECT count(*) FROM messages WHERE stage < 2)
        + (SELECT count(*) FROM posts WHERE outdated > 0 OR (state IN ('waiting', 'sending') AND created_at < ?))"""
    return store.rows(query, queued_before)[0][0]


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


def missed_digests(store, room, since):
    """Posts on record that the platform lacks, and messages before the schedule's last turn that no digest covers."""
    ((uncovered,),) = store.rows(
        """SELECT count(*) FROM messages m JOIN channels c ON c.id = m.channel JOIN schedules s ON s.channel = c.id
        WHERE c.external = ? AND m.time > ? AND m.time < s.covered_until AND NOT EXISTS (SELECT 1 FROM posts p
            WHERE p.channel = c.external AND p.kind = 'digest' AND p.state = 'posted'
            AND m.time BETWEEN p.since AND p.until)""",
        room.channel,
        since,
    )
    return uncovered + max(0, len(posted(store, room)) - len(room.far.posts(room.channel)))


def strangers_texts(store, community):
    """Marks of other workspaces' messages, in this one's store or posts."""
    texts = [text for room in community.rooms for text in store.texts(room.channel).values()]
    return len(marks_in([*texts, *_posts(community.hall)]).difference(*(room.every_mark for room in community.rooms)))


def deleted_when_shown(soak):
    """Marks in a post's first version, or in a private summary, of messages that had been deleted by then."""
    posts = [("post", when, marks_in([text])) for far in soak.sides for when, text in far.published]
    answers = [("summary", when, marks_in([text])) for each in soak.communities for when, text in each.answers]
    return len(_delays(soak, posts + answers))


def deleted_when_added(soak):
    """Seconds since the deletion, for each mark that a rewrite added too late."""
    rewrites = [each for far in soak.sides for each in far.rewritten]
    return _delays(soak, [("rewrite", when, marks_in([new]) - marks_in([old])) for when, old, new in rewrites])


def _delays(soak, shown):
    deleted = {mark: (room, when) for room in soak.rooms for mark, when in room.deleted_at.items()}
    late = [(kind, when, *deleted[mark]) for kind, when, marks in shown for mark in marks & deleted.keys()]
    late = [(kind, room, when - deleted_at) for kind, when, room, deleted_at in late if when > deleted_at]
    for kind, room, seconds in late:
        print(f"  a {kind} on {room.far.name} quoted the {room.name} {seconds:.3f} s after the deletion")
    return [seconds for _, _, seconds in late]


def outdated_quotes(community):
    """Marks of deleted or edited-away text that a post still shows."""
    return sum(len(marks_in(_posts(community.hall)) & _outdated(room)) for room in community.rooms)


def quotes_of_the_shut(community):
    return 0 if community.annex.readable else len(marks_in(_posts(community.hall)) & community.annex.every_mark)


def outdated_names(community):
    return sum(bool(re.search(rf"{name}(?!\d)", "\n".join(_posts(community.hall)))) for name in community.old_names)


def outdated_on_disk(store, rooms):
    """Leaving out the channels that are in their seven days."""
    on_disk = marks_in(path.read_bytes().decode(errors="ignore") for path in store.data_dir.iterdir())
    return sum(len(on_disk & _outdated(room)) for room in rooms if room.readable)


def _outdated(room):
    return room.every_mark - set(room.marks.values())


def _posts(room):
    return [post.text for post in room.far.posts(room.channel)]


def marks_in(texts):
    return {mark for text in texts for mark in _MARK.findall(text)}
