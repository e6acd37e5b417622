"""The encoder's speed and memory, as whole processes: python -m benchmarks.encoder_speed CORPUS"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.bars import at_least, at_most

YORIAI = Path(sys.executable).with_name("yoriai")
STOCK_GINZA = """
import json, pathlib, spacy, sys
lines = [line for file in pathlib.Path(sys.argv[1]).glob("*.jsonl") for line in file.open(encoding="utf-8")]
list(spacy.load("ja_ginza").pipe(each["text"] for line in lines for each in json.loads(line)["sentences"]))
"""


def measure(*command, **variables):
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=os.environ | variables
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[:2]} failed")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def milliseconds_a_message(folder):
    # Imported late, or the processes above would start with this one's memory.
    from yoriai.classifier.corpus.examples import passages_of
    from yoriai.classifier.corpus.jsonl import read_corpus
    from yoriai.classifier.encoder import load_encoder

    encoder = load_encoder()
    for post in read_corpus([folder])[::3]:
        start = time.perf_counter()
        encoder.read(passages_of([post]))
        yield (time.perf_counter() - start) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    folder = parser.parse_args().corpus / "dev/ja"
    with tempfile.TemporaryDirectory() as cache:
        first, *later = (measure(YORIAI, "tag", folder, YORIAI_CACHE_DIR=cache) for _ in range(4))
    ours, (stock, _) = (
        statistics.median(seconds for seconds, _ in later),
        measure(sys.executable, "-c", STOCK_GINZA, folder),
    )
    print(f"stock GiNZA: {stock:.1f} s; yoriai tag: {ours:.1f} s, and {first[0]:.1f} s on its first run")
    at_least("Speed against stock GiNZA", stock / ours, 5, " times")
    at_most("Peak memory", max(peak for _, peak in later), 800, " MB")
    at_most("Peak memory of the first run", first[1], 1500, " MB")
    at_most("One message at p95", statistics.quantiles(milliseconds_a_message(folder), n=20)[-1], 100, " ms")


if __name__ == "__main__":
    main()
