"""How `yoriai digest` grows from 2,000 to 20,000 messages, as a whole process.

python -m benchmarks.digest_scale [--model M] [--messages N]
"""

import argparse
import csv
import random
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.bars import at_most
from benchmarks.process import cost_of
from yoriai.classifier.corpus.jsonl import WRITTEN, read_corpus
from yoriai.classifier.models import DEFAULT_MODEL


def write_export(file, count):
    """The bundled discussions over and over. Each sentence is numbered, so that none can be answered from a cache."""
    posts, chance = read_corpus([WRITTEN / "ja"]), random.Random(0)
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["id", "reply_to", "author", "time", "text"])
        for number in range(count):
            lap, post = number // len(posts), posts[number % len(posts)]
            parent = f"{lap}/{post.reply_to}" if post.reply_to and chance.random() < 0.3 else ""
            when = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=3 * number)
            text = "\n".join(f"{lap + 1}班、{sentence.text}" for sentence in post.sentences)
            writer.writerow([f"{lap}/{post.id}", parent, f"member-{post.author}{lap % 5}", when.isoformat(), text])


def measure(count, model):
    """Seconds, and peak memory in GB."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "export.csv"
        write_export(file, count)
        seconds, _, gigabytes = cost_of("digest", file, "--model", model)
        return seconds, gigabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--messages", type=int, default=20_000, help="The larger size. The smaller is a tenth of it.")
    options = parser.parse_args()
    measure(10, options.model)  # Prepares the model, if this is its first use.
    (small, _), (large, peak) = (measure(count, options.model) for count in (options.messages // 10, options.messages))
    print(f"{options.messages // 10:,} messages: {small:.1f} s; {options.messages:,} messages: {large:.1f} s")
    at_most("Growth in time", large / small, 11, " times")
    at_most("Peak memory", peak, 1.5, " GB")


if __name__ == "__main__":
    main()
