from dataclasses import replace

import pytest

from tests.items.talk import links_of, post, targets_of
from yoriai.bot.domain.messages import Origin
from yoriai.classifier.items.links.context import WINDOW

PROPOSAL = "清掃を日曜9時に変えませんか。"
EXACT = [Origin.DISCORD, Origin.DISCOURSE]


def chatter(count, minute):
    return [post(f"x{n}", f"x{n % 3}", "今日は暑いですね。", "opinion", minute=minute) for n in range(count)]


@pytest.mark.parametrize(
    ("question", "answer"),
    [("締切はいつですか？", "締切は金曜の17時です。"), ("When is the deadline?", "The deadline is Friday at five.")],
)
@pytest.mark.parametrize("minutes", [(0, 3), (None, None)])
@pytest.mark.parametrize("authors", [("a", "b"), ("", "")])
def test_finds_an_answer_with_or_without_times_and_names(question, answer, minutes, authors):
    links = targets_of(
        post(1, authors[0], question, "question", minute=minutes[0], origin=Origin.FILE),
        post(2, authors[1], answer, "information", minute=minutes[1], origin=Origin.FILE),
    )
    assert links == {"1": [], "2": [("1", "answers")]}


def test_an_answer_finds_its_question_past_other_talk():
    links = targets_of(
        post(1, "a", "集会所のプロジェクターは誰に借りればいいですか？", "question", minute=0),
        post(2, "b", "駅前に新しいパン屋ができました。", "information", minute=20),
        post(3, "c", "昨日行ってきました。", "experience", minute=21),
        post(4, "d", "プロジェクターは管理人さんが貸してくれますよ。", "information", minute=25, mentions=("a",)),
    )
    assert links["4"] == [("1", "answers")]


def test_thanks_respond_to_the_answer_and_me_too_answers_nothing():
    links = targets_of(
        post(1, "a", "保険は誰が手配しますか？", "question", minute=0),
        post(2, "c", "私も知りたいです。", minute=1),
        post(3, "b", "保険は会計の林さんが手配します。", "information", minute=5),
        post(4, "a", "ありがとうございます！", minute=6),
    )
    assert ("1", "answers") not in links["2"]
    assert links["3"] == [("1", "answers")]
    assert links["4"] == [("3", "other")]


@pytest.mark.parametrize("origin", EXACT)
@pytest.mark.parametrize("agreement", ["賛成です。", "いいですね！", "それでいきましょう", "+1", "Sounds good to me."])
def test_an_exact_reply_that_agrees_is_sure_support_however_late(origin, agreement):
    links = links_of(
        post(1, "a", PROPOSAL, "suggestion", minute=0, origin=origin),
        *chatter(2 * WINDOW, minute=60),
        post(2, "b", agreement, "agree", minute=3000, origin=origin, reply_to="1"),
    )
    assert links["2"] == [("1", "supports", True)]


@pytest.mark.parametrize("thread", ["1", None], ids=["live", "corpus file"])
@pytest.mark.parametrize("gap", [2, 600])
def test_everyone_who_agrees_in_a_slack_thread_backs_its_root(thread, gap):
    words = ["賛成です。", "私も賛成です！", "いいと思います。", "+1", "賛成！"]
    replies = [
        post(n, f"m{n}", text, "agree", minute=n * gap, thread=thread, reply_to="1") for n, text in enumerate(words, 2)
    ]
    links = links_of(post(1, "a", PROPOSAL, "suggestion", minute=0), *replies)
    assert [links[reply.message.id] for reply in replies] == [[("1", "supports", True)]] * len(words)


@pytest.mark.parametrize("thread", ["1", None], ids=["live", "corpus file"])
def test_agreeing_with_an_objection_in_a_thread_does_not_back_the_root(thread):
    links = targets_of(
        post(1, "a", PROPOSAL, "suggestion", minute=0),
        post(2, "b", "日曜の朝は子どもの試合があるので難しいです。", "disagree", minute=5, thread=thread, reply_to="1"),
        post(3, "c", "たしかにそうですね。", "agree", minute=7, thread=thread, reply_to="1"),
    )
    assert links["2"] == [("1", "objects")]
    assert links["3"] == [("2", "supports")]


@pytest.mark.parametrize("text", ["わたしも反対です", "私も賛成できません。", "I'm against it too."])
@pytest.mark.parametrize("labels", ["agree", "disagree", "agree disagree", "opinion"])
@pytest.mark.parametrize(
    "where", [{}, {"thread": "1", "reply_to": "1"}, {"reply_to": "1", "origin": Origin.DISCORD}], ids=str
)
def test_sharing_an_objection_never_backs_the_proposal(text, labels, where):
    proposal = post(1, "a", PROPOSAL, "suggestion", minute=0)
    objection = post(2, "b", "それには反対です。", "disagree", minute=2, **where)
    echo = post(3, "c", text, labels, minute=3, **where)
    assert targets_of(proposal, objection, echo)["3"] in ([("1", "objects")], [("2", "supports")])
    assert targets_of(proposal, echo)["3"] == [("1", "objects")]


def test_sharing_an_objection_is_not_counted_for_its_counter_proposal():
    links = links_of(
        post(1, "b", "日曜には反対です、土曜にしましょう。", "disagree suggestion", minute=0, origin=Origin.DISCORD),
        post(2, "c", "わたしも反対です", "agree", minute=1, origin=Origin.DISCORD, reply_to="1"),
    )
    assert ("1", "supports", True) not in links["2"]


def test_having_no_objection_is_support():
    links = links_of(
        post(1, "a", PROPOSAL, "suggestion", minute=0, origin=Origin.DISCORD),
        post(2, "b", "反対する理由はありません。", "agree", minute=1, origin=Origin.DISCORD, reply_to="1"),
    )
    assert links["2"] == [("1", "supports", True)]


def test_agreement_among_rival_proposals_is_not_sure():
    links = links_of(
        post(1, "a", PROPOSAL, "suggestion", minute=0),
        post(2, "b", "公園を夜間は施錠しましょう。", "suggestion", minute=0.1),
        post(3, "c", "回覧板をやさしい日本語にしませんか。", "suggestion", minute=0.2),
        post(4, "d", "賛成です。", "agree", minute=90),
    )
    assert [(kind, sure) for _, kind, sure in links["4"]] == [("supports", False)]


def test_a_backer_backs_the_proposal_and_not_the_backer_before():
    links = targets_of(
        post(1, "a", "How about moving the litter pick to Sunday?", "suggestion", minute=0),
        post(2, "b", "Great idea. Saturday is far too busy.", "agree opinion", minute=5),
        post(3, "c", "I support this too.", "agree", minute=9),
    )
    assert links["3"] == [("1", "supports")]


def test_wanting_to_know_too_leaves_the_question_waiting():
    links = targets_of(
        post(1, "a", "保険は誰が手配しますか？", "question", minute=0),
        post(2, "b", "私も知りたいです。", "agree", minute=5),
    )
    assert links["2"] in ([], [("1", "other")])


@pytest.mark.parametrize("gap", [0.1, 5, 600])
def test_questions_in_a_row_do_not_answer_each_other(gap):
    questions = ["会場は田中さんの家ですか？", "鍵の番号は4649ですか？", "会費を滞納しているのは誰ですか？"]
    links = targets_of(*(post(n, f"m{n}", text, "question", minute=n * gap) for n, text in enumerate(questions)))
    assert {kind for its in links.values() for _, kind in its} <= {"other"}


def test_the_next_days_news_in_a_quiet_channel_answers_nothing():
    links = targets_of(
        post(1, "a", "体育館に授乳室はありますか？", "question", minute=0),
        post(2, "b", "来月の古紙回収は第2土曜日に行います。", "information", minute=1500),
        post(3, "c", "公園の花壇に秋の花を植えましょう。", "suggestion", minute=3000),
    )
    assert {kind for its in links.values() for _, kind in its} <= {"other"}


def test_nobody_backs_themself():
    links = targets_of(
        post(1, "a", PROPOSAL, "suggestion", minute=0, origin=Origin.DISCORD),
        post(2, "a", "賛成です。", "agree", minute=1, origin=Origin.DISCORD, reply_to="1"),
    )
    assert [kind for _, kind in links["2"]] in (["other"], ["answers"])


def test_a_reply_to_a_deleted_message_is_not_pinned_on_another():
    links = links_of(
        post(1, "a", PROPOSAL, "suggestion", minute=0, origin=Origin.DISCORD),
        post(3, "b", "賛成です。", "agree", minute=1, origin=Origin.DISCORD, reply_to="2"),
    )
    assert links["3"] == []


def test_links_do_not_cross_into_another_thread():
    links = links_of(
        post(1, "a", PROPOSAL, "suggestion", minute=0, thread="t1"),
        post(2, "b", "賛成です。", "agree", minute=1, thread="t2"),
        post(3, "c", "賛成です。", "agree", minute=2),
    )
    assert links == {"1": [], "2": [], "3": []}


def test_a_file_whose_replies_chain_names_exact_targets():
    links = links_of(
        post(1, "a", PROPOSAL, "suggestion", origin=Origin.FILE),
        post(2, "b", "土曜のほうがよくないですか。", "disagree suggestion", origin=Origin.FILE, reply_to="1"),
        post(3, "c", "土曜は仕事です。", "experience", origin=Origin.FILE, reply_to="2"),
        post(4, "d", "賛成です。", "agree", origin=Origin.FILE, reply_to="1"),
    )
    assert links["4"] == [("1", "supports", True)]


@pytest.mark.parametrize("named", [True, False])
def test_survey_responses_take_no_sides(named):
    responses = [
        ("駅から観光地までのバスの本数を増やしてほしい。", "suggestion"),
        ("恐竜博物館は子どもがとても喜んでいました。", "experience"),
        ("雨の日でも遊べる屋内の施設があるとよいと思う。", "suggestion"),
        ("海鮮がおいしく、宿の方も親切でした。", "opinion experience"),
        ("駐車場の案内が分かりにくかった。", "opinion"),
        ("夜に開いている飲食店をもっと増やしてください。", "suggestion"),
    ] * 3
    links = targets_of(
        *(post(n, f"r{n}" * named, text, labels, origin=Origin.FILE) for n, (text, labels) in enumerate(responses))
    )
    assert {kind for its in links.values() for _, kind in its} <= {"other"}
    assert all(responses[int(to)] == responses[n] for n in range(6, len(responses)) for to, _ in links[str(n)])


def corrected_reply(text, **judged):
    return links_of(
        post(1, "a", PROPOSAL, "suggestion", minute=0, origin=Origin.DISCORD),
        post(2, "b", text, minute=1, origin=Origin.DISCORD, reply_to="1", judged=judged),
    )["2"]


def test_takes_the_side_that_a_moderator_gave():
    assert corrected_reply("日曜ですか。", agree=1) == [("1", "supports", True)]
    assert corrected_reply("いいですねえ、休みの朝から。", agree=0, disagree=1) == [("1", "objects", True)]


def test_takes_no_side_that_a_moderator_ruled_out():
    assert corrected_reply("賛成です。", agree=0)[0][1] != "supports"
    assert corrected_reply("反対です。", disagree=0)[0][1] in ("other", "answers")


def test_a_correction_of_one_sentence_leaves_the_others_their_say():
    reply = post(2, "b", "賛成です。", "agree", minute=1, origin=Origin.DISCORD, reply_to="1")
    corrected = post(2, "b", "毎週歩いています。", judged={"agree": 0.0, "experience": 1.0})
    reply = replace(reply, sentences=reply.sentences + corrected.sentences)
    assert links_of(post(1, "a", PROPOSAL, "suggestion", minute=0), reply)["2"] == [("1", "supports", True)]


def test_what_a_moderator_says_is_no_question_gets_no_answer():
    links = targets_of(
        post(1, "a", "締切はいつですか？", minute=0, judged={"question": 0.0}),
        post(2, "b", "締切は金曜の17時です。", "information", minute=1),
    )
    assert ("1", "answers") not in links["2"]


def test_no_messages_have_no_links():
    assert links_of() == {}
