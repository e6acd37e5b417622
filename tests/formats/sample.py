"""Keeps a database of the present format, with something in every table: python -m tests.formats.sample"""

import asyncio
import tempfile
from pathlib import Path

from tests.bot.village import HOME, Village
from yoriai.bot.domain.messages import Reaction
from yoriai.bot.ports.platform import Failure
from yoriai.bot.store.backup import back_up
from yoriai.bot.store.database import MIGRATIONS

FOLDER = Path(__file__).parent
PRESENT_FORMAT = len(list(MIGRATIONS.glob("*.sql")))


async def main():
    with tempfile.TemporaryDirectory() as folder:
        village = Village(Path(folder))
        await village.start(learning=False)
        await village.command("schedule daily 9:00")
        await village.command("emojis question suggestion")
        await village.bot.set_bookmark(HOME, "cursor", "42")
        proposal = await village.say("看板を新しくしましょう。", "bob", reactions=(Reaction("👍", ("kim",)),))
        await village.say("賛成です。", "eve", reply_to=proposal.id)
        await village.command("teach それは優勝 labels:agree")
        await village.command("hide", message=await village.say("隠された質問ですか？", "eve"))
        await village.delete(await village.say("消された発言です。"))
        await village.say("読まれたくない発言です。", "max")
        await village.command("optout", "max")
        await village.wait(hours=3)
        await village.say("会場はどこですか？")
        await village.wait(hours=3)
        await village.command("correct question", message=await village.say("駐車場はあるのかな。"))
        await village.command("decide 来月から", message=proposal)
        await village.command("tasks add", "eve", message=await village.say("金曜までに色を決めます。", "eve"))
        await village.command("subscribe weekly", "eve")
        await village.command("subscribe daily", "kim")
        village.platform.closed.add("kim")
        await village.command("summary", "eve")
        await village.wait(hours=18)
        shut_away = await village.say("見えなくなる発言です。")
        village.platform.failures["fetch"] = Failure.FORBIDDEN
        village.bot.core.watches.clear()
        await village.command("labels", message=shut_away)
        await village.stop()
        back_up(village.data_dir, FOLDER / f"database-{PRESENT_FORMAT}.db")


if __name__ == "__main__":
    asyncio.run(main())
