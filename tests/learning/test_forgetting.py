from tests.bot.conftest import unstarted  # noqa: F401
from tests.learning.lessons import SLANG


async def test_deleting_the_corrected_messages_unlearns_their_word(unstarted, base):  # noqa: F811
    village = unstarted
    await village.start(model=base)
    messages = [await village.say(text) for text in SLANG]
    for message in messages:
        await village.command("correct agree", message=message)
    probe = await village.say("これはもぐぺ")
    assert "agree" in await village.ask("labels", message=probe)

    for message in (*messages, probe):
        await village.delete(message)
    assert not village.on_disk("もぐぺ")
    assert not village.bot.core.classifier.lessons
    assert "agree" not in await village.ask("labels", message=await village.say("これはもぐぺ"))
