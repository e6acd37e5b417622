"""What corrections teach: python -m benchmarks.learning ITEMS [--encoder FOLDER] [--seeds N]

Plays a moderator in each of six communities of ITEMS/train, and prints the table of docs/learning.md. She corrects
sentences of a community's earlier excerpts, and its later excerpts are scored. The encoder must not have seen them.
"""

import argparse
import random
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.learning_words import TAUGHT, WORDS
from yoriai.classifier.corpus.evaluation import evaluate, score_labels
from yoriai.classifier.corpus.examples import passages_of
from yoriai.classifier.corpus.held_out import HELD_OUT_COMMUNITIES, community_of
from yoriai.classifier.corpus.jsonl import read_corpus
from yoriai.classifier.corpus.records import Post, Sentence, by_theme
from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.encoder.layout import SHIPPED
from yoriai.classifier.labels import LABELS
from yoriai.classifier.learning import learn, review_priority
from yoriai.classifier.learning.layer import LayeredModel
from yoriai.classifier.progress import no_progress

CORRECTIONS = 200
OTHER_CORRECTIONS = 30
SEEN_SHARE = 0.8
"""Of the earlier sentences. Each seed draws them anew."""


class ReadOnce:
    """The encoder, reading each passage only once."""

    def __init__(self, encoder):
        self.encoder, self.known = encoder, {}
        self.thresholds, self.emoji_thresholds = encoder.thresholds, encoder.emoji_thresholds

    def read(self, passages, progress=no_progress):
        if new := [passage for passage in dict.fromkeys(passages) if passage not in self.known]:
            self.known.update(zip(new, self.encoder.read(new), strict=True))
        return [self.known[passage] for passage in passages]


def readings_of(model, posts):
    return [reading for passage in model.read(passages_of(posts)) for reading in passage]


def taught(base, corrections):
    layer = learn(base, corrections).layer
    return LayeredModel(base, layer) if layer else base


def one_sentence_each(posts):
    return [replace(post, sentences=(sentence,), items=None) for post in posts for sentence in post.sentences]


def relabelled(correction, **changes):
    return replace(correction, sentences=(replace(correction.sentences[0], **changes),))


def earlier_and_later(posts):
    excerpts = sorted(by_theme(posts), key=lambda excerpt: str(excerpt[0].time))
    middle = (len(excerpts) + 1) // 2
    return [[post for excerpt in half for post in excerpt] for half in (excerpts[:middle], excerpts[middle:])]


# Each moderator sees sentences with their true labels and the bot's readings, and gives her corrections in order.


def only_mistakes(seen, rng):
    return [each for each, reading in seen if {*each.sentences[0].labels} != {*reading.labels}]


def in_review_order(seen, rng):
    return [each for each, _ in sorted(seen, key=lambda pair: -review_priority(pair[1].scores))]


def a_tenth_wrong(seen, rng):
    def mistaken(correction):
        others = [label for label in LABELS if label not in correction.sentences[0].labels]
        return relabelled(correction, labels=(rng.choice(others),))

    return [mistaken(each) if row % 10 == 0 else each for row, each in enumerate(in_review_order(seen, rng))]


def only_adding_emojis(seen, rng):
    return [
        relabelled(each, labels=missed, judged=missed)
        for each, reading in seen
        if (missed := tuple(label for label in each.sentences[0].labels if label not in reading.labels)[:1])
    ]


MODERATORS = {
    only_mistakes: "only of the encoder's mistakes",
    in_review_order: "in review order",
    a_tenth_wrong: "in review order, a tenth of them wrong",
    only_adding_emojis: "only by adding emojis",
}


def play(base, communities, seed):
    """For each moderator, macro F1 over all the communities' later sentences."""
    rng, predicted = random.Random(seed), defaultdict(list)
    for earlier, later in communities:
        sentences = list(zip(one_sentence_each(earlier), readings_of(base, earlier), strict=True))
        seen = rng.sample(sentences, round(SEEN_SHARE * len(sentences)))
        for moderator in MODERATORS:
            model = taught(base, moderator(seen, rng)[:CORRECTIONS])
            predicted[moderator] += [reading.labels for reading in readings_of(model, later)]
    scored = [post for _, later in communities for post in later]
    return {moderator: score_labels(scored, labels).macro_f1 for moderator, labels in predicted.items()}


def measure_moderators(base, communities, seeds):
    report = evaluate(base, [post for _, later in communities for post in later])
    yield f"Macro F1 on {report.sentences:,} later sentences, with no corrections", f"{report.macro_f1:.3f}"
    results = [play(base, communities, seed) for seed in range(seeds)]
    for moderator, how in MODERATORS.items():
        gains = [result[moderator] - report.macro_f1 for result in results]
        yield f"{CORRECTIONS} corrections, {how}", f"{fmean(gains):+.4f} ({min(gains):+.4f} to {max(gains):+.4f})"


def word_posts(word):
    label, *texts = WORDS[word]
    posts = [Post("slang", text, (Sentence(text, (label,)),)) for text in texts]
    return posts[:TAUGHT], posts[TAUGHT:]


def count_right(model, posts):
    """Right is the word's label and no other."""
    return sum(r.labels == post.sentences[0].labels for post, r in zip(posts, readings_of(model, posts), strict=True))


def measure_words(base, earlier, later):
    others = random.Random(0).sample(one_sentence_each(earlier), OTHER_CORRECTIONS)
    untaught = taught(base, others)
    without, before, after, tested, falls = evaluate(untaught, later).macro_f1, 0, 0, 0, []
    for word in WORDS:
        lessons, tests = word_posts(word)
        model = taught(base, others + lessons)
        before += count_right(untaught, tests)
        after += count_right(model, tests)
        tested += len(tests)
        falls.append(without - evaluate(model, later).macro_f1)
    yield (
        f"{len(WORDS)} invented words, each taught by {TAUGHT} examples among {OTHER_CORRECTIONS} other corrections:"
        " new sentences with exactly the right label",
        f"{after} of {tested}, from {before}",
    )
    yield "The greatest fall in macro F1 that one of those words causes", f"{max(falls):.4f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("items", type=Path)
    parser.add_argument("--encoder", type=Path, default=SHIPPED, metavar="FOLDER", help="What fine-tuning wrote.")
    parser.add_argument("--seeds", type=int, default=3, choices=range(1, 21), metavar="N")
    arguments = parser.parse_args()
    posts = read_corpus([arguments.items / "train"])
    communities = [
        earlier_and_later([post for post in posts if community_of(post) == name])
        for name in sorted(HELD_OUT_COMMUNITIES)
    ]
    base = ReadOnce(load_encoder(trained=arguments.encoder))
    print("| Measure | Result |\n| --- | --- |")
    for rows in measure_moderators(base, communities, arguments.seeds), measure_words(base, *communities[0]):
        for measure, result in rows:
            print(f"| {measure} | {result} |", flush=True)


if __name__ == "__main__":
    main()
