"""What corrections teach: python -m benchmarks.learning CORPUS [--seeds N] [--plot FILE]

Plays a moderator on the themes of CORPUS/train that the encoder never saw, and prints the figures of docs/learning.md.
Themes of one source form a workspace. Its posts are dealt into three folds, and each fold is scored in turn after
corrections to the other two, so that every way of correcting is scored on the same uncorrected sentences.
"""

import argparse
import random
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev

import numpy as np

from benchmarks.bars import at_least, at_most
from benchmarks.learning_plot import plot
from benchmarks.learning_words import TAUGHT, WORDS
from yoriai.classifier.corpus.evaluation import evaluate, score_labels
from yoriai.classifier.corpus.examples import passages_of
from yoriai.classifier.corpus.held_out import HELD_OUT_THEMES
from yoriai.classifier.corpus.jsonl import read_corpus
from yoriai.classifier.corpus.records import Post, Sentence
from yoriai.classifier.labels import LABELS
from yoriai.classifier.learning import learn, review_priority
from yoriai.classifier.learning.layer import LayeredModel
from yoriai.classifier.models import load_model
from yoriai.classifier.progress import no_progress
from yoriai.classifier.reading import Passage

COUNTS = (25, 50, 100, 200)
FOLDS = 3
AIM = 0.03
OTHER_CORRECTIONS = 30


class ReadOnce:
    """The encoder, reading each sentence only once."""

    def __init__(self, encoder):
        self.encoder, self.known = encoder, {}
        self.thresholds, self.emoji_thresholds = encoder.thresholds, encoder.emoji_thresholds

    def read(self, passages, progress=no_progress):
        if new := tuple({text for passage in passages for text in passage.sentences} - self.known.keys()):
            self.known.update(zip(new, self.encoder.read([Passage(new)])[0], strict=True))
        return [[self.known[text] for text in passage.sentences] for passage in passages]


def readings_of(model, posts):
    return [reading for passage in model.read(passages_of(posts)) for reading in passage]


def taught(base, corrections):
    layer = learn(base, corrections).layer
    return LayeredModel(base, layer) if layer else base


def one_sentence_each(posts):
    return [replace(post, sentences=(sentence,)) for post in posts for sentence in post.sentences]


def relabelled(correction, **changes):
    return replace(correction, sentences=(replace(correction.sentences[0], **changes),))


# Each moderator takes the shuffled sentences with their true labels, and gives her corrections in order.


def in_random_order(pool, readings, rng):
    return pool


def in_review_order(pool, readings, rng):
    return [pool[row] for row in np.argsort([-review_priority(each.scores) for each in readings], kind="stable")]


def a_tenth_wrong(pool, readings, rng):
    def mistaken(correction):
        others = [label for label in LABELS if label not in correction.sentences[0].labels]
        return relabelled(correction, labels=(rng.choice(others),))

    reviewed = in_review_order(pool, readings, rng)
    return [mistaken(each) if row % 10 == 0 else each for row, each in enumerate(reviewed)]


def only_mistakes(pool, readings, rng):
    return [each for each, read in zip(pool, readings, strict=True) if {*each.sentences[0].labels} != {*read.labels}]


def only_adding_emojis(pool, readings, rng):
    return [
        relabelled(each, labels=missed, judged=missed)
        for each, read in zip(pool, readings, strict=True)
        if (missed := tuple(label for label in each.sentences[0].labels if label not in read.labels)[:1])
    ]


RUNS = [
    *((moderator, count) for moderator in (in_review_order, in_random_order) for count in COUNTS),
    *((moderator, COUNTS[-1]) for moderator in (a_tenth_wrong, only_mistakes, only_adding_emojis)),
]


def play(base, workspaces, seed, runs):
    """For each run, macro F1 over all the workspaces' sentences. Also how many layers the check set refused."""
    rng, scored, predicted, refused = random.Random(seed), [], defaultdict(list), 0
    for posts in workspaces:
        dealt = rng.sample(posts, len(posts))
        for fold in range(FOLDS):
            test = dealt[fold::FOLDS]
            pool = one_sentence_each(post for row, post in enumerate(dealt) if row % FOLDS != fold)
            rng.shuffle(pool)
            readings = readings_of(base, pool)
            scored += test
            for moderator, count in runs:
                model = taught(base, moderator(pool, readings, random.Random(seed))[:count])
                refused += model is base
                predicted[moderator, count] += [reading.labels for reading in readings_of(model, test)]
    return {run: score_labels(scored, labels).macro_f1 for run, labels in predicted.items()}, refused


def measure_curve(base, held_out, seeds, plot_file):
    by_source = defaultdict(list)
    for post in held_out:
        by_source[post.theme.partition("-")[0]].append(post)
    before = evaluate(base, held_out).macro_f1
    results, refused = zip(*(play(base, by_source.values(), seed, RUNS) for seed in range(seeds)), strict=True)
    gains = {run: fmean(result[run] for result in results) - before for run in RUNS}
    print(f"\nMacro F1 with no corrections: {before:.3f}, over {len(by_source)} workspaces")
    for moderator, count in RUNS:
        spread = stdev(result[moderator, count] for result in results)
        print(f"{moderator.__name__}, {count}: {gains[moderator, count]:+.4f} (sd {spread:.4f} over seeds)")
    print(f"Layers that the check set refused: {sum(refused)} of {seeds * FOLDS * len(by_source) * len(RUNS)}")

    at_least("gain from 200 corrections in review order", gains[in_review_order, 200], AIM)
    leads = [gains[in_review_order, count] - gains[in_random_order, count] for count in COUNTS]
    at_least("review's lead over random at 200", leads[-1], 0)
    at_least("review's mean lead over random", fmean(leads), 0)
    at_least("gain with a tenth of 200 wrong", gains[a_tenth_wrong, 200], 0)
    orders = {"review order": in_review_order, "random order": in_random_order}
    curves = {name: [before, *(before + gains[order, count] for count in COUNTS)] for name, order in orders.items()}
    plot_file.parent.mkdir(parents=True, exist_ok=True)
    plot_file.write_text(plot((0, *COUNTS), curves, before + AIM), encoding="utf-8")


def word_posts(word):
    label, *texts = WORDS[word]
    posts = [Post("slang", text, (Sentence(text, (label,)),)) for text in texts]
    return posts[:TAUGHT], posts[TAUGHT:]


def count_right(model, posts):
    """Right is the word's label and no other."""
    return sum(r.labels == post.sentences[0].labels for post, r in zip(posts, readings_of(model, posts), strict=True))


def measure_words(base, held_out, dev):
    """Each word is taught in one channel of a workspace whose other channels have corrections too."""
    chat = one_sentence_each(post for post in held_out if post.theme.startswith("slack"))
    others = random.Random(0).sample(chat, OTHER_CORRECTIONS)
    untaught = taught(base, others)
    shipped, without = evaluate(base, dev).macro_f1, evaluate(untaught, dev).macro_f1
    print(f"dev/ja: {shipped:.4f} as shipped, {without:.4f} after the other channels' {len(others)} corrections")
    right, falls = [], []
    for word in WORDS:
        lessons, tests = word_posts(word)
        model = taught(base, others + lessons)
        right.append(count_right(model, tests))
        falls.append(without - evaluate(model, dev).macro_f1)
        print(f"{word}: {count_right(untaught, tests)} → {right[-1]} of 4 right, dev/ja falls {falls[-1]:.4f}")
    at_least("new sentences right, of 4, for the worst word", min(right), 3)
    at_most("greatest fall on dev/ja that a word causes", max(falls), 0.005)


def measure_isolation(base, held_out):
    """Two workspaces teach one word opposite meanings. The encoder is the real one, so that it could leak."""
    lessons, tests = word_posts("ほまるん")
    probes = tests + held_out[:100]
    first = taught(base, lessons)
    before = [readings_of(model, probes) for model in (base, first)]
    taught(base, [relabelled(each, labels=(LABELS[1],)) for each in lessons]).read(passages_of(probes))
    after = [readings_of(model, probes) for model in (base, first)]
    changed = sum(
        not np.array_equal(old.scores, new.scores) or old.labels != new.labels
        for olds, news in zip(before, after, strict=True)
        for old, new in zip(olds, news, strict=True)
    )
    at_most("readings changed by another workspace's corrections", changed, 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seeds", type=int, default=3, choices=range(2, 21), metavar="N")
    parser.add_argument("--plot", type=Path, default=Path(__file__).parents[1] / "docs/images/learning.svg")
    arguments = parser.parse_args()
    held_out = [post for post in read_corpus([arguments.corpus / "train"]) if post.theme in HELD_OUT_THEMES]
    encoder = load_model("encoder")
    base = ReadOnce(encoder)
    measure_words(base, held_out, read_corpus([arguments.corpus / "dev/ja"]))
    measure_isolation(encoder, held_out)
    measure_curve(base, held_out, arguments.seeds, arguments.plot)


if __name__ == "__main__":
    main()
