import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exports.samples import read, texts, write
from yoriai.adapters.discourse.cooked import read_cooked
from yoriai.bot.domain.messages import Reaction
from yoriai.classifier.errors import YoriaiError

QUOTE = '<aside class="quote" data-post="1"><div class="title">ann:</div><blockquote><p>Why?</p></blockquote></aside>'


def post(number, cooked="<p>text</p>", **fields):
    about = {"topic_id": 7, "user_id": 3, "username": "Ann", "created_at": f"2026-04-06T00:{number:02}:00.000Z"}
    return {"id": 500 + number, "post_number": number, "post_type": 1, "cooked": cooked, **about, **fields}


def topic(path, *posts, **fields):
    stream = {"posts": posts, "stream": list(range(30))}
    return write(path / "7.json", {"id": 7, "title": "Buses", "category_id": 4, "post_stream": stream, **fields})


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>a &amp; b<br>\nc</p>\n<p>d</p>", "a & b\nc\nd"),
        (f"{QUOTE}\n<p>Cost.</p>", "> Why?\nCost."),
        ("<p>Run <code>a?</code></p><pre><code>x ? y\n  z</code></pre>", "Run `a?`\n```\nx ? y\n  z\n```"),
        ('<aside class="onebox" data-onebox-src="https://a.example"><p>Buy?</p></aside>', "https://a.example"),
        ('<p>See <a href="https://a.example/x">this</a></p>', "See [this](https://a.example/x)"),
        ('<p>a || b <span class="spoiler">c</span></p>', "a |\u200b| b ||c||"),
        ("<details><summary>End</summary><p>He dies.</p></details>", "||End\nHe dies.||"),
        ('<ul>\n<li>one <img class="emoji" alt=":+1:"></li>\n<li><p>two</p></li></ul>', "- one :+1:\n- two"),
        ('<div class="lightbox-wrapper"><a><img alt="x"><span>photo 20 KB</span></a></div>', ""),
        ("<div>" * 5000 + "deep", "deep"),
    ],
    ids=lambda value: value[:20],
)
def test_html_becomes_marked_text(html, text):
    assert read_cooked(html).text == text


TAGS = ["<p>", "</p>", "<pre>", "<code>", "</code>", "<li>", "<a href>", "<br>", "</div>", "<aside>", "a", "&", "\n"]


@given(st.lists(st.sampled_from(TAGS)).map("".join))
def test_no_tag_reaches_the_text(html):
    assert "<" not in read_cooked(html).text


def test_a_topic_keeps_ids_replies_mentions_likes_and_links(tmp_path):
    notes = []
    path = topic(
        tmp_path,
        post(1, avatar_template="/user_avatar/forum.example/ann/{size}/1.png", actions_summary=[{"id": 2, "count": 3}]),
        post(2, QUOTE + '<p><a class="mention" href="/u/ann">@ann</a> Cost.</p>'),
        post(3, reply_to_post_number=2),
    )
    first, second, third = read(path, note=notes.append)
    assert (first.id, first.place.channel, first.place.thread) == ("501", "4", "7")
    assert first.reactions == (Reaction("👍", unnamed=3),)
    assert (second.reply_to, second.mentions, third.reply_to) == ("501", ("3",), "502")
    assert third.url == "https://forum.example/t/7/3"
    assert "3 of 30 posts" in notes[0]


@pytest.mark.parametrize(
    "fields",
    [
        {"post_type": 3},
        {"post_type": 4},
        {"hidden": True},
        {"deleted_at": "2026"},
        {"user_deleted": True},
        {"user_id": -1},
    ],
)
def test_what_members_cannot_see_is_skipped(tmp_path, fields):
    assert texts(topic(tmp_path, post(1), post(2, "<p>unseen</p>", **fields))) == ["text"]


def test_a_personal_message_is_read_only_by_name(tmp_path):
    path = topic(tmp_path, post(1), archetype="private_message")
    with pytest.raises(YoriaiError, match="only private"):
        read(path)
    assert texts(path, channels=["Buses"]) == ["text"]


def test_the_bots_own_posts_and_commands_are_counted_and_left_out(tmp_path):
    notes, command = [], '<p><a class="mention">@yoriai</a> summary</p>'
    path = topic(tmp_path, post(1), post(2, command), post(3, user_id=9, username="Yoriai"))
    assert texts(path, note=notes.append) == ["text"]
    assert notes[1:] == ["Messages by bots left out: 1.", "Commands to Yoriai left out: 1."]
