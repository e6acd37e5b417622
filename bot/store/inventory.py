"""What the store holds, for an operator who has to name it."""

from datetime import datetime, timedelta

from yoriai.bot.domain.messages import Workspace
from yoriai.bot.store.database import Session, moment
from yoriai.bot.store.workspaces import ID_OF, workspace_of


async def all_workspaces(db: Session) -> list[Workspace]:
    rows = await db.all("SELECT platform, external AS workspace_external FROM workspaces ORDER BY id")
    return [workspace_of(row) for row in rows]


async def channel_names(db: Session, workspace: Workspace) -> dict[str, str]:
    """By id, among them the themes of its corpus, which have no name."""
    rows = await db.all(
        f"""SELECT DISTINCT channel, '' AS name FROM corrections WHERE workspace = {ID_OF}
        UNION ALL SELECT external, name FROM channels WHERE workspace = {ID_OF} ORDER BY name""",
        *(workspace.platform, workspace.id),
    )
    return {row[0]: row[1] for row in rows}


async def knows_member(db: Session, workspace: Workspace, member: str) -> bool:
    return bool(
        await db.value(
            f"""SELECT EXISTS (SELECT 1 FROM members WHERE workspace = {ID_OF} AND external = ?3)
            OR EXISTS (SELECT 1 FROM corrections WHERE workspace = {ID_OF} AND author = ?3)
            OR EXISTS (SELECT 1 FROM reactions JOIN channels ON id = channel
                WHERE workspace = {ID_OF} AND member = ?3)
            OR EXISTS (SELECT 1 FROM subscriptions WHERE workspace = {ID_OF} AND member = ?3)
            OR EXISTS (SELECT 1 FROM posts WHERE workspace = {ID_OF} AND member = ?3)
            OR EXISTS (SELECT 1 FROM channels c WHERE workspace = {ID_OF} AND (
                EXISTS (SELECT 1 FROM marks WHERE channel = c.id AND ?3 IN (member, owner))
                OR EXISTS (SELECT 1 FROM last_summaries WHERE channel = c.id AND member = ?3)
                OR EXISTS (SELECT 1 FROM schedules WHERE channel = c.id AND previewer = ?3)))""",
            *(workspace.platform, workspace.id, member),
        )
    )


async def members_called(db: Session, workspace: Workspace, name: str) -> list[str]:
    return await db.column(
        f"""SELECT DISTINCT author FROM messages JOIN contents ON message = id
        WHERE workspace = {ID_OF} AND author_name = ?3 COLLATE NOCASE""",
        *(workspace.platform, workspace.id, name),
    )


async def after_every_message(db: Session, workspace: Workspace, now: datetime) -> datetime:
    """The present moment, or later if the platform's clock is ahead of ours."""
    newest = await db.value(
        f"""SELECT max((SELECT max(time) FROM messages WHERE channel = c.id)) FROM channels c
        WHERE workspace = {ID_OF}""",
        *(workspace.platform, workspace.id),
    )
    return max(now, moment(newest or 0) + timedelta(milliseconds=1))
