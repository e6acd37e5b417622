"""What a page chooses and how it quotes, with the models' chances given by hand."""

from dataclasses import replace
from datetime import UTC
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.digest.talk import DAY, HOUR, NOW, WEEK_AGO, Talk, item, thumbs
from yoriai.adapters.report.text import as_markdown, as_text
from yoriai.bot.digest import build_digest, digest_page, lookback, whole_digest
from yoriai.bot.domain.discussion import Mark, is_poll
from yoriai.bot.domain.messages import Message, Origin, Place, Workspace
from yoriai.bot.domain.quotes import shortened
from yoriai.bot.wording import Language


def fill(talk, count, kind="news", needed=0.5, **options):
    waits = options.pop("waits", 0)
    texts = [f"{talk.name}の{kind}、{len(talk.messages) + number}番です。" for number in range(count)]
    return [talk.say(text, text, model=item(kind, needed, waits=waits), **options) for text in texts]


def shown(digest):
    return [entry.ref.id for entry in digest.first_page]


def test_worth_chooses_across_sections_and_every_other_entry_is_on_one_later_page(talk):
    minor, major = fill(talk, 15, "proposal", needed=0.05), fill(talk, 8, needed=0.9)
    talk.say("森", "ついでの話です。", model={"question": 0.9, "worth_a_line": 0.1})
    digest = talk.digest()
    assert sorted(shown(digest)) == sorted(major)
    pages = [digest_page(digest, Language.JA, number) for number in (1, 2, 99)]
    assert [entry.ref.id for page in pages[:2] for entry in page.entries] == minor
    assert [page.has_more for page in pages] == [True, False, False] and pages[1] == pages[2]
    assert pages[0].view.sections[0].heading == "#town"


def test_a_page_holds_ten_at_most_and_is_never_padded(talk):
    talk.chatter()
    assert "見当たりません" in talk.screen() and not shown(talk.digest())
    fill(talk, 12, needed=0.9)
    assert len(shown(talk.digest())) == 10


def test_passing_over_the_lesser_posts_of_a_busy_week_leaves_its_first_page(talk):
    for needed in 0.2, 0.9, 0.5:
        fill(talk, 12, needed=needed)
    whole, brief = (build_digest([talk.discussion()], WEEK_AGO, NOW, UTC, most) for most in (None, 20))
    assert brief.first_page == whole.first_page and (len(brief.entries), len(whole.entries)) == (24, 36)


def test_busy_threads_leave_room_for_the_news_and_for_what_waits(talk):
    fill(talk, 20, "proposal", needed=0.8)
    lesser = fill(talk, 1, needed=0.4) + fill(talk, 1, "question", needed=0.2, waits=0.9)
    assert set(lesser) < set(shown(talk.digest()))


def test_at_most_three_wait(talk):
    talk.chatter()
    fill(talk, 5, "question", waits=0.9)
    assert [entry.waiting for entry in talk.digest().first_page] == [False, False, True, True, True]


@pytest.mark.parametrize(("days", "carried"), [(13, True), (15, False)])
def test_what_waits_is_carried_over_for_14_days(talk, days, carried):
    fill(talk, 1, "proposal", waits=0.9, at=NOW - days * DAY)
    assert bool(shown(talk.digest())) is carried and shown(talk.digest(since=None))


def test_an_older_thread_belongs_to_the_period_that_holds_most_of_its_talk(talk):
    lively, stale = fill(talk, 2, "proposal", at=NOW - 9 * DAY)
    for number in range(4):
        talk.say(f"人{number}", "なるほど。", thread=stale)
    for number, thread in enumerate([lively] * 4 + [stale]):
        talk.say(f"人{number}", "なるほど。", thread=thread, at=NOW - DAY)
    assert shown(talk.digest()) == [lively]


def test_one_conversation_and_one_channel_leave_room_for_the_rest(talk):
    [root] = fill(talk, 1, needed=0.4)
    fill(talk, 6, needed=0.4, thread=root)
    others = fill(talk, 6, needed=0.35)
    assert set(others) <= set(shown(talk.digest()))
    busy, calm = Talk("#busy"), Talk("#calm")
    fill(busy, 20, needed=0.6)
    fill(calm, 1, needed=0.4)
    digest = build_digest([busy.discussion(), calm.discussion()], WEEK_AGO, NOW, UTC)
    assert "・#calm・" in as_text(digest_page(digest, Language.JA).view)


def test_in_a_quiet_period_a_clear_question_and_proposal_show_at_once_but_advice_does_not(talk):
    asked = talk.say("林", "鍵はどこですか？", "Q", at=NOW - HOUR)
    talk.say("森", "受付で聞いてみてください。", "S", answers=asked)
    proposed = talk.say("小川", "看板を替えましょう。", "S", at=NOW)
    assert shown(talk.digest()) == [asked, proposed]
    assert "⏳ 返事が見当たりません\n💡「看板を替えましょう。」 小川・たった今" in talk.screen()


def test_a_form_that_everyone_pastes_is_not_a_question(talk):
    for name in "林", "森", "小川":
        talk.say(
            name, f"お名前は？\n{name}です。\n趣味は何ですか？\n{name}を歩くこと。", "Q - Q -", model=item("question")
        )
    assert not talk.digest().entries


def test_a_reply_shows_its_threads_subject_unless_it_is_hidden(talk):
    root = talk.say("林", "夏祭りの出店について")
    talk.say("小川", "屋台は2つ増やせそうです。", thread=root, model=item("news"))
    assert "\n    スレッド「夏祭りの出店について」" in talk.screen()
    assert {ref.id for ref in digest_page(talk.digest(), Language.JA).quoted} == {"1", "2"}
    talk.mark(root, Mark.HIDDEN)
    assert "夏祭り" not in talk.screen()


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("会場は~~公民館~~体育館です :tada: https://example.org/map", "会場は体育館です 🔗"),
        ("**締切**は10:30:00です（https://example.org）", "締切は10:30:00です（🔗）"),
        ("[申込書](https://example.org/form)ができました", "申込書ができました"),
        ("犯人は||執事||でした", "犯人は▓▓▓でした"),
        ("@林 :eyes: https://example.org/__a__", None),
        ("||全部ひみつ||", None),
    ],
)
def test_a_quote_holds_no_debris(talk, text, quoted):
    talk.say("森", text, model=item("news"))
    assert [shortened(entry.quote.text) for entry in talk.digest().entries] == ([quoted] if quoted else [])


@pytest.mark.parametrize("needed", [0.1, 0.9])
def test_an_answer_is_not_also_an_entry(talk, needed):
    [question] = fill(talk, 1, "question", needed=needed)
    talk.say("林", "4月から配信します。", answers=question, model=item("news"))
    assert as_text(whole_digest(talk.digest(), Language.JA)).count("4月から") == 1


def test_a_hidden_message_leaves_no_trace(talk):
    [proposal] = fill(talk, 1, "proposal")
    talk.mark(
        talk.say("荒らし", "反対です。", "D", objects=proposal, reply_to=proposal, model=item("news")), Mark.HIDDEN
    )
    assert "荒らし" not in talk.screen() and "返信" not in talk.screen() and "1件・1人" in talk.screen()


def test_the_week_before_is_given_only_when_it_was_read(talk):
    talk.say("林", "こんにちは。", at=NOW - 10 * DAY)
    talk.say("森", "こんにちは。", at=NOW - DAY)
    assert "（前の週 1件・1人）" in talk.screen(history_from=NOW - 14 * DAY)
    assert "前の週" not in talk.screen(history_from=NOW - 13 * DAY)
    assert (lookback(WEEK_AGO, NOW), lookback(NOW - 30 * DAY, NOW)) == (NOW - 21 * DAY, NOW - 60 * DAY)


@pytest.mark.parametrize(("zone", "dates"), [("UTC", "1/4(日)〜1/10(土)"), ("Asia/Tokyo", "1/4(日)〜1/11(日)")])
def test_dates_are_the_readers_and_midnight_ends_the_day_before(talk, zone, dates):
    assert (
        dates in digest_page(build_digest([talk.discussion()], WEEK_AGO, NOW, ZoneInfo(zone)), Language.JA).view.title
    )


def test_a_file_without_authors_claims_no_silence_and_counts_nobody(talk):
    talk.say("", "賛成です。", "A", supports=talk.say("", "看板を替えましょう。", "S"))
    talk.say("", "鍵はどこですか？", "Q")
    assert not any(entry.waiting or entry.support.people for entry in talk.digest().entries)


def test_a_poll_is_told_in_votes(talk):
    for number, (up, down) in enumerate([(30, 2), (20, 18), (1, 30), (2, 1)]):
        talk.say("筆者", f"意見{number}です。", reactions=(thumbs(unnamed=up), thumbs(emoji="👎", unnamed=down)))
    assert [entry.standing for entry in talk.digest().first_page] == ["supported", "divided", "opposed"]
    assert "賛成 20人・反対 18人" in talk.screen() and "筆者" not in talk.screen()
    assert "票がまだ少ない" in as_text(whole_digest(talk.digest(), Language.JA))


@pytest.mark.parametrize(("origin", "thread"), [(Origin.DISCOURSE, None), (Origin.FILE, "topic")])
def test_a_forum_with_nameless_thumbs_is_no_poll(origin, thread):
    place = Place(Workspace(origin, "w"), "c", thread)
    post = Message(place, "1", "a", "a", "意見です。", reactions=(thumbs(unnamed=9), thumbs(emoji="👎", unnamed=1)))
    assert not is_poll([post]) and is_poll([replace(post, place=Place(Workspace(Origin.FILE, "w"), "c"))])


def test_markdown_keeps_members_text_as_text(talk):
    talk.say("*x*", "[a](ftp://evil.example) <img src=x> @everyone `b` の保険の手配は？", "Q")
    talk.messages[0] = replace(
        talk.messages[0], message=replace(talk.messages[0].message, url="https://chat.example/a) [x](b")
    )
    markdown = as_markdown(digest_page(talk.digest(), Language.JA).view)
    assert r"\[a\](ftp:" in markdown and r"\<img src=x\>" in markdown and r"\*x\*" in markdown
    assert "ftp://evil" not in markdown and "@everyone" not in markdown
    assert "[↗](https://chat.example/a%29%20%5Bx%5D%28b)" in markdown


EARLIER = st.sampled_from("1239")
POSTS = st.lists(
    st.tuples(
        st.sampled_from(["", "林", "森", "小川"]),
        st.sampled_from(["保険の手配は？", "施錠しましょう。", "私も知りたい", "||鍵||", "鍵を交換しました", ""])
        | st.text(max_size=30),
        st.text("ADQSOIE", max_size=2),
        st.dictionaries(
            st.sampled_from(["answers", "supports", "objects", "other", "thread", "reply_to"]), EARLIER, max_size=3
        ),
        st.none() | st.sampled_from(list(Mark)),
    ),
    max_size=20,
)


@pytest.mark.parametrize("timed", [True, False])
@given(posts=POSTS, language=st.sampled_from(list(Language)))
def test_with_the_real_models_any_discussion_gives_the_same_tidy_digest_twice(timed, posts, language):
    talk = Talk()
    talk.clock = talk.clock if timed else None
    for author, text, labels, ties, mark in posts:
        id = talk.say(author, text, labels, **ties)
        if mark:
            talk.mark(id, mark)
    digest = talk.digest(since=None, until=None)
    assert digest == talk.digest(since=None, until=None)
    assert len(set(shown(digest))) == len(shown(digest)) <= 10
    items = [item for section in whole_digest(digest, language).sections for item in section.items]
    assert all(piece.text.splitlines() == [piece.text] for item in items for piece in item.line)
    assert all(each.support.people + each.opposition.people <= 2 + (not each.author) for each in digest.entries)
    hidden = {id for id, marks in talk.marks.items() if Mark.HIDDEN in marks}
    assert not hidden & {ref.id for ref in digest_page(digest, language).quoted}
