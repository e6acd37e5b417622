"""A post's links depend on a bounded set of earlier posts, so live chat gets what a file gets."""

from random import Random

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.items.talk import post
from yoriai.bot.analysis.pipeline import link_messages
from yoriai.bot.domain.messages import Origin
from yoriai.classifier.items.links.context import WINDOW

LINES = [
    ("締切はいつですか？", "question"),
    ("締切は金曜です。", "information"),
    ("清掃を日曜に変えませんか。", "suggestion"),
    ("賛成です。", "agree"),
    ("それは違うと思います。", "disagree"),
    ("ありがとうございます！", ""),
    ("Does the bus stop there?", "question"),
    ("", ""),
]


def channel(seed, origin, size):
    random, messages, minute = Random(seed), [], 0
    threads = [None, None, None, "0", "5", "detached"] if random.random() < 0.7 else [None]
    for n in range(size):
        minute += random.choice([0, 0.2, 3, 900])
        thread = random.choice(threads) if n > 5 else None
        messages.append(
            post(
                n,
                random.choice(["a", "b", "c", "d", ""]),
                *random.choice(LINES),
                minute=minute if random.random() < 0.9 else None,
                origin=origin,
                thread=thread,
                reply_to=random.choice([None, None, thread, thread, "1", str(random.randrange(size))]),
                mentions=random.choice([(), (), ("a",)]),
                vectors=random.choice([None, np.random.default_rng(n).normal(size=(1, 384)).astype(np.float16)]),
            )
        )
    return messages


def promised(messages, position):
    message, earlier = messages[position].message, messages[:position]
    thread = message.place.thread
    in_thread = [each for each in earlier if thread and each.message.place.thread == thread]
    root = [each for each in earlier if each.message.id == thread] or in_thread[:1]
    parent = [each for each in earlier if each.message.id == message.reply_to]
    return {*earlier[-WINDOW:], *in_thread[-WINDOW:], *root, *parent, messages[position]}


@settings(max_examples=20)
@given(st.integers(), st.sampled_from(Origin), st.sampled_from([0, 0.3]))
def test_any_superset_of_the_promised_posts_gives_the_links_of_the_whole_channel(seed, origin, extra):
    messages, random = channel(seed, origin, size=300), Random(seed)
    whole = link_messages(messages)
    assert sum(bool(each.leads) for each in whole) > 30
    for _ in range(8):
        positions = sorted(random.sample(range(len(messages)), random.randint(1, 3)))
        needed = set().union(*(promised(messages, position) for position in positions))
        part = [each for each in messages if each in needed or random.random() < extra]
        live = link_messages(part, only=[str(position) for position in positions])
        assert [(each.message.id, each.leads) for each in live] == [(str(n), whole[n].leads) for n in positions]


@settings(max_examples=10)
@given(st.integers(), st.sampled_from(Origin))
def test_links_point_back_and_ignore_the_links_already_there(seed, origin):
    linked = link_messages(channel(seed, origin, size=80))
    assert all(int(link.to) < int(each.message.id) for each in linked for link in each.leads)
    assert [each.leads for each in link_messages(linked)] == [each.leads for each in linked]


@settings(max_examples=25)
@given(st.lists(st.text(st.characters()), max_size=4))
def test_any_text_can_be_linked(texts):
    messages = [post(n, str(n), text, "agree", minute=-n) for n, text in enumerate([*texts, "あ" * 100_000, "\ud800"])]
    with np.errstate(invalid="raise", divide="raise", over="raise"):
        assert [each.message for each in link_messages(messages)] == [each.message for each in messages]


def test_reports_progress_up_to_the_total():
    steps = []
    link_messages(channel(0, Origin.SLACK, size=600), lambda task, done, total: steps.append((done, total)))
    assert len(steps) > 1
    assert steps[-1] == (600, 600)
