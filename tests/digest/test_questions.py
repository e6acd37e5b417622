import pytest

from tests.digest.talk import DAY, HOUR, NOW, thumbs
from yoriai.bot.domain.discussion import Mark, Unread

INSURANCE = "祭りの保険は誰が手配しますか？"
OTHERS = ["会場の駐車場は何台ですか？", "雨天の連絡方法は電話ですか？", "屋台の電源は足りますか？"]


def shown(digest):
    return [question.ref.id for question in digest.open_questions]


@pytest.mark.parametrize("kind", ["answers", "supports", "objects"])
@pytest.mark.parametrize("sure", [True, False])
def test_any_answer_support_or_objection_clears_a_question(talk, kind, sure):
    question = talk.say("林", INSURANCE, "Q")
    talk.say("森", "会計の担当です。", "I", sure=sure, **{kind: question})
    assert talk.digest().waiting == ()
    assert shown(talk.digest()) == []


def test_a_mere_reply_does_not_clear_a_question(talk):
    question = talk.say("林", INSURANCE, "Q")
    talk.say("森", "おつかれさまです。", reply_to=question, other=question)
    assert shown(talk.digest()) == [question]


def test_a_question_met_with_silence_comes_before_a_newer_one_that_got_a_reply(talk):
    ignored = talk.say("林", INSURANCE, "Q")
    acknowledged = talk.say("小川", OTHERS[0], "Q")
    talk.say("森", "確認します。", other=acknowledged)
    assert shown(talk.digest()) == [ignored, acknowledged]


@pytest.mark.parametrize("kind", ["other", "supports", "answers"])
@pytest.mark.parametrize(("text", "labels"), [("私も知りたいです。", "A"), ("私も知りたい", "Q"), ("Me too!", "A")])
def test_me_too_raises_a_question_and_never_clears_it(talk, kind, text, labels):
    question = talk.say("林", INSURANCE, "Q")
    talk.say("森", text, labels, reply_to=question, **{kind: question})
    newer = talk.say("小川", OTHERS[0], "Q")
    assert shown(talk.digest()) == [question, newer]
    assert "同じ質問 +1人" in talk.screen()


def test_an_answer_that_also_says_me_too_clears_it(talk):
    question = talk.say("林", INSURANCE, "Q")
    talk.say("森", "私も気になって聞きました。会計の担当だそうです。", "E I", answers=question)
    assert shown(talk.digest()) == []


def test_repeats_fold_and_count_people_but_stay_apart_in_the_full_list(talk):
    first = talk.say("林", INSURANCE, "Q")
    talk.say("森", "祭りの保険って誰が手配しますか", "Q")
    talk.say("林", INSURANCE, "Q")
    talk.say("森", INSURANCE, "Q")
    digest = talk.digest()
    assert shown(digest) == [first]
    assert digest.open_questions[0].also_asking == 1
    assert len(digest.waiting) == 4


def test_a_run_of_posts_is_one_question(talk):
    first = talk.say("林", INSURANCE, "Q")
    talk.say("林", "去年と同じ会社ですか？", "Q")
    assert shown(talk.digest()) == [first]
    assert "続けて「去年と同じ会社ですか？」" in talk.screen()


def test_an_answer_to_the_next_line_of_a_run_clears_it(talk):
    talk.say("林", INSURANCE, "Q")
    detail = talk.say("林", "締切は来週です。", "I")
    talk.say("森", "会計の担当です。", "I", answers=detail)
    assert shown(talk.digest()) == []


def test_a_reply_to_one_question_of_a_run_leaves_the_other(talk):
    first = talk.say("林", INSURANCE, "Q")
    second = talk.say("林", OTHERS[0], "Q")
    talk.say("森", "20台です。", "I", reply_to=second, answers=second)
    assert shown(talk.digest()) == [first]


def test_a_question_that_the_asker_solved_a_line_later_is_not_shown(talk):
    talk.say("林", INSURANCE, "Q")
    talk.say("林", "すみません、自己解決しました。")
    assert shown(talk.digest()) == []


def test_an_opening_question_outranks_a_musing_which_never_pads_the_page(talk):
    opening = talk.say("林", INSURANCE, "Q")
    remark = talk.say("森", "公園の桜が咲きました。", "I")
    musing = talk.say("小川", "それって早いのかなあ", "Q", other=remark)
    assert shown(talk.digest()) == [opening, musing]
    assert "早いのかな" not in talk.screen()


def test_a_question_is_carried_over_for_14_days_but_a_whole_file_keeps_all(talk):
    old = talk.say("林", INSURANCE, "Q", at=NOW - 15 * DAY)
    carried = talk.say("森", OTHERS[0], "Q", at=NOW - 13 * DAY)
    talk.say("小川", "こんにちは。", at=NOW)
    assert shown(talk.digest()) == [carried]
    assert [quote.ref.id for quote in talk.digest().waiting] == [old, carried]
    assert shown(talk.digest(since=None, until=None)) == [carried, old]


def test_a_question_just_asked_is_on_the_first_page(talk):
    for author, text in zip("ABC", OTHERS, strict=True):
        talk.say(author, text, "Q", reactions=(thumbs("X", "Y"),))
    talk.say("林", INSURANCE, "Q", at=NOW)
    assert INSURANCE in talk.screen()


def test_an_answer_after_the_period_does_not_count(talk):
    question = talk.say("林", INSURANCE, "Q")
    talk.say("森", "会計の担当です。", "I", at=NOW + HOUR, answers=question)
    assert shown(talk.digest()) == [question]


def test_resolving_covers_the_folded_repeats_but_not_a_later_one(talk):
    first = talk.say("林", INSURANCE, "Q")
    talk.say("森", INSURANCE, "Q")
    talk.mark(first, Mark.RESOLVED, at=NOW - DAY)
    assert shown(talk.digest()) == []
    again = talk.say("小川", INSURANCE, "Q", at=NOW - HOUR)
    assert shown(talk.digest()) == [again]


def test_resolving_covers_the_whole_run(talk):
    first = talk.say("林", INSURANCE, "Q")
    talk.say("林", "去年と同じ会社ですか？", "Q")
    talk.mark(first, Mark.RESOLVED)
    assert shown(talk.digest()) == []


@pytest.mark.parametrize(("history", "seen_before", "marked"), [(40, 0, True), (20, 0, False), (40, 5, False)])
def test_first_post_needs_30_days_of_history(talk, history, seen_before, marked):
    talk.say("林", INSURANCE, "Q")
    screen = talk.screen(history_from=NOW - history * DAY, first_seen={"林": talk.clock - seen_before * DAY})
    assert ("初投稿" in screen) is marked


def test_says_when_the_answer_may_be_in_an_unread_post(talk):
    talk.say("林", INSURANCE, "Q")
    assert "読めていない発言に答えがある" in talk.screen(unread=[Unread(NOW - DAY, NOW - DAY)])
    assert "読めていない発言に答えがある" not in talk.screen(unread=[Unread(NOW - 5 * DAY, NOW - 4 * DAY)])


@pytest.mark.parametrize(
    ("text", "options", "waits"),
    [
        ("来月は防災訓練があります。", {}, True),
        ("保険は会計の担当です。", {}, False),
        ("会計の担当です。", {"reply_to": "1"}, False),
        ("祭りの保険の掲示を貼り替えてほしいです。", {}, True),
    ],
)
def test_a_guess_hours_later_clears_a_question_only_if_something_bears_it_out(talk, text, options, waits):
    question = talk.say("林", INSURANCE, "Q")
    talk.say("小川", "こんにちは。")
    talk.say("森", text, "I", at=talk.clock + 7 * HOUR, answers=question, sure=False, **options)
    assert bool(talk.digest().waiting) is waits


def test_the_next_post_can_answer_hours_later_in_its_own_words(talk):
    question = talk.say("林", OTHERS[0], "Q")
    talk.say("森", "20です。", "I", at=talk.clock + 7 * HOUR, answers=question, sure=False)
    assert talk.digest().waiting == ()


def test_an_asker_who_comes_back_to_say_that_it_is_solved_is_not_shown_waiting(talk):
    talk.say("林", INSURANCE, "Q")
    talk.say("林", "わかったー！", at=talk.clock + 9 * HOUR)
    talk.say("森", OTHERS[0] + "あ、なんでもないです。", "Q -")
    talk.say("小川", "申請はできました。" + OTHERS[2], "E Q")
    assert shown(talk.digest()) == ["4"]


def test_a_question_that_says_little_is_quoted_with_the_sentence_before(talk):
    talk.say("林", "こんにちは。集会所の鍵をなくしました。どうすればいいですか？", "- E Q")
    assert "「集会所の鍵をなくしました。どうすればいいですか？」" in talk.screen()


@pytest.mark.parametrize(("text", "waits"), [("桜は来週咲くのかな", False), ("桜はいつ咲きますか", True)])
def test_a_faintly_scored_question_waits_only_if_it_is_asked_outright(talk, text, waits):
    talk.say("林", text, "Q", score=0.5)
    assert bool(talk.digest().waiting) is waits


def test_in_a_busy_channel_a_check_with_one_person_stays_off_the_first_page(talk):
    talk.chatter()
    remark = talk.say("森", "印刷機が止まりました。", "I")
    talk.say("小川", "用紙の補充の件ですね？", "Q", other=remark)
    talk.say("林", INSURANCE, "Q", other=remark)
    assert INSURANCE in talk.screen() and "用紙" not in talk.screen()


def test_a_question_that_spells_out_its_subject_is_shown_even_from_the_middle_of_a_conversation(talk):
    talk.chatter()
    remark = talk.say("森", "印刷機が止まりました。", "I")
    talk.say("小川", "回覧板の印刷代は町内会と管理組合のどちらが払うんだろう", "Q", other=remark)
    talk.say("林", "用紙の在庫はあるのかな", "Q", other=remark)
    assert "印刷代" in talk.screen() and "用紙" not in talk.screen()


def test_a_question_solved_in_the_course_of_an_exchange_is_not_shown(talk):
    talk.say("林", INSURANCE, "Q")
    for reply in "会計の棚です。", "解決しました。":
        talk.say("林", reply, "I", other=talk.say("森", "書類を探します。"))
    assert shown(talk.digest()) == []


def test_an_opening_question_is_quoted_with_the_sentence_that_names_its_subject(talk):
    talk.say("Ann", "Anyone tried this? A robot mower.", "Q -")
    assert "Anyone tried this? A robot mower." in talk.screen()


def crowd_the_first_page(talk):
    talk.chatter()
    for author, text in zip("ABC", OTHERS, strict=True):
        talk.say(author, text, "Q", reactions=(thumbs("X", "Y", "Z"),))


def test_a_later_aside_does_not_push_a_new_question_off_the_first_page(talk):
    crowd_the_first_page(talk)
    talk.say("林", INSURANCE, "Q", at=NOW - HOUR / 2)
    remark = talk.say("森", "公園の桜が咲きました。", "I")
    talk.say("小川", "それって早いのかなあ", "Q", other=remark)
    assert INSURANCE in talk.screen()


def test_a_question_asked_again_just_now_is_on_the_first_page(talk):
    crowd_the_first_page(talk)
    talk.say("林", INSURANCE, "Q")
    talk.say("森", INSURANCE, "Q", at=NOW)
    assert INSURANCE in talk.screen()


def test_a_new_question_with_a_low_score_shows_though_it_is_not_listed_as_waiting(talk):
    crowd_the_first_page(talk)
    talk.say("林", "駐車場はあるのかな。", "Q", score=0.5, at=NOW)
    assert "駐車場はあるのかな。" in talk.screen()
    assert [quote.whole for quote in talk.digest().waiting] == list(OTHERS)


@pytest.mark.parametrize(
    ("more", "waits"),
    [
        ("申込みはできましたが、保険の欄がありません。", True),
        ("皆さんは登録できましたか？", True),
        ("解決した方は教えてください。", True),
        ("自己解決できませんでした。", True),
        ("自己解決しました。", False),
        ("すみません、自己解決。", False),
        ("わかりました！", False),
    ],
)
def test_only_saying_that_it_is_solved_drops_a_question(talk, more, waits):
    talk.say("林", INSURANCE, "Q")
    talk.say("林", more)
    assert (INSURANCE in talk.screen()) is waits
