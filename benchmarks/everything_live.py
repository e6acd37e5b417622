"""Times the real `yoriai run` on a loopback Slack: its start, each chat command, and then `backup` and `forget`."""

import time
from datetime import UTC, datetime, timedelta

from benchmarks.live_traffic import Room, Script, far_sides
from benchmarks.million import PATIENCE_SECONDS, read_the_week, until_idle
from benchmarks.million_fill import fill
from benchmarks.process import cost_of
from tests.live.far_side import Shown
from tests.live.launch import Installation, Process
from tests.live.waiting import eventually
from yoriai.bot.ports.commands import COMMANDS, MESSAGE_ACTIONS, OptionKind
from yoriai.bot.store.database import DATABASE_NAME
from yoriai.bot.wording.replies import WENT_WRONG
from yoriai.classifier.models import DEFAULT_MODEL

QUESTION = "次の会議はいつですか？"
PROPOSAL = "受付を二人に増やしましょう。"
HUGE_CHARACTERS = 40_000

ON_THE_PROPOSAL = ("labels", "correct suggestion", "decide adopted", "miscount", "tasks add", "hide", "unmark")
IN_THE_CHANNEL = (
    *("summary", "draft", "summary all", "summary new", "summary me", "decisions", "tasks"),
    *("subscribe daily", "schedule daily 9:00", "emojis question", "language en", "teach よしなに labels:agree"),
)
LAST = ("optout", "optin", "pause", "enable", "disable")
"""They stop or erase what the others need."""


async def timed(work):
    began = time.monotonic()
    shown = await work
    seconds = time.monotonic() - began
    assert not isinstance(shown, Shown) or not {WENT_WRONG.en, WENT_WRONG.ja} & {shown.text}, "A command failed."
    return seconds


async def until_emoji(room):
    question = await room.far.say(room.channel, room.members[0], QUESTION)
    await eventually(lambda: room.far.bot_reactions(room.channel, question), PATIENCE_SECONDS, 0.005)
    return question


async def time_commands(room, question, proposal):
    """A command that is not listed above is run without words, on the question if it takes a message."""
    far, figures = room.far, {}
    listed = {text.split()[0] for text in (*ON_THE_PROPOSAL, *IN_THE_CHANNEL, *LAST)}
    calls = [*((text, proposal) for text in ON_THE_PROPOSAL), *((text, None) for text in IN_THE_CHANNEL)]
    for name, command in COMMANDS.items():
        if name not in listed:
            calls.append((name, question if any(each.kind is OptionKind.MESSAGE for each in command.options) else None))
    for text, message in calls:
        figures[f"`/yoriai {text}`"] = await timed(far.command(room.channel, room.moderator, text, message=message))
    for each in MESSAGE_ACTIONS:
        figures[each.name.en] = await timed(far.act(room.channel, room.moderator, each.action, proposal))
    return figures


async def time_installation(folder, week, stored):
    """By name, the seconds until each answer, or the cost of a process."""
    now, figures = datetime.now(UTC), {}
    async with far_sides("slack") as (far,):
        far.patience = PATIENCE_SECONDS
        script = Script()
        room = Room(far, far.add_workspace(), script)
        annex = far.add_channel(room.workspace, "annex")
        await room.say_in_the_past(week, now - timedelta(days=6), now)
        installation = Installation(folder, {far: [room.channel]}, model=DEFAULT_MODEL)
        await read_the_week(installation, room)
        if stored > week:
            fill(installation.store.data_dir / DATABASE_NAME, stored)
        installation.list_channels({far: [room.channel, annex]})
        async with Process(installation) as process:
            began = time.monotonic()
            await process.start()
            await until_emoji(room)
            figures["`run`, until the first emoji"] = time.monotonic() - began
            proposal = await far.say(room.channel, room.members[1], PROPOSAL)
            await far.say(room.channel, room.members[2], "賛成です。", thread_of=proposal)
            await until_idle(process)
            figures["An emoji"] = await timed(until_emoji(room))
            huge = "\n".join(script.next()[0] for _ in range(HUGE_CHARACTERS // 20))[:HUGE_CHARACTERS]
            await far.say(annex, room.members[2], huge)
            name = f"An emoji, just after {HUGE_CHARACTERS:,} characters in another channel"
            figures[name] = await timed(until_emoji(room))
            question = await until_emoji(room)
            await until_idle(process)
            figures |= await time_commands(room, question, proposal)
            config = ("--config", installation.config)
            figures["`backup`"] = cost_of("backup", folder / "backup.db", *config)
            figures["`forget member`"] = cost_of("forget", "member", room.members[3], "--yes", *config)
            await until_idle(process)
            for text in LAST:
                figures[f"`/yoriai {text}`"] = await timed(
                    far.command(room.channel, room.members[4] if "opt" in text else room.moderator, text)
                )
            await process.terminate()
        figures["`restore`"] = cost_of("restore", folder / "backup.db", "--yes", *config)
    return figures
