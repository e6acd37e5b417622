"""The processor time that a digest of messages already tagged takes, which is part of every `/summary`.

python -m benchmarks.digest_build [--messages N]
"""

import argparse
import random
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from benchmarks.bars import at_most
from yoriai.bot.digest import build_digest, digest_page
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.domain.messages import Message, Origin, Place, Reaction, Workspace
from yoriai.bot.domain.tagged import TaggedMessage, TaggedSentence
from yoriai.bot.runtime.composing import MOST_ENTRIES
from yoriai.bot.wording import Language
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.items.parameters import shipped
from yoriai.classifier.items.remarks import Lead
from yoriai.classifier.labels import LABELS, Label, LinkKind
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
    leads = tuple(
        Lead(f"{lap}/{link.to}", *(0.8 * (link.kind is kind) for kind in LinkKind)) for link in post.links or ()
    )
    signals = shipped().heads.read([each.text for each in sentences], [None] * len(sentences))
    return TaggedMessage(message, tuple(sentences), signals=signals, leads=leads)


def busy_week(count):
    posts, chance = read_corpus([WRITTEN / "ja"]), random.Random(0)
    messages = []
    for number in range(count):
        lap, index = divmod(number, len(posts))
        tagged = tagged_post(posts[index], lap, SINCE + WEEK * number / count, chance)
        messages.append(tagged)
    return Discussion("#general", messages)


def identical(discussion, count):
    question = next(each for each in discussion.messages if Label.QUESTION in each.sentences[0].labels)
    copies = (
        replace(
            question.message, id=str(number), author=f"m{number}", time=SINCE + WEEK * number / count, reply_to=None
        )
        for number in range(count)
    )
    return Discussion("#general", [replace(question, message=each, leads=()) for each in copies])


def cost(discussion):
    start = time.process_time()
    digest_page(build_digest([discussion], SINCE, SINCE + WEEK, UTC, MOST_ENTRIES), Language.JA)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=10_000)
    count = parser.parse_args().messages
    discussion = busy_week(count)
    for size in (count, 2 * count):
        print(f"{size:,} identical questions: {cost(identical(discussion, size)):.2f} s")
    at_most(f"Digest of {count:,} tagged messages, median of 3", sorted(cost(discussion) for _ in range(3))[1], 1, " s")


if __name__ == "__main__":
    main()
