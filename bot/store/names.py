"""Keeps members' names as their platform now has them: beside their words, inside others', and in posts."""

import re
from collections.abc import Mapping
from datetime import datetime
from difflib import SequenceMatcher

from yoriai.bot.domain.messages import Message, Workspace
from yoriai.bot.store import outbox
from yoriai.bot.store.channels import Channel
from yoriai.bot.store.database import Session, as_json
from yoriai.bot.store.workspaces import ID_OF


async def follow(
    db: Session, workspace: Workspace, names: Mapping[str, str], kept_since: datetime, anonymous: re.Pattern[str] | None
) -> None:
    """A post whose messages have expired can only be withdrawn, which is done for nothing less than anonymising."""
    scope = (workspace.platform, workspace.id)
    quoting_them = f"workspace = {ID_OF} AND EXISTS (SELECT 1 FROM quotes WHERE post = id AND author = ?3)"
    stored = await db.all(
        f"""SELECT value, author_name FROM json_each(?3) JOIN contents
        ON message = (SELECT min(id) FROM messages WHERE workspace = {ID_OF} AND author = value)""",
        *(*scope, as_json(names)),
    )
    for member in [member for member, name in stored if name != names[member]]:
        await db.run(
            f"""UPDATE contents SET author_name = ?4
            WHERE message IN (SELECT id FROM messages WHERE workspace = {ID_OF} AND author = ?3)""",
            *(*scope, member, names[member]),
        )
        await db.run(
            f"UPDATE posts SET outdated = outdated + 1 WHERE until > ?4 AND {quoting_them}", *scope, member, kept_since
        )
        await outbox.count_change(db, workspace)
    for member in [member for member, name in names.items() if anonymous and anonymous.fullmatch(name)]:
        await db.run(
            f"UPDATE posts SET outdated = max(outdated, 1) WHERE until <= ?4 AND {quoting_them}",
            *(*scope, member, kept_since),
        )
        await db.run(  # A list of decisions or tasks names people whom it does not quote.
            f"""UPDATE posts SET outdated = max(outdated, 1) WHERE kind = 'answer' AND workspace = {ID_OF} AND id IN
            (SELECT post FROM marks k JOIN quotes q ON q.channel = k.channel AND q.message = k.target
            WHERE ?3 IN (k.member, k.owner))""",
            *(*scope, member),
        )


async def follow_mentions(db: Session, channel: Channel, message: Message, old_text: str) -> None:
    """Rewords the corrections on a message that nobody edited, in which a name has changed."""
    changes = SequenceMatcher(None, old_text, message.text, autojunk=False).get_opcodes()

    def moved(position: int) -> int:
        for kind, old_start, old_end, new_start, _ in changes:
            if old_start <= position < old_end:
                return new_start + (position - old_start if kind == "equal" else 0)
        return len(message.text)

    for number, text in await db.all(
        "SELECT id, text FROM corrections WHERE workspace = ? AND channel = ? AND message = ? AND NOT instr(?, text)",
        *(channel.workspace_id, channel.place.channel, message.id, message.text),
    ):
        if (start := old_text.find(text)) >= 0 and (new := message.text[moved(start) : moved(start + len(text))]):
            await db.run("UPDATE corrections SET text = ? WHERE id = ?", new, number)
            await db.run(
                "UPDATE workspaces SET corpus_revision = corpus_revision + 1 WHERE id = ?", channel.workspace_id
            )
