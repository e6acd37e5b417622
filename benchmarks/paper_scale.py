"""Time and memory of `yoriai tag --model paper` as a file grows: python -m benchmarks.paper_scale CORPUS [--messages N]

Each message is a short real sentence with a new made-up word in it, so that nothing repeats and the vocabulary keeps
growing. `--longest` admits longer sentences, which take longer to parse.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.bars import at_most
from yoriai.classifier.corpus.examples import examples_of
from yoriai.classifier.corpus.jsonl import read_corpus

KATAKANA = [chr(code) for code in range(ord("ア"), ord("ン"))]


def tag(messages):
    """Seconds and peak gigabytes of the whole process."""
    with tempfile.TemporaryFile() as lines:
        lines.write("\n".join(messages).encode())
        lines.seek(0)
        command = [Path(sys.executable).with_name("yoriai"), "tag", "-", "--model", "paper"]
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=lines, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("yoriai tag failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--messages", type=int, default=20_000)
    arguments.add_argument("--longest", type=int, default=10, help="characters in a sentence")
    options = arguments.parse_args()
    chance = random.Random(0)
    texts = [" ".join(example.text.split()) for example in examples_of(read_corpus([options.corpus / "train/ja"]))]
    texts = [text for text in texts if len(text) <= options.longest]
    messages = [
        f"{''.join(chance.choices(KATAKANA, k=4))}、{text}" for text in chance.choices(texts, k=options.messages)
    ]
    tag(["ok"])  # The first use fits the model.
    (short, short_peak), (long, long_peak) = tag(messages[: len(messages) // 10]), tag(messages)
    print(f"{len(messages) // 10} messages: {short:.1f} s, {short_peak:.2f} GB; {len(messages)}: {long:.1f} s")
    at_most("time for ten times the messages", long / short, 11, "×")
    at_most("peak memory", long_peak, 1.5, " GB")


if __name__ == "__main__":
    main()
