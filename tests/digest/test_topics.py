from concurrent.futures import ThreadPoolExecutor

from hypothesis import given
from hypothesis import strategies as st

from tests.digest.talk import DAY, NOW, WEEK_AGO
from yoriai.adapters.report.topics import find_topics
from yoriai.bot.domain.periods import Period
from yoriai.classifier.text.topics import noun_phrases


def topics(talk):
    return [topic.phrase for topic in find_topics([talk.discussion()], Period(WEEK_AGO, NOW))]


def test_finds_compounds_and_leaves_out_people_and_filler():
    phrases = noun_phrases(
        ["今日は佐藤さんと公園の夜間施錠のことを相談しました。", "We talked about the bike lanes today."]
    )
    assert {"公園の夜間施錠", "bike lanes"} <= set(phrases)
    assert not {"今日", "佐藤", "佐藤さん", "こと", "today"} & set(phrases)


def test_a_topic_needs_several_people_and_the_longer_phrase_wins(talk):
    for author in "林", "森", "小川":
        talk.say(author, "公園の夜間施錠が気になります。")
    for _ in range(9):
        talk.say("鈴木", "盆栽が好きです。")
    assert topics(talk) == ["公園の夜間施錠"]


def test_a_members_name_or_a_spoiler_is_never_a_topic(talk):
    for author in "メロンパン", "Rust Cohle", "小川":
        talk.say(author, "メロンパンの企画は||執事の陰謀||です。Ask about Cohle.")
    assert topics(talk) == ["企画"]


def test_threads_can_share_the_tokenizer():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(noun_phrases, [["防災訓練です。" * 100]] * 40)) == {("防災訓練",)}


@given(st.lists(st.text(max_size=40) | st.sampled_from(["あ\ud800", "あ" + "ﷺ" * 5000, "漢" * 60000]), max_size=3))
def test_a_phrase_is_always_the_writers_own_words(sentences):
    assert all(any(phrase in sentence for sentence in sentences) for phrase in noun_phrases(sentences))


def test_a_joined_name_stays_whole():
    assert noun_phrases(["集会所のWi-Fiが遅いです。"]) == ("Wi-Fi", "集会所")


def test_what_the_channel_always_talks_about_gives_way_to_what_is_new(talk):
    talk.clock = NOW - 10 * DAY
    for number in range(100):
        talk.say(f"人{number}", "団地です。")
    talk.clock = NOW - DAY
    for number in range(4):
        talk.say(f"人{number}", "団地です。" + "花壇と屋台と募金です。" * bool(number))
    assert topics(talk)[3:] == ["団地"]
