from dataclasses import replace
from datetime import UTC
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.digest.talk import DAY, HOUR, NOW, WEEK_AGO, Talk, thumbs
from yoriai.adapters.report.data import as_json
from yoriai.adapters.report.text import as_markdown, as_text
from yoriai.bot.digest import build_digest, digest_page, lookback, whole_digest
from yoriai.bot.domain.discussion import Mark
from yoriai.bot.wording import Language


def test_three_items_a_section_and_every_other_on_exactly_one_later_page(talk):
    for number in range(20):
        talk.say(f"人{number}", f"第{number}会場の駐車場は何台ですか？", "Q")
    digest = talk.digest()
    pages = [digest_page(digest, Language.JA, number) for number in range(4)]
    assert [page.has_more for page in pages] == [True, True, True, False]
    assert pages[0].view.sections[0].heading.endswith("（20件のうち3件）")
    lines = [item.line for page in pages for item in page.view.sections[0].items]
    assert len(lines) == len(set(lines)) == 20
    assert digest_page(digest, Language.JA, 99) == pages[-1]


def test_a_page_names_every_message_that_it_draws_on(talk):
    proposal = talk.say("鈴木", "公園を夜間は施錠しましょう。", "S")
    objection = talk.say("森", "反対です。", "D", objects=proposal)
    talk.say("林", "こんにちは。")
    on_topic = {talk.say(author, "防災訓練が楽しみです。", "O") for author in ("小川", "高橋", "石井")}
    assert {ref.id for ref in digest_page(talk.digest(), Language.JA).quoted} == {proposal, objection, *on_topic}


def test_a_hidden_message_leaves_no_trace(talk):
    proposal = talk.say("鈴木", "公園を夜間は施錠しましょう。", "S")
    talk.mark(
        talk.say("荒らし", "秘密は何ですか？秘密を配ろう。反対。秘密を見ました。", "Q S D E", objects=proposal),
        Mark.HIDDEN,
    )
    assert "秘密" not in as_json(talk.digest()) and "荒らし" not in as_json(talk.digest())


def test_the_week_before_is_given_only_when_it_was_read(talk):
    talk.say("林", "こんにちは。", at=NOW - 20 * DAY)
    talk.say("林", "こんにちは。", at=NOW - 10 * DAY)
    talk.say("森", "こんにちは。", at=NOW - DAY)
    talk.say("森", "こんばんは。")
    assert "2件・1人（前の週 1件・1人）" in talk.screen(history_from=NOW - 20 * DAY)
    assert "前の週" not in talk.screen(history_from=NOW - 10 * DAY)
    assert "途中から" in talk.screen(history_from=NOW - 2 * DAY)


def test_lookback_covers_the_carry_over_and_the_period_before():
    assert lookback(NOW - HOUR, NOW) <= NOW - 14 * DAY
    assert lookback(NOW - 30 * DAY, NOW) == NOW - 60 * DAY


def test_a_quiet_period_still_shows_what_waits(talk):
    talk.say("林", "祭りの保険は誰が手配しますか？", "Q", at=NOW - 9 * DAY)
    assert talk.digest().is_quiet
    assert "林・9日前" in talk.screen()


def test_dates_are_the_readers_and_midnight_ends_the_day_before(talk):
    def title(zone, language):
        return digest_page(build_digest([talk.discussion()], WEEK_AGO, NOW, zone), language).view.title

    assert title(UTC, Language.JA) == "#town のまとめ  1/4(日)〜1/10(土)"
    assert title(ZoneInfo("America/Chicago"), Language.EN) == "Digest of #town  Sat 3 Jan – Sat 10 Jan"


def test_each_item_names_its_channel_and_ids_do_not_cross(talk):
    other = Talk("#help")
    talk.say("林", "祭りの保険は誰が手配しますか？", "Q")
    other.say("森", "印刷機の電源はどこですか？", "Q")
    other.say("林", "裏側です。", "I", answers="1")
    screen = as_text(
        digest_page(build_digest([talk.discussion(), other.discussion()], WEEK_AGO, NOW, UTC), Language.JA).view
    )
    assert "林・2日前・#town" in screen and "印刷機" not in screen


def test_a_file_without_times_or_authors_claims_no_silence_and_counts_nobody(talk):
    talk.clock = None
    talk.say("", "図書館の開館時間を延ばしてほしい。", "S")
    proposal = talk.say("", "公園を夜間は施錠しましょう。", "S")
    for _ in range(2):
        talk.say("", "賛成です。", "A", supports=proposal)
    screen = talk.screen(since=None, until=None)
    assert "図書館" in screen and "続く発言「賛成です。」" in screen
    assert "日時の記録がない" in screen and "発言者の記録がない" in screen
    assert "反応が見当たらない" not in screen and "2人" not in screen


def test_a_poll_is_told_in_votes(talk):
    for text, up, down in (
        ("More parks. Tax me for them.", 50, 2),
        ("Build a stadium.", 30, 28),
        ("Close the library.", 2, 40),
        ("Few votes.", 1, 1),
    ):
        talk.say("7", text, "O", reactions=(thumbs(unnamed=up), thumbs(emoji="👎", unnamed=down)))
    talk.say("7", "Hello.", at=NOW)
    screen = talk.screen(Language.EN, since=None, until=None)
    assert screen.index("gathering support") < screen.index("50 for · 2 against") < screen.index("divide opinion")
    assert screen.index("stadium") < screen.index("most voters reject") < screen.index("library")
    assert "“More parks. Tax me for them.”" in screen
    assert "Few votes" not in screen and " 7" not in screen
    assert "not a vote" not in screen and "votes recorded" in screen


def test_a_page_with_only_asides_does_not_claim_that_there_is_nothing(talk):
    remark = talk.say("森", "公園の桜が咲きました。", "I")
    talk.say("小川", "それって早いのかなあ", "Q", other=remark)
    assert "会話の途中で出たものが1件" in talk.screen()
    talk.say("鈴木", "公園を夜間は施錠しましょう。", "S")
    assert "答えが見当たらない質問が1件" in talk.screen()


def test_markdown_keeps_members_text_as_text(talk):
    talk.say("*x*", "[a](https://evil.example) <img src=x> @everyone `b` の保険の手配は？", "Q")
    talk.messages[0] = replace(
        talk.messages[0], message=replace(talk.messages[0].message, url="https://chat.example/a) [x](b")
    )
    markdown = as_markdown(digest_page(talk.digest(), Language.JA).view)
    assert r"\[a\](https:" in markdown and r"\<img src=x\>" in markdown and r"\*x\*" in markdown
    assert "https://evil" not in markdown and "@everyone" not in markdown
    assert "[↗](https://chat.example/a%29%20%5Bx%5D%28b)" in markdown


POSTS = st.lists(
    st.tuples(
        st.sampled_from(["", "林", "森", "小川"]),
        st.sampled_from(
            ["保険の手配は？", "施錠しましょう。", "私も知りたい", "撤回します", "||鍵||", "鍵を交換しました", ""]
        )
        | st.text(max_size=30),
        st.text("ADQSOIE", max_size=2),
        st.dictionaries(
            st.sampled_from(["answers", "supports", "objects", "other"]), st.sampled_from("1239"), max_size=2
        ),
        st.none() | st.sampled_from(list(Mark)),
    ),
    max_size=10,
)


@pytest.mark.parametrize("timed", [True, False])
@given(posts=POSTS, language=st.sampled_from(list(Language)))
def test_any_discussion_gives_the_same_tidy_digest_twice(timed, posts, language):
    talk = Talk()
    talk.clock = talk.clock if timed else None
    for author, text, labels, links, mark in posts:
        id = talk.say(author, text, labels, **links)
        if mark:
            talk.mark(id, mark)
    digest = talk.digest(since=None, until=None)
    assert digest == talk.digest(since=None, until=None)
    assert all(1 <= len(section.items) <= 3 for section in digest_page(digest, language).view.sections)
    items = [item for section in whole_digest(digest, language).sections for item in section.items]
    assert all(piece.text.splitlines() == [piece.text] for item in items for piece in item.line)
    assert all(each.support.people + each.opposition.people <= 2 + (not each.author) for each in digest.proposals)
