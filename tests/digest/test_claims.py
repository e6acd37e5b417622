"""The rules of honesty, with the models' chances given by hand."""

from dataclasses import replace

import pytest

from tests.digest.talk import DAY, HOUR, NOW, item, thumbs
from yoriai.bot.digest.contents import Standing
from yoriai.bot.digest.repeats import fold
from yoriai.bot.digest.writing import claims_of
from yoriai.bot.domain.discussion import Mark, Unread
from yoriai.classifier.labels import LABELS, ItemKind, Label

LOCK, INSURANCE = "公園を夜間は施錠しましょう。", "祭りの保険は誰が手配しますか？"


@pytest.fixture
def talk(talk):
    talk.chatter()
    return talk


def propose(talk, author="鈴木", **options):
    return talk.say(author, LOCK, "S", **{"model": item("proposal")} | options)


def ask(talk, author="石井", **options):
    return talk.say(author, INSURANCE, "Q", model=item("question", waits=0.9), **options)


def only(talk, **options):
    [entry] = talk.digest(**options).first_page
    return entry


def correct(talk, label, score):
    tagged = talk.messages[-1]
    [sentence] = tagged.sentences
    scores = tuple(score if each is label else its for each, its in zip(LABELS, sentence.scores, strict=True))
    talk.messages[-1] = replace(tagged, sentences=(replace(sentence, scores=scores),))


def test_an_unsure_kind_is_not_named_and_gets_no_sides(talk):
    proposal = propose(talk, model=item("proposal", chance=0.5))
    talk.say("森", "賛成です。", "A", supports=proposal)
    entry = only(talk)
    assert (entry.kind, entry.likely_kind, entry.support.people) == (ItemKind.TOPIC, ItemKind.PROPOSAL, 0)
    assert "💡" not in talk.screen() and "賛成の声" not in talk.screen()


@pytest.mark.parametrize(("kind", "named"), [("decision", ItemKind.NEWS), ("task", ItemKind.TOPIC)])
def test_the_model_never_names_a_decision_or_a_task(talk, kind, named):
    talk.say("林", "土曜にします。", model=item(kind, chance=0.99))
    assert only(talk).kind is named and "決定" not in talk.screen()


def test_each_person_counts_once_and_never_the_author(talk):
    proposal = propose(talk, reactions=(thumbs("鈴木", "森", "林"),))
    for author in "森", "森", "鈴木":
        talk.say(author, "賛成です。", "A", supports=proposal, reply_to=proposal)
    entry = only(talk)
    assert (len(entry.support.counted), entry.support.people, entry.standing) == (1, 2, Standing.SUPPORTED)
    assert entry.reception == (3, 1, 2, 2, 0)


def test_nameless_reactions_may_be_by_those_who_replied(talk):
    proposal = propose(talk, reactions=(thumbs(unnamed=2),))
    talk.say("森", "賛成です。", "A", supports=proposal)
    assert only(talk).support.people == 2


def test_support_and_objection_are_shown_alike(talk):
    proposal = propose(talk, reactions=(thumbs("林"), thumbs("南", emoji="👎")))
    talk.say("高橋", "賛成です。", "A", supports=proposal)
    talk.say("森", "反対です。毎晩通っています。", "D E", objects=proposal)
    screen = talk.screen()
    assert (
        "👍 1・👎 1\n    賛成の声「賛成です。」 高橋" in screen
        and "反対の声「反対です。毎晩通っています。」 森" in screen
    )
    assert [quote.text for quote in only(talk).evidence] == ["毎晩通っています。"]


def test_beside_support_a_likely_objection_is_quoted_as_a_plain_reply(talk):
    proposal = propose(talk)
    talk.say("高橋", "賛成です。", "A", supports=proposal)
    talk.say("森", "遠回りになりますね。", "O", objects=proposal, chance=0.3)
    assert "返信「遠回りになりますね。」 森" in talk.screen() and "反対" not in talk.screen()


def test_agreeing_with_an_objection_is_not_support(talk):
    objection = talk.say("森", "反対です。", "D", objects=propose(talk))
    talk.say("中村", "そのとおり。", "A", supports=objection)
    assert only(talk).support.people == 0


@pytest.mark.parametrize(("chance", "against"), [(0.95, 1), (0.4, 0)])
def test_a_backer_who_later_seems_to_object_is_no_longer_counted_for_it(talk, chance, against):
    proposal = propose(talk)
    talk.say("森", "賛成です。", "A", supports=proposal)
    talk.say("森", "やっぱり困ります。", "D", objects=proposal, chance=chance)
    assert (only(talk).support.people, only(talk).opposition.people) == (0, against)


@pytest.mark.parametrize(("history", "backers"), [(40, 1), (10, 3)])
def test_members_first_seen_today_add_nothing_once_there_is_history(talk, history, backers):
    proposal = propose(talk, reactions=(thumbs("森", "raid1"),))
    talk.say("raid2", "賛成です。", "A", supports=proposal)
    seen = {"森": NOW - 9 * DAY, "raid1": NOW - HOUR, "raid2": NOW - HOUR}
    assert only(talk, history_from=NOW - history * DAY, first_seen=seen).support.people == backers


def test_a_count_that_a_moderator_calls_wrong_is_withheld(talk):
    proposal = propose(talk, reactions=(thumbs("林", "石井"),))
    talk.say("森", "賛成です。", "A", supports=proposal)
    talk.mark(proposal, Mark.MISCOUNTED)
    assert only(talk).support.people == 0 and "👍" not in talk.screen() and "表示していません" in talk.screen()


def test_a_decision_outranks_the_model_and_carries_its_date(talk):
    proposal = propose(talk, model={}, at=NOW - 10 * DAY)
    talk.mark(proposal, Mark.DECIDED, at=NOW - 2 * DAY)
    assert f"📌 お知らせ・決まったこと\n「{LOCK}」" in talk.screen() and "決定（モデレーター・1/9）" in talk.screen()


@pytest.mark.parametrize(
    ("mark", "verdict"), [(Mark.DECIDED, "決定"), (Mark.REJECTED, "見送り"), (Mark.WITHDRAWN, "取り下げ")]
)
def test_a_result_stands_under_its_proposal_in_place_of_the_sides(talk, mark, verdict):
    proposal = propose(talk)
    talk.say("森", "帰宅路なので反対です。", "D", objects=proposal)
    result = talk.say("林", "役員会でこう決めました。", model=item("decision", needed=0.9))
    talk.mark(proposal, mark, at=NOW - 2 * DAY, result=result)
    assert claims_of(only(talk)).outcome == result and not claims_of(only(talk)).objectors
    assert f"{verdict}（モデレーター・1/9）「役員会でこう決めました。」 ↗" in talk.screen()
    assert "反対" not in talk.screen()
    talk.mark(result, Mark.HIDDEN)
    assert "役員会" not in talk.screen() and verdict in talk.screen()


def test_a_typed_result_and_a_finished_task_say_who_and_when(talk):
    talk.mark(propose(talk), Mark.DECIDED, words="22時に施錠")
    talk.mark(talk.say("林", "会場を予約します。"), Mark.DONE, member="林", owner="林")
    talk.mark(talk.say("森", "看板を作ります。"), Mark.TASK, member="森", owner="森")
    screen = talk.screen()
    assert "決定（モデレーター・1/10）「22時に施錠」" in screen and "完了（本人・1/10）" in screen
    assert "看板" not in screen


def test_an_old_decision_does_not_return_with_one_more_reply(talk):
    proposal = propose(talk, at=NOW - 12 * DAY)
    talk.mark(proposal, Mark.DECIDED, at=NOW - 10 * DAY)
    for days in 11, 11, 11, 1:
        talk.say("森", "なるほど。", thread=proposal, at=NOW - days * DAY)
    assert not talk.digest().first_page


def test_two_verdicts_on_the_same_words_are_both_told(talk):
    talk.mark(propose(talk), Mark.REJECTED)
    talk.mark(propose(talk, "林"), Mark.DECIDED)
    assert "見送り" in talk.screen() and "決定（" in talk.screen()


def test_a_correction_outranks_the_model_both_ways(talk):
    ask(talk)
    correct(talk, Label.QUESTION, 0)
    assert (only(talk).kind, only(talk).waiting) == (ItemKind.TOPIC, False)
    talk.messages.pop()
    talk.say("林", "駐車場はあるのかな。")
    correct(talk, Label.QUESTION, 1)
    assert (only(talk).kind, only(talk).waiting) == (ItemKind.QUESTION, True)


def test_me_too_a_promise_a_reaction_and_thanks_to_someone_else_end_no_wait(talk):
    question = ask(talk, reactions=(thumbs("森"),))
    talk.say("森", "私も知りたいです。", "A", supports=question)
    talk.say("林", "確認します。", other=question)
    talk.say("石井", "わかりました。")
    assert only(talk).waiting


@pytest.mark.parametrize(("chance", "line"), [(0.95, "回答「"), (0.6, "返信「")])
def test_an_answer_is_called_one_only_if_it_is_sure_and_even_a_likely_one_ends_the_claim(talk, chance, line):
    talk.say("林", "会計が手配します。", "I", answers=ask(talk), chance=chance)
    assert f"{line}会計が手配します。」" in talk.screen() and not only(talk).waiting


def test_an_answer_to_the_next_line_of_a_run_counts_for_the_question(talk):
    ask(talk)
    talk.say("林", "会計が手配します。", "I", answers=talk.say("石井", "去年は会長でした。", "I"))
    assert only(talk).answer.author == "林"


def test_an_answer_after_the_period_does_not_count(talk):
    talk.say("林", "会計が手配します。", "I", answers=ask(talk), at=NOW + HOUR)
    assert only(talk).waiting


def test_any_reply_ends_a_proposals_wait(talk):
    proposal = propose(talk, model=item("proposal", waits=0.9))
    assert only(talk).waiting
    talk.say("林", "なるほど。", reply_to=proposal)
    assert not only(talk).waiting


def test_no_silence_is_claimed_where_posts_are_unread(talk):
    ask(talk)
    unread = [Unread(NOW - DAY, NOW - HOUR)]
    assert not only(talk, unread=unread).waiting and "読めていない発言" in talk.screen(unread=unread)


def test_a_resolved_question_says_so_and_a_later_one_in_the_same_words_still_waits(talk):
    talk.mark(ask(talk), Mark.RESOLVED, member="石井")
    ask(talk, "森", at=NOW - HOUR)
    assert [(entry.author, entry.waiting) for entry in talk.digest().first_page] == [("石井", False), ("森", True)]
    assert "解決済み（本人・1/10）" in talk.screen()


@pytest.mark.parametrize(("history", "seen", "marked"), [(40, 0, True), (10, 0, False), (40, 5, False)])
def test_a_first_post_needs_30_days_of_history(talk, history, seen, marked):
    ask(talk)
    known = {"history_from": NOW - history * DAY, "first_seen": {"石井": talk.clock - seen * DAY}}
    assert only(talk, **known).first_post is marked


def test_repeats_fold_count_people_and_pool_their_backers(talk):
    for author in "鈴木", "林", "林":
        talk.say(f"{author}の友", "賛成です。", "A", supports=propose(talk, author))
    assert (only(talk).repeats, only(talk).support.people) == (1, 2)


@pytest.mark.parametrize(
    "pair",
    [
        ("清掃を日曜9時に変えませんか。", "清掃を日曜10時に変えませんか。"),
        (LOCK, "公園を夜間は施錠しないでほしい。"),
        ("公園の夜間施錠をしましょう。", "公園の夜間施錠を廃止しましょう。"),
        ("会場を公民館から体育館に変えましょう。", "会場を体育館から公民館に変えましょう。"),
        ("来年の会費をあげましょう。", "来年の会費をさげましょう。"),
        ("会場はどこですか？", "会場はいくらですか？"),
        ("どうですか？", "どうですか？"),
        ("We should build more parking downtown.", "We should not build more parking downtown."),
        ("Let's meet at the library on Monday.", "Let's meet at the library on Friday."),
        ("Let's allow dogs in the park.", "Let's ban dogs in the park."),
        ("Let's buy two benches for the park.", "Let's buy ten benches for the park."),
        ("Let's move the cleanup from 9 to 10.", "Let's move the cleanup from 10 to 9."),
    ],
)
def test_sentences_that_differ_in_what_matters_are_not_folded(pair):
    assert len(fold(pair, lambda text: (text, None))) == 2
