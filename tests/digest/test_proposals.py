from datetime import UTC

import pytest

from tests.digest.talk import DAY, HOUR, NOW, Talk, thumbs
from yoriai.adapters.report.text import as_text
from yoriai.bot.digest import build_digest, whole_digest
from yoriai.bot.digest.likeness import fold
from yoriai.bot.digest.model import Standing
from yoriai.bot.domain.discussion import Mark, Unread
from yoriai.bot.wording import Language

LOCK = "公園を夜間は施錠しましょう。"
CLEANING = "清掃を日曜9時に変えませんか。"


def only(talk, **options):
    (proposal,) = talk.digest(**options).proposals
    return proposal


def test_each_person_counts_once_and_never_the_author(talk):
    proposal = talk.say("鈴木", LOCK, "S", reactions=(thumbs("鈴木", "森", "林"),))
    for author in "森", "小川", "森", "鈴木":
        talk.say(author, "賛成です。", "A", supports=proposal)
    support = only(talk).support
    assert (support.people, support.by_reply, support.by_reaction) == (3, 2, 1)
    assert only(talk).standing is Standing.SUPPORTED


def test_one_backer_is_not_support_nor_silence(talk):
    talk.say("鈴木", LOCK, "S", reactions=(thumbs("森"),))
    assert only(talk).standing is Standing.OPEN


def test_a_likely_link_is_quoted_and_not_counted(talk):
    proposal = talk.say("鈴木", LOCK, "S")
    talk.say("森", "静かになりそうですね。", "A", supports=proposal, sure=False)
    talk.say("林", "遠回りになります。", "D", objects=proposal, sure=False)
    screen = talk.screen()
    assert "続く発言「静かになりそうですね。」" in screen
    assert "異論かもしれない発言「遠回りになります。」" in screen
    assert "賛成 " not in screen and "反対 " not in screen


def test_nameless_reactions_may_be_by_those_who_replied(talk):
    proposal = talk.say("鈴木", LOCK, "S", reactions=(thumbs(unnamed=3),))
    talk.say("森", "賛成です。", "A", supports=proposal)
    assert only(talk).support.people == 3


def test_a_divided_proposal_shows_the_objection_and_the_experience(talk):
    proposal = talk.say("鈴木", LOCK, "S", reactions=(thumbs("林"), thumbs("石井", emoji="👎")))
    talk.say("高橋", "賛成です。先月は騒音で眠れませんでした。", "A E", supports=proposal)
    talk.say("森", "帰宅路なので反対です。", "D", objects=proposal)
    screen = talk.screen()
    assert only(talk).standing is Standing.DIVIDED
    assert "賛成 2人" in screen and "反対 2人" in screen
    assert "反対「帰宅路なので反対です。」 森" in screen and "返信は見当たりません" in screen
    assert "経験「先月は騒音で眠れませんでした。」 高橋" in screen


def test_a_lone_objection_to_a_popular_proposal_is_still_shown(talk):
    proposal = talk.say("鈴木", LOCK, "S", reactions=(thumbs(*"ABCDEF"),))
    talk.say("森", "帰宅路なので反対です。", "D", objects=proposal)
    assert only(talk).standing is Standing.SUPPORTED
    assert "帰宅路なので反対です" in talk.screen()


def test_agreeing_with_an_objection_is_not_support(talk):
    proposal = talk.say("鈴木", LOCK, "S")
    objection = talk.say("森", "遠回りになるので困ります。", "D", thread=proposal, objects=proposal)
    talk.say("林", "わたしも反対です。", "A", thread=proposal, supports=objection)
    talk.say("小川", "わたしも反対です。", "A", thread=proposal, supports=proposal)
    assert (only(talk).support.people, only(talk).support.likely, only(talk).opposition.people) == (0, (), 2)


def test_the_experience_of_someone_who_joins_an_objection_is_evidence(talk):
    proposal = talk.say("鈴木", LOCK, "S")
    objection = talk.say("森", "反対です。", "D", objects=proposal)
    talk.say("林", "わたしも反対です。娘が毎晩通っています。", "A E", supports=objection)
    assert [quote.text for quote in only(talk).evidence] == ["娘が毎晩通っています。"]


def test_the_latest_word_of_someone_who_changes_their_mind_counts(talk):
    proposal = talk.say("鈴木", LOCK, "S", reactions=(thumbs("森"),))
    talk.say("森", "賛成です。", "A", supports=proposal)
    talk.say("森", "やはり反対です。", "D", objects=proposal)
    assert (only(talk).support.people, only(talk).opposition.people) == (0, 1)


def test_support_for_one_proposal_of_a_run_is_not_lent_to_the_other(talk):
    talk.say("鈴木", LOCK, "S")
    second = talk.say("鈴木", CLEANING, "S")
    talk.say("森", "賛成です。", "A", supports=second)
    assert {each.text: each.support.people for each in talk.digest().proposals} == {LOCK: 0, CLEANING: 1}


@pytest.mark.parametrize(("age", "standing"), [(23 * HOUR, Standing.OPEN), (25 * HOUR, Standing.SILENT)])
def test_silence_needs_a_day(talk, age, standing):
    talk.say("鈴木", LOCK, "S", at=NOW - age)
    assert only(talk).standing is standing
    assert LOCK in talk.screen()


def test_a_daily_digest_reports_the_silence_that_followed_yesterdays_new_proposal(talk):
    talk.say("林", CLEANING, "S", at=NOW - 60 * HOUR)
    talk.say("鈴木", LOCK, "S", at=NOW - 30 * HOUR)
    assert only(talk, since=NOW - DAY).text == LOCK


def test_no_silence_is_claimed_after_a_reply_a_reaction_or_an_unread_post(talk):
    talk.say("鈴木", LOCK, "S")
    assert only(talk, unread=[Unread(NOW - DAY, NOW - DAY)]).standing is Standing.OPEN
    assert "読めていない発言があります" in talk.screen(unread=[Unread(NOW - DAY, NOW - DAY)])
    talk.say("森", "ふむ。", thread="1")
    talk.say("林", CLEANING, "S", reactions=(thumbs("森", emoji="🎉"),))
    assert [each.standing for each in talk.digest().proposals] == [Standing.OPEN] * 2


def test_advice_is_not_a_proposal_but_an_idea_that_was_asked_for_is(talk):
    question = talk.say("林", "印刷できないのはなぜですか？", "Q")
    talk.say("森", "電源を入れ直してください。", "S", answers=question)
    call = talk.say("市役所", "公園についてご意見をお聞かせください。", "Q")
    talk.say("鈴木", LOCK, "S", answers=call)
    assert only(talk).text == LOCK


def test_a_withdrawn_proposal_is_dropped(talk):
    talk.say("鈴木", CLEANING, "S")
    proposal = talk.say("鈴木", LOCK, "S", at=NOW - 2 * DAY)
    objection = talk.say("森", "反対です。", "D", objects=proposal)
    talk.say("鈴木", "そうですね、この案は取り下げます。", "A", supports=objection)
    assert only(talk).text == CLEANING


def test_one_proposal_a_conversation_ranked_by_who_took_part_then_by_backers(talk):
    talk.say("田中", "掲示板の画鋲を青色にしましょう。", "S", reactions=(thumbs(*"ABC"),))
    debated = talk.say("鈴木", LOCK, "S", reactions=(thumbs(*"ABC"),))
    variant = talk.say("森", "公園に照明を増やしましょう。", "S", other=debated, reactions=(thumbs(*"AB"),))
    for author in "DEFG":
        talk.say(author, "夜は暗いですね。", "O", other=variant)
    screen = talk.screen()
    assert screen.index("施錠") < screen.index("画鋲")
    assert "照明" not in screen and "3件のうち2件" in screen


def test_a_new_proposal_shows_even_in_a_conversation_that_has_one(talk):
    first = talk.say("鈴木", LOCK, "S", reactions=(thumbs(*"ABC"),))
    talk.say("森", "公園に照明を増やしましょう。", "S", other=first, at=NOW)
    assert "照明" in talk.screen()


def test_repeats_fold_and_pool_their_backers(talk):
    talk.say("鈴木", LOCK, "S", reactions=(thumbs("A", "B"),))
    talk.say("森", "夜間は公園を施錠しませんか。", "S", reactions=(thumbs("B", "C"),))
    assert (only(talk).also_proposing, only(talk).support.people) == (1, 3)


@pytest.mark.parametrize(
    "pair",
    [
        (CLEANING, "清掃を日曜10時に変えませんか。"),
        (CLEANING, "清掃を土曜9時に変えませんか。"),
        (LOCK, "公園を夜間は施錠しないでほしい。"),
        ("We should build more parking downtown.", "We should not build more parking downtown."),
        ("Let's meet at the library on Monday.", "Let's meet at the library on Friday."),
        ("会場はどこですか？", "会場はいくらですか？"),
        ("どうですか？", "どうですか？"),
    ],
)
def test_sentences_that_differ_in_what_matters_are_not_folded(pair):
    assert len(fold(pair, str)) == 2


@pytest.mark.parametrize(("history", "backers"), [(40, 1), (10, 4)])
def test_members_first_seen_today_add_nothing_once_there_is_history(talk, history, backers):
    proposal = talk.say("鈴木", LOCK, "S", reactions=(thumbs("森", "raid1", "raid2"),))
    talk.say("raid3", "賛成です。", "A", supports=proposal, at=NOW - HOUR)
    seen = {"森": NOW - 9 * DAY} | dict.fromkeys(["raid1", "raid2", "raid3"], NOW - HOUR)
    assert only(talk, history_from=NOW - history * DAY, first_seen=seen).support.people == backers


def test_only_a_mark_decides(talk):
    proposal = talk.say("鈴木", LOCK, "S", reactions=(thumbs(*"ABCDE"),))
    assert "運営が決定" not in talk.screen()
    talk.mark(proposal, Mark.DECIDED)
    assert "運営が決定" in talk.screen() and "賛成が集まっている" not in talk.screen()
    assert talk.digest().open_proposals == ()
    assert LOCK not in talk.screen(since=NOW, until=NOW + 7 * DAY)


def test_a_count_that_a_moderator_calls_wrong_is_withheld(talk):
    proposal = talk.say("鈴木", LOCK, "S", reactions=(thumbs(*"ABCDE"),))
    talk.mark(proposal, Mark.MISCOUNTED)
    assert LOCK in talk.screen() and "賛成" not in talk.screen() and "人数は表示していません" in talk.screen()


def test_finished_work_is_shown_beside_its_proposal(talk):
    talk.say("小川", "2丁目の掲示板を修理してほしいです。", "S")
    talk.say("山本", "2丁目の掲示板を修理しました。", "E", at=NOW - DAY)
    talk.say("林", "集会所の鍵を交換しました。", "E")
    talk.say("森", "去年は自宅の屋根を修理しました。", "E")
    news = talk.digest().news
    assert [(each.author, each.proposal and each.proposal.author) for each in news] == [("山本", "小川"), ("林", None)]
    assert "反応が見当たらない" not in talk.screen()


def test_a_bare_objection_is_quoted_with_its_reason(talk):
    proposal = talk.say("鈴木", LOCK, "S")
    talk.say("森", "反対です。鍵当番の負担が大きすぎます。", "D O", objects=proposal)
    assert "反対「反対です。鍵当番の負担が大きすぎます。」" in talk.screen()


def test_no_silence_is_claimed_where_the_exchange_went_on(talk):
    remark = talk.say("森", "夜の公園が騒がしいです。", "I")
    talk.say("鈴木", LOCK, "S", other=remark)
    assert only(talk).standing is Standing.SILENT
    talk.say("森", "門は3か所あります。", "I")
    assert only(talk).standing is Standing.OPEN


def test_thumbs_on_a_shared_link_do_not_make_it_a_supported_proposal_on_the_first_page(talk):
    talk.say("Ann", "Check out this wind map https://maps.example/wind", "S", reactions=(thumbs(*"ABCD"),))
    assert only(talk).in_passing and "wind map" not in talk.screen()


@pytest.mark.parametrize("text", ["週末に花壇を直してみようかな", "I'll bring the ladder on Sunday."])
def test_a_writers_own_plan_is_no_proposal(talk, text):
    talk.say("鈴木", text, "S")
    assert talk.digest().proposals == ()


def test_a_notice_that_was_labelled_a_suggestion_is_news(talk):
    talk.say("林", "防災訓練は6月14日に校庭で実施します。", "S")
    assert talk.digest().proposals == () and len(talk.digest().news) == 1


def test_a_step_in_troubleshooting_is_not_first_page_news(talk):
    advice = talk.say("森", "印刷機の表示を見せてください。", "Q")
    talk.say("林", "インクと用紙は交換しました。", "E", other=advice)
    assert "インク" not in talk.screen()


def test_a_backers_passing_remark_is_no_proposal_of_its_own(talk):
    proposal = talk.say("Ann", "Let's move the litter pick to Sunday.", "S")
    talk.chatter()
    talk.say("Bo", "I agree! Then we could all go.", "A S", supports=proposal)
    assert only(talk).author == "Ann"


@pytest.mark.parametrize(
    "pair",
    [
        ("公園の夜間施錠をしましょう。", "公園の夜間施錠を廃止しましょう。"),
        ("会場を公民館から体育館に変えましょう。", "会場を体育館から公民館に変えましょう。"),
        ("来年の会費をあげましょう。", "来年の会費をさげましょう。"),
        ("Let's allow dogs in the park.", "Let's ban dogs in the park."),
        ("Let's buy two benches for the park.", "Let's buy ten benches for the park."),
        ("Let's move the cleanup from 9 to 10.", "Let's move the cleanup from 10 to 9."),
    ],
)
def test_backers_of_a_proposal_are_not_lent_to_its_rival(talk, pair):
    talk.say("鈴木", pair[0], "S")
    talk.say("森", pair[1], "S", reactions=(thumbs("A", "B"),))
    assert {each.quote.whole: each.support.people for each in talk.digest().proposals} == {pair[0]: 0, pair[1]: 2}


def test_the_latest_word_counts_across_repeats(talk):
    first, repeat = talk.say("鈴木", LOCK, "S"), talk.say("森", LOCK, "S")
    talk.say("林", "賛成です。", "A", supports=repeat)
    talk.say("林", "やはり反対です。", "D", objects=first, at=NOW - DAY)
    assert (only(talk).support.people, only(talk).opposition.people) == (0, 1)


def test_a_backer_who_seems_to_object_later_is_quoted_and_not_counted(talk):
    proposal = talk.say("鈴木", LOCK, "S")
    talk.say("林", "賛成です。", "A", supports=proposal)
    talk.say("林", "やはり反対です。", "D", objects=proposal, sure=False, at=talk.clock + HOUR / 2)
    assert (only(talk).support.people, only(talk).opposition.people) == (0, 0)
    assert "やはり反対です。" in talk.screen()


def test_a_poll_beside_a_chat_keeps_its_rejected_statements_and_its_name_on_one_line(talk):
    talk.say("鈴木", CLEANING, "S")
    poll = Talk("poll\n- \x1b[2J")
    poll.say("1", LOCK, "S", reactions=(thumbs(unnamed=1), thumbs(emoji="👎", unnamed=20)))
    digest = build_digest([talk.discussion(), poll.discussion()], None, None, UTC)
    [line] = [line for line in as_text(whole_digest(digest, Language.JA)).splitlines() if LOCK in line]
    assert "poll - [2J" in line
