"""How well and how fast a survey's answers are sorted into themes.

python -m benchmarks.themes [--answers N]
"""

import argparse
import csv
import random
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score
from sklearn.preprocessing import normalize

from benchmarks.bars import at_most
from benchmarks.process import cost_of
from tests.surveys.invented import DATA, invented
from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.text.sentences import split
from yoriai.classifier.themes import find_groups
from yoriai.classifier.themes.meaning import meanings


def sense_of_topic(vectors, themes):
    """The average precision with which nearness tells pairs of one theme from other pairs."""
    vectors, themes = normalize(vectors - np.mean(vectors, axis=0)), np.array(themes)
    pairs = np.triu_indices(len(themes), 1)
    same = (themes[:, None] == themes) & (themes != "other")
    return average_precision_score(same[pairs], (vectors @ vectors.T)[pairs])


def quality(name):
    answers, themes = zip(*(pair for pair in invented(name) if pair[1] != "nothing"), strict=True)
    tuned, base = (
        sense_of_topic(each, themes) for each in (load_encoder().transformer.encode(answers)[0], meanings(answers))
    )
    print(f"{name}: sense of topic {tuned:.2f} fine-tuned, {base:.2f} untuned")
    groups = find_groups([[each[span.start : span.end] for span in split(each)] for each in answers], meanings)
    largest = Counter(theme for theme in themes if theme != "other").most_common(3)
    for group, (theme, count) in zip(groups, largest, strict=False):
        right = sum(themes[each] == theme for each in group.answers)
        at_most(
            f"  {theme} ({count}) as {group.name} ({len(group.answers)}, {right} rightly), off by",
            100 * abs(len(group.answers) / count - 1),
            20,
            "%",
        )


def write_survey(file, count):
    """Two sentences an answer, each numbered so that none can be answered from a cache."""
    sentences, chance = (
        [answer.rstrip("。") for answer, theme in invented("town-ja") if theme != "nothing"],
        random.Random(0),
    )
    rows = [
        ["".join(f"{number}番地ですが、{each}。" for each in chance.sample(sentences, 2))] for number in range(count)
    ]
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([["text"], *rows])


def speed(count):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "survey.csv"
        write_survey(file, count)
        cost = cost_of("digest", file)
    print(f"{count:,} answers: {cost.seconds:.0f} s on the clock, {cost.gigabytes:.2f} GB")
    at_most("Processor time", cost.processor_seconds, 60, " s")
    at_most("Peak memory", cost.gigabytes, 0.8, " GB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=5000, help="For the timing, which 0 leaves out.")
    count = parser.parse_args().answers
    for file in sorted(DATA.glob("*.txt")):
        quality(file.stem)
    if count:
        speed(count)


if __name__ == "__main__":
    main()
