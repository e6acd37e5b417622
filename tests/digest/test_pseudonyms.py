import pytest
from hypothesis import given
from hypothesis import strategies as st

from yoriai.adapters.report.pseudonyms import Pseudonyms
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.messages import Message, Origin, Place, Workspace
from yoriai.bot.domain.tagged import TaggedMessage
from yoriai.bot.wording import Language
from yoriai.classifier.text.sentences import split

PLACE = Place(Workspace(Origin.FILE, ""), "hall")


def said(text, name="林", author="U1", **fields):
    return Message(PLACE, "1", author, name, text, **fields)


def masked(text, name="林", language=Language.JA, **known):
    pseudonyms = Pseudonyms([said(text, name)], language, **known)
    return pseudonyms.message(said(text, name)).text, pseudonyms.left


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("佐藤 花子", "佐藤さんと花子と@佐藤 花子 に聞く", "参加者1さんと参加者1と@参加者1 に聞く"),
        ("佐藤花子", "佐藤の案を花子に聞く", "参加者1の案を参加者1に聞く"),
        ("佐藤花子", "さとうさん、ｻﾄｳさん、Hanako へ", "参加者1さん、参加者1さん、参加者1 へ"),
        ("林", "@山田 太郎 明日です", "@○○ 明日です"),
        ("林", "山田　太郎さんへ", "○○さんへ"),
        ("林", "林さんと森林と林道と林です", "参加者1さんと森林と林道と参加者1です"),
        ("mattn", "mattnさんのformattnew", "参加者1さんのformattnew"),
        ("アン", "アンのアンケート", "参加者1のアンケート"),
        ("林", "田中さんと業者さんと @lurker へ", "○○さんと業者さんと @○○ へ"),
        ("林", "3班の渡辺です。鈴木が来ます。\n高橋", "3班の○○です。○○が来ます。\n○○"),
        ("林", "森さんと大野部長とみっちゃんに聞く", "○○さんと○○部長と○○ちゃんに聞く"),
        ("林", "けんたくんと清水部長に聞く", "○○くんと○○部長に聞く"),
        ("林", "ジョンが来ます", "○○が来ます"),
        ("林", "LINE ID: hana_0423 まで", "LINE ID: ○○ まで"),
    ],
)
def test_japanese_names_are_masked(name, text, expected):
    assert masked(text, name)[0] == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Will Smith", "Will said smith agrees. Ask Will.", "P said P agrees. Ask P."),
        ("Inès Løvborg", "LOVBORG, Ines and Ine\u0300s's ines.lovborg", "P, P and P's P"),
        ("Nadia Okoro", "Ｎａｄｉａ and Oko\u200bro and okoro_92", "P and P and P_92"),
        ("Mark Hill", "thanks mark! Mark likes it. Mark the date.", "thanks P! P likes it. Mark the date."),
        (
            "Bo",
            "Hi Tariq and Zuleika, see below.\nKind regards,\nIfeoma Eze",
            "Hi N and N, see below.\nKind regards,\nN",
        ),
        ("Bo", "Hello Bill, Dr Hall is in. Thanks Tariq. Tariq knows.", "Hello N, Dr N is in. Thanks N. N knows."),
        ("Bo", "It is done.\n- Zuleika", "It is done.\n- N"),
        ("Bo", "I gave it to Sarah Okoro.", "I gave it to N."),
    ],
)
def test_english_names_are_masked(name, text, expected):
    assert masked(text, name, Language.EN)[0].replace("Participant 1", "P").replace("[name]", "N") == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Will Brown", "Will you come? The brown bin will do. Will people mind?"),
        ("May Park", "May I use the park in May? You may park on May 3."),
        ("Town Clerk", "Meet at the Town Hall in town."),
        ("Don Reyes", "Don't wait."),
        ("Bo", "Hi All, thanks Team! Welcome Week starts in Warren County. Best Practices apply."),
        ("26", "26 people"),
        ("住民 A", "一般住民と住民の意見です"),
        ("住民", "一般住民の意見です"),
        ("たく", "たくさんの人がちゃんと来て、おばあちゃんも赤ちゃんもお客様もガイドさんも喜んだ"),
        ("林", "高くつくんじゃないか。大学教授の見方では、八百屋さんが三軒あり、十数人が来る"),
        ("山本", "登山本部は福井駅にあります"),
        ("林", "2026-04-06 09:00 に 1000000000 円、500-1000円、3.14159265358、192.168.10.20、@10:30"),
        ("林", "Run setup.py and read README.md when done.It works."),
    ],
)
def test_ordinary_words_and_numbers_stay(name, text):
    assert masked(text, name)[0] == text


@pytest.mark.parametrize(
    "link",
    [
        "https://github.com/hayashi/x",
        "hayashi.example.org",
        "note.com/はやし",
        "hayashi.blog/2026?a=1",
        "ｗｗｗ．ｈａｙａｓｈｉ．ｊｐ",
        "upload://a1b2.png",
    ],
)
def test_links_are_removed_and_the_sentence_stays(link):
    assert masked(f"詳細は{link}、または掲示板を見て")[0] == "詳細は［リンク］、または掲示板を見て"


@pytest.mark.parametrize(
    "contact",
    [
        "h.o+x@example.com",
        "ｈ＠ｅｘａｍｐｌｅ．ｊｐ",
        "０９０－１２３４－５６７８",
        "090ー1234ー5678",
        "03(1234)5678",
        "0312345678",
        "0776-20-1234",
        "212.555.0187",
        "(212) 555-0187",
        "2125550187",
        "020 7946 0958",
        "07700 900123",
        "+33 1 23 45 67 89",
    ],
)
def test_contact_details_are_removed(contact):
    assert masked(f"こちらは{contact}まで")[0] == "こちらは［連絡先］まで"


def test_a_local_number_is_removed_where_it_is_called_one():
    assert masked("電話は23-4567です。Call 555-0187.")[0] == "電話は［連絡先］です。Call ［連絡先］."


def test_the_roster_gives_handles_and_silent_members():
    roster = [("U1", "nokoro"), ("U2", "Tariq Key")]
    text, _ = masked("nokoro gave tariq the spare key", "Nadia", Language.EN, roster=roster)
    assert text == "Participant 1 gave [name] the spare key"


def test_a_shared_name_points_to_nobody():
    messages = [said("佐藤さんと佐藤 健さん", "佐藤 花子"), said("はい", "佐藤 健", "U2")]
    assert Pseudonyms(messages, Language.JA).message(messages[0]).text == "○○さんと参加者2さん"


def test_what_may_be_a_name_is_listed_until_the_user_settles_it():
    text = "We saw Zuleika at Tesco with Sarah. ねこが来ます。"
    assert masked(text, "ねこ") == (text.replace("Sarah", "○○"), ["Zuleika", "Tesco", "ねこ"])
    settled = masked(text, "ねこ", mask=["zuleika", "ねこ"], keep=["Tesco", "Sarah"])
    assert settled == ("We saw ○○ at Tesco with Sarah. 参加者1が来ます。", [])


def test_a_message_loses_its_author_and_its_link():
    message = said("はい", url="https://chat.example/1", mentions=("U9",))
    rewritten = Pseudonyms([message], Language.JA).message(message)
    assert (rewritten.author, rewritten.author_name, rewritten.url) == ("参加者1", "参加者1", None)
    assert rewritten.mentions == ("参加者2",)


def test_sentences_keep_their_bounds_and_labels(talk):
    talk.say("Alexandria", "Alexandria here. See https://example.com/a first. Can Bo help?", "- S Q")
    talk.say("Bo", "Yes.")
    pseudonyms = Pseudonyms([each.message for each in talk.messages], Language.EN)
    sentences = pseudonyms.discussion(talk.discussion()).messages[0].sentences
    assert [each.text for each in sentences] == ["Participant 1 here.", "See [link] first.", "Can Participant 2 help?"]
    assert [each.labels for each in sentences] == [each.labels for each in talk.messages[0].sentences]


def test_a_channel_named_for_a_member_is_renamed():
    message = said("Yes.", "Nadia Okoro")
    discussion = Discussion("#ask-okoro", [TaggedMessage(message, ())])
    assert Pseudonyms([message], Language.EN).discussion(discussion).name == "#ask-Participant 1"


PIECES = st.sampled_from(
    ["Okoro", "okoro", "。", ". ", "\n", "@", "x.com/", "さん", "\ud800", "\u200b", "ﾊﾟ", "ß", "090-"]
)


@given(st.lists(PIECES | st.text(max_size=3), max_size=12).map(" ".join))
def test_no_text_keeps_a_members_name_or_breaks_its_sentences(text):
    message = said(text, "Nadia Okoro", spans=tuple(split(text)))
    rewritten = Pseudonyms([said("", "Nadia Okoro")], Language.EN).message(message)
    edges = [edge for span in rewritten.spans for edge in (span.start, span.end)]
    assert "okoro" not in rewritten.text.lower()
    assert edges == sorted(edges) and all(edge <= len(rewritten.text) for edge in edges)
