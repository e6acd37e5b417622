"""The processor time that a digest of messages already tagged takes, which is part of every `/summary`.

python -m benchmarks.digest_build [--messages N]
"""

import argparse
import random
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from benchmarks.bars import at_most
from yoriai.bot.digest import build_digest, digest_page, with_topics
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.messages import Message, Origin, Place, Reaction, Workspace
from yoriai.bot.domain.tagged import TaggedMessage, TaggedSentence
from yoriai.bot.wording import Language
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.corpus.records import Link
from yoriai.classifier.labels import LABELS
from yoriai.classifier.text.sentences import Span

SINCE, WEEK = datetime(2026, 1, 5, tzinfo=UTC), timedelta(days=7)
PLACE = Place(Workspace(Origin.SLACK, "town"), "general")


def tagged_post(post, lap, when, chance):
    """With the corpus's own labels and links. Each lap numbers its sentences, so that no repeat is folded."""
    text, sentences = "", []
    for each in post.sentences:
        words = f"{lap + 1}班、{each.text}"
        scores = tuple(0.9 if label in each.labels else 0.01 for label in LABELS)
        sentences.append(TaggedSentence(Span(len(text), len(text + words)), words, each.labels, each.labels, scores))
        text += words + "\n"
    author = f"member-{post.author}{lap % 5}"
    thumbs = (Reaction("👍", (f"reader-{chance.randrange(99)}",)),) if chance.random() < 0.2 else ()
    parent = post.reply_to and f"{lap}/{post.reply_to}"
    message = Message(PLACE, f"{lap}/{post.id}", author, author, text, when, reply_to=parent, reactions=thumbs)
    links = tuple(Link(f"{lap}/{link.to}", link.kind, chance.random() < 0.5) for link in post.links or ())
    return TaggedMessage(message, tuple(sentences), links=links)


def busy_week(count):
    posts, chance = read_corpus([WRITTEN / "ja"]), random.Random(0)
    messages = []
    for number in range(count):
        lap, index = divmod(number, len(posts))
        tagged = tagged_post(posts[index], lap, SINCE + WEEK * number / count, chance)
        messages.append(replace(tagged, topics=messages[index].topics) if lap else with_topics(tagged))
    return Discussion("#general", messages)


def cost(discussion):
    start = time.process_time()
    digest_page(build_digest([discussion], SINCE, SINCE + WEEK, UTC), Language.JA)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=10_000)
    count = parser.parse_args().messages
    discussion = busy_week(count)
    at_most(f"Digest of {count:,} tagged messages, median of 3", sorted(cost(discussion) for _ in range(3))[1], 1, " s")


if __name__ == "__main__":
    main()
