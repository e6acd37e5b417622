"""The outbox: recipes for the bot's posts, and which messages each one quotes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from yoriai.bot.domain.edits import Edits
from yoriai.bot.domain.messages import Message, MessageRef, Place, Workspace
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Row, Session, as_json, moment, padded
from yoriai.bot.store.workspaces import ID_OF, workspace_of
from yoriai.bot.wording import Language


class Kind(StrEnum):
    NOTICE = "notice"
    DIGEST = "digest"
    """Posted on a schedule."""
    SUMMARY = "summary"
    """Asked for by a member."""
    LABELS = "labels"
    WARNING = "warning"
    """That opt-outs may have been lost."""
    ANSWER = "answer"
    """A private answer that stays on the platform. The adapter sends it, and it can only be withdrawn."""
    SUBSCRIPTION = "subscription"
    """A member's own periodic digest."""
    PREVIEW = "preview"
    """A periodic digest, shown ahead to the moderator who may edit it."""
    REMINDER = "reminder"

    @property
    def is_direct(self) -> bool:
        """Whether it goes to the recipe's member alone."""
        return self in (Kind.SUBSCRIPTION, Kind.PREVIEW, Kind.REMINDER)

    @property
    def awaits_its_period(self) -> bool:
        return self in (Kind.DIGEST, Kind.SUBSCRIPTION, Kind.PREVIEW)


class Stage(StrEnum):
    PRIVATE = "private"
    """A draft: a summary that is not shared, or a periodic digest that is not yet due."""
    WAITING = "waiting"
    SENDING = "sending"
    """It may or may not have reached the platform."""
    POSTED = "posted"


@dataclass(frozen=True, slots=True)
class Recipe:
    kind: Kind
    sources: tuple[Place, ...]
    """One thread, or whole channels. A schedule's own channel comes first."""
    since: datetime
    until: datetime
    language: Language
    zone: ZoneInfo
    destination: Place
    """Has no channel for a direct message that is not yet sent."""
    message: str | None = None
    """The message whose labels are shown, or whose task is recalled. For a preview, the id of its draft."""
    member: str = ""
    """Who may edit it, or who gets it directly."""
    edits: Edits = field(default_factory=Edits)


@dataclass(frozen=True, slots=True)
class BotPost:
    id: int
    recipe: Recipe
    stage: Stage
    key: str
    created_at: datetime
    external: str | None
    outdated: int


async def add_post(db: Session, recipe: Recipe, stage: Stage, now: datetime, key: str | None = None) -> int:
    """A post with a `key` of its own is added once, however often its request is repeated."""
    destination = recipe.destination
    if key and (earlier := await with_key(db, destination.workspace, key)):
        return earlier.id
    post_id: int = await db.value(
        f"""INSERT INTO posts (workspace, kind, state, created_at, language, timezone, sources, source_thread,
        source_message, since, until, channel, thread, key, member)
        VALUES ({ID_OF}, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14,
        coalesce(?15, lower(hex(randomblob(10)))), ?16) RETURNING id""",
        *(destination.workspace.platform, destination.workspace.id, recipe.kind, stage, now),
        *(recipe.language, recipe.zone.key, as_json(source.channel for source in recipe.sources)),
        *(
            recipe.sources[0].thread,
            recipe.message,
            recipe.since,
            recipe.until,
            destination.channel,
            destination.thread,
            key,
            recipe.member,
        ),
    )
    return post_id


_SELECT = """SELECT p.*, w.platform, w.external AS workspace_external
    FROM posts p JOIN workspaces w ON w.id = p.workspace"""


async def find_post(db: Session, post_id: int) -> BotPost | None:
    rows = await db.all(f"{_SELECT} WHERE p.id = ?", post_id)
    return _post(rows[0]) if rows else None


async def with_key(db: Session, workspace: Workspace, key: str) -> BotPost | None:
    rows = await db.all(f"{_SELECT} WHERE p.workspace = {ID_OF} AND p.key = ?3", workspace.platform, workspace.id, key)
    return _post(rows[0]) if rows else None


def _post(row: Row) -> BotPost:
    workspace = workspace_of(row)
    recipe = Recipe(
        kind=Kind(row["kind"]),
        sources=tuple(Place(workspace, channel, row["source_thread"]) for channel in json.loads(row["sources"])),
        since=moment(row["since"]),
        until=moment(row["until"]),
        language=Language(row["language"]),
        zone=ZoneInfo(row["timezone"]),
        destination=Place(workspace, row["channel"], row["thread"]),
        message=row["source_message"],
        member=row["member"],
        edits=_edits(row, workspace),
    )
    return BotPost(
        id=row["id"],
        recipe=recipe,
        stage=Stage(row["state"]),
        key=row["key"],
        created_at=moment(row["created_at"]),
        external=row["external"],
        outdated=row["outdated"],
    )


def _edits(row: Row, workspace: Workspace) -> Edits:
    order, dropped, added = (
        tuple(MessageRef(Place(workspace, channel), message) for channel, message in refs)
        for refs in json.loads(row["edits"] or "[[], [], []]")
    )
    return Edits(order, dropped, added, row["introduction"])


async def save_edits(db: Session, post: BotPost, edits: Edits, now: datetime) -> bool:
    """Returns False if it is no longer a draft."""
    lists = (edits.order, edits.dropped, edits.added)
    named = as_json([(ref.place.channel, ref.id) for ref in refs] for refs in lists)
    if post.recipe.edits.introduction not in ("", edits.introduction):
        await count_change(db, post.recipe.destination.workspace)  # The old words then leave the log.
    return bool(
        await db.all(
            """UPDATE posts SET edits = ?, padding = ?, introduction = ?, created_at = ?
            WHERE id = ? AND state = 'private' RETURNING 1""",
            *(named, *padded(edits.introduction), now, post.id),
        )
    )


async def drafts_of(db: Session, workspace: Workspace, member: str) -> list[BotPost]:
    """The one that they last touched comes first."""
    rows = await db.all(
        f"{_SELECT} WHERE p.workspace = {ID_OF} AND member = ?3 AND state = 'private' ORDER BY created_at DESC",
        *(workspace.platform, workspace.id, member),
    )
    return [_post(row) for row in rows]


async def coming_digest(db: Session, channel: Place) -> BotPost | None:
    """The draft of a channel's next periodic digest, which it has from its preview on."""
    rows = await db.all(
        f"""{_SELECT} WHERE p.workspace = {ID_OF} AND state = 'private' AND kind = 'digest'
        AND json_extract(sources, '$[0]') = ?3""",
        *(channel.workspace.platform, channel.workspace.id, channel.channel),
    )
    return _post(rows[0]) if rows else None


async def delete_coming_digest(db: Session, channel: Place) -> None:
    if draft := await coming_digest(db, channel):
        await delete_post(db, draft)


async def forget_introductions(db: Session, workspace: Workspace, condition: str, *parameters: object) -> None:
    """The condition's parameters start at `?3`."""
    await db.run(
        f"""UPDATE posts SET padding = NULL, introduction = '', outdated = outdated + (state IN ('sending', 'posted'))
        WHERE workspace = {ID_OF} AND introduction != '' AND ({condition})""",
        *(workspace.platform, workspace.id, *parameters),
    )


async def forget_member(db: Session, workspace: Workspace, member: str) -> None:
    """What has been sent to them stays on record, so that deletions still reach it."""
    await forget_introductions(db, workspace, "member = ?3", member)
    await db.run(
        f"""DELETE FROM posts WHERE workspace = {ID_OF} AND member = ?3
        AND (state = 'private' OR (state = 'waiting' AND channel = ''))""",
        *(workspace.platform, workspace.id, member),
    )
    await db.run(
        f"UPDATE posts SET member = '' WHERE workspace = {ID_OF} AND member = ?3 AND kind IN ('summary', 'digest')",
        *(workspace.platform, workspace.id, member),
    )


_UNFINISHED = "FROM posts INDEXED BY posts_to_send WHERE (state IN ('waiting', 'sending') OR outdated > 0)"


async def unfinished(db: Session) -> list[BotPost]:
    return [_post(row) for row in await db.all(f"{_SELECT} WHERE p.id IN (SELECT id {_UNFINISHED})")]


async def last_digest_at(db: Session) -> datetime | None:
    seconds = await db.value("SELECT max(created_at) FROM posts WHERE kind = 'digest' AND state = 'posted'")
    return moment(seconds) if seconds else None


async def share(db: Session, post: BotPost, now: datetime) -> None:
    await db.run("UPDATE posts SET state = 'waiting', created_at = ? WHERE id = ? AND state = 'private'", now, post.id)


async def set_stage(db: Session, post: BotPost, stage: Stage) -> None:
    await db.run("UPDATE posts SET state = ?, outdated = 0 WHERE id = ?", stage, post.id)


async def set_posted(db: Session, post: BotPost, ref: MessageRef) -> None:
    await db.run(
        "UPDATE posts SET state = 'posted', channel = ?, thread = ?, external = ? WHERE id = ?",
        *(ref.place.channel, ref.place.thread, ref.id, post.id),
    )


async def begin_sending(db: Session, post: BotPost) -> bool:
    """Returns False if the post has been erased meanwhile."""
    return bool(await db.all("UPDATE posts SET state = 'sending' WHERE id = ? RETURNING 1", post.id))


async def revise(db: Session, post: BotPost, recipe: Recipe) -> None:
    await db.run(
        "UPDATE posts SET since = ?, until = ?, sources = ?, channel = ?, language = ?, timezone = ? WHERE id = ?",
        *(recipe.since, recipe.until, as_json(source.channel for source in recipe.sources)),
        *(recipe.destination.channel, recipe.language, recipe.zone.key, post.id),
    )


async def quotes_untagged(db: Session, post: BotPost) -> bool:
    return bool(
        await db.value(
            """SELECT 1 FROM quotes q JOIN messages m ON m.channel = q.channel AND m.external = q.message
            WHERE q.post = ? AND m.stage = 0""",
            post.id,
        )
    )


async def delete_post(db: Session, post: BotPost) -> None:
    await db.run("DELETE FROM posts WHERE id = ?", post.id)


async def add_quotes(db: Session, post: BotPost, quoted: Sequence[Message]) -> None:
    workspace = post.recipe.destination.workspace
    await db.run_each(
        f"""INSERT OR IGNORE INTO quotes SELECT p.id, c.id, ?5, ?6, ?7 FROM posts p, channels c
        WHERE p.id = ?3 AND c.workspace = {ID_OF} AND c.external = ?4""",
        [
            (workspace.platform, workspace.id, post.id, each.place.channel, each.id, each.place.thread, each.author)
            for each in quoted
        ],
    )


async def set_rewritten(db: Session, post: BotPost, quoted: Sequence[Message]) -> None:
    """Quotes of what is lost stay on record, so that its return rewrites the post again."""
    await db.run(
        """DELETE FROM quotes WHERE post = ? AND (SELECT loss FROM channels WHERE id = channel) IS NULL
        AND (channel, message) NOT IN (SELECT channel, message FROM lost_messages)""",
        post.id,
    )
    await add_quotes(db, post, quoted)
    await db.run("UPDATE posts SET outdated = max(0, outdated - ?) WHERE id = ?", post.outdated, post.id)


async def set_outdated(db: Session, post: BotPost) -> None:
    await db.run("UPDATE posts SET outdated = outdated + 1 WHERE id = ?", post.id)


async def outdate(db: Session, channel: Channel, condition: str, *parameters: object) -> None:
    """Queues a rewrite of the posts with a quote that meets the condition, whose parameters start at `?2`."""
    await db.run(
        f"""UPDATE posts SET outdated = outdated + 1
        WHERE id IN (SELECT post FROM quotes WHERE channel = ?1 AND ({condition}))""",
        *(channel.id, *parameters),
    )


async def count_change(db: Session, workspace: Workspace) -> None:
    """Tells a post that is being built, whose quotes are not yet recorded, that it may already be outdated."""
    await db.run(f"UPDATE workspaces SET revision = revision + 1 WHERE id = {ID_OF}", workspace.platform, workspace.id)


async def labelled_in(db: Session, ref: MessageRef) -> str | None:
    """The message whose labels one of the bot's posts lists."""
    workspace = ref.place.workspace
    message: str | None = await db.value(
        f"SELECT source_message FROM posts WHERE workspace = {ID_OF} AND channel = ?3 AND external = ?4",
        *(workspace.platform, workspace.id, ref.place.channel, ref.id),
    )
    return message
