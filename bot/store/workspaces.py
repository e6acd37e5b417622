"""Workspaces, and the little that is kept about each."""

from datetime import datetime

from yoriai.bot.domain.messages import Origin, Workspace
from yoriai.bot.store.database import Row, Session
from yoriai.bot.wording import Language

ID_OF = "(SELECT id FROM workspaces WHERE platform = ?1 AND external = ?2)"
"""A workspace's row id, in a query whose first two parameters are its platform and its own id."""


def workspace_of(row: Row) -> Workspace:
    return Workspace(Origin(row["platform"]), row["workspace_external"])


async def add_workspace(db: Session, workspace: Workspace) -> int:
    """Its row id. A workspace that had removed the bot counts as having it again."""
    row_id: int = await db.value(
        """INSERT INTO workspaces (platform, external) VALUES (?, ?)
        ON CONFLICT DO UPDATE SET removed_at = NULL RETURNING id""",
        workspace.platform,
        workspace.id,
    )
    return row_id


async def find_workspace(db: Session, workspace: Workspace) -> int | None:
    row_id: int | None = await db.value(f"SELECT {ID_OF}", workspace.platform, workspace.id)
    return row_id


async def present_workspaces(db: Session) -> dict[Workspace, int]:
    """Those that have not removed the bot, each with the revision of its corpus."""
    rows = await db.all("SELECT *, external AS workspace_external FROM workspaces WHERE removed_at IS NULL")
    return {workspace_of(row): row["corpus_revision"] for row in rows}


async def on_platform(db: Session, origin: Origin) -> list[Workspace]:
    return [
        Workspace(origin, each)
        for each in await db.column("SELECT external FROM workspaces WHERE platform = ?", origin)
    ]


async def mark_removed(db: Session, workspace: Workspace, now: datetime) -> None:
    await db.run(
        f"UPDATE workspaces SET removed_at = coalesce(removed_at, ?3) WHERE id = {ID_OF}",
        workspace.platform,
        workspace.id,
        now,
    )


async def removed_before(db: Session, cutoff: datetime) -> list[Workspace]:
    rows = await db.all("SELECT platform, external AS workspace_external FROM workspaces WHERE removed_at <= ?", cutoff)
    return [workspace_of(row) for row in rows]


async def revision(db: Session, workspace: Workspace) -> int | None:
    count: int | None = await db.value(
        f"SELECT revision FROM workspaces WHERE id = {ID_OF}", workspace.platform, workspace.id
    )
    return count


async def total_revisions(db: Session) -> int:
    """Changes with every edit and erasure, by whichever process."""
    total: int = await db.value("SELECT total(revision + corpus_revision) FROM workspaces")
    return total


async def language(db: Session, workspace: Workspace) -> Language | None:
    code = await db.value(f"SELECT language FROM workspaces WHERE id = {ID_OF}", workspace.platform, workspace.id)
    return Language(code) if code else None


async def set_language(db: Session, workspace: Workspace, chosen: Language) -> None:
    await db.run(f"UPDATE workspaces SET language = ?3 WHERE id = {ID_OF}", workspace.platform, workspace.id, chosen)


async def bookmark(db: Session, workspace: Workspace, name: str) -> str | None:
    value: str | None = await db.value(
        f"SELECT value FROM bookmarks WHERE workspace = {ID_OF} AND name = ?3", workspace.platform, workspace.id, name
    )
    return value


async def set_bookmark(db: Session, workspace: Workspace, name: str, value: str) -> None:
    await db.run(
        "REPLACE INTO bookmarks SELECT id, ?3, ?4 FROM workspaces WHERE platform = ?1 AND external = ?2",
        workspace.platform,
        workspace.id,
        name,
        value,
    )
