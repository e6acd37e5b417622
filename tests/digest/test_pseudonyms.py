import pytest

from yoriai.adapters.report.pseudonyms import with_pseudonyms
from yoriai.bot.digest import with_topics
from yoriai.bot.wording import Language


@pytest.mark.parametrize(
    ("name", "text", "masked"),
    [
        ("佐藤 花子", "佐藤さんと花子と@佐藤 花子 に聞く", "参加者1さんと参加者1と@参加者1 に聞く"),
        ("佐藤花子", "佐藤さんに賛成", "参加者1さんに賛成"),
        ("佐藤花子", "佐藤の案を花子に聞く", "参加者1の案を参加者1に聞く"),
        ("林", "@山田 太郎 明日です", "@○○ ○○ 明日です"),
        ("林", "山田　太郎さんへ", "○○　○○さんへ"),
        ("林", "０９０－１２３４－５６７８、03(1234)5678、0312345678", "［連絡先］、［連絡先］、［連絡先］"),
        ("林", "2026-04-06 09:00 に 1000000000 円", "2026-04-06 09:00 に 1000000000 円"),
        ("林", "林さんと森林と林です", "参加者1さんと森林と参加者1です"),
        ("Will Smith", "Will said smith will go", "参加者1 said 参加者1 will go"),
        ("mattn", "mattnさんのformattnew", "参加者1さんのformattnew"),
        ("26", "26 people", "26 people"),
        ("アン", "アンのアンケート", "参加者1のアンケート"),
        ("林", "田中さんと業者さんと @lurker へ", "○○さんと業者さんと @○○ へ"),
        ("林", "https://github.com/hayashi/x と github.com/hayashi です", "［リンク］ と ［リンク］ です"),
        ("林", "h@example.com か 090-1234-5678 へ", "［連絡先］ か ［連絡先］ へ"),
    ],
)
def test_names_links_and_addresses_in_text_are_masked(talk, name, text, masked):
    talk.say(name, text)
    (discussion,) = with_pseudonyms([talk.discussion()], [each.message for each in talk.messages], Language.JA)
    message = discussion.messages[0].message
    assert (message.text, message.author, message.author_name, message.url) == (masked, "参加者1", "参加者1", None)


def test_sentences_keep_their_bounds_and_labels(talk):
    talk.say("Alexandria", "Alexandria here. See https://example.com/a first. Can Bo help?", "- S Q")
    talk.say("Bo", "Yes.")
    (discussion,) = with_pseudonyms([talk.discussion()], [each.message for each in talk.messages], Language.EN)
    sentences = discussion.messages[0].sentences
    assert [each.text for each in sentences] == ["Participant 1 here.", "See [link] first.", "Can Participant 2 help?"]
    assert [each.labels for each in sentences] == [each.labels for each in talk.messages[0].sentences]


def test_a_mask_is_no_topic(talk):
    talk.say("林", "公園は https://example.com/a か h@example.com へ。")
    (discussion,) = with_pseudonyms([talk.discussion()], [each.message for each in talk.messages], Language.JA)
    assert with_topics(discussion.messages[0]).topics == ("公園",)
