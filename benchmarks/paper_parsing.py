"""Parsing speed against stock GiNZA, on one thread each: python -m benchmarks.paper_parsing CORPUS [--sentences N]"""

import argparse
import random
import time
from pathlib import Path

import spacy
from threadpoolctl import threadpool_limits

from benchmarks.bars import at_least
from yoriai.classifier.corpus.examples import examples_of
from yoriai.classifier.corpus.jsonl import read_corpus
from yoriai.classifier.paper.parsing import parse
from yoriai.classifier.text.language import language_of


def seconds(parser, sentences):
    list(parser(["読み込みと最初の解析は計りません。"]))
    start = time.perf_counter()
    list(parser(sentences))
    return time.perf_counter() - start


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--sentences", type=int, default=1000)
    options = arguments.parse_args()
    texts = [example.text for example in examples_of(read_corpus([options.corpus / "train/ja"]))]
    sentences = random.Random(0).sample([text for text in texts if language_of(text) == "ja"], options.sentences)
    with threadpool_limits(1):
        stock = seconds(spacy.load("ja_ginza").pipe, sentences)
        ours = seconds(parse, sentences)
    print(f"stock GiNZA: {len(sentences) / stock:.0f} sentences/s; Yoriai: {len(sentences) / ours:.0f} sentences/s")
    at_least("parsing speed against stock GiNZA", stock / ours, 2, "×")


if __name__ == "__main__":
    main()
