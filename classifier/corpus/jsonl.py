"""Reads and writes the corpus format: JSON Lines, one post a line."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from yoriai.classifier.corpus.records import Judgement, Post, Sentence
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.labels import LABELS

WRITTEN = Path(__file__).parent / "data" / "written"
"""The bundled corpus, in folders `ja` and `en`."""
WRITTEN_ITEMS = WRITTEN.with_name("items")
"""Bundled excerpts with their items marked, which only training reads."""

_POST = TypeAdapter(Post)


def read_corpus(paths: Iterable[Path]) -> list[Post]:
    """The posts of corpus files, and of the `.jsonl` files anywhere below folders."""
    return [post for file in corpus_files(paths) for post in parse_corpus(_read(file), str(file))]


def corpus_files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        files = sorted(path.rglob("*.jsonl")) if path.is_dir() else [path]
        if not files:
            raise YoriaiError(f"{path}: the folder holds no corpus file (*.jsonl).")
        yield from files


def parse_corpus(data: bytes, source: str, *, labelled: bool = True) -> Iterator[Post]:
    """The posts of one file. Unless `labelled`, labels, links and items are dropped unchecked."""
    try:
        # PowerShell turns redirected output into UTF-16.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise YoriaiError(f"{source}: a corpus file must be UTF-8, and byte {error.start} is not.") from error
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        if not line.strip():
            continue
        try:
            yield _POST.validate_python(json.loads(line, object_hook=None if labelled else _unlabelled))
        except json.JSONDecodeError as error:
            raise YoriaiError(f"{source}, line {number}: not valid JSON ({error.msg}).") from error
        except ValidationError as error:
            problem = error.errors()[0]
            field = ".".join(map(str, problem["loc"])) or "the post"
            raise YoriaiError(f"{source}, line {number}: {field}: {problem['msg']}.") from error
        except (RecursionError, ValueError) as error:
            raise YoriaiError(f"{source}, line {number}: nested too deeply, or holds an overlong number.") from error


def dump_post(post: Post) -> str:
    """One line of a corpus file, without its line end."""
    record: dict[str, Any] = {"theme": post.theme, "id": post.id, "reply_to": post.reply_to, "author": post.author}
    record |= _present(
        time=post.time and post.time.isoformat(), mentions=post.mentions or None, origin=post.origin, judged=post.judged
    )
    record |= _present(workspace=post.workspace, thread=post.thread, reactions=post.reactions or None)
    record["sentences"] = [_sentence_record(sentence) for sentence in post.sentences]
    if post.links is not None:
        record["links"] = [_present(to=link.to, kind=link.kind, sure=link.sure or None) for link in post.links]
    if post.items is not None:
        record["items"] = [{k: v for k, v in asdict(item).items() if v not in (None, ())} for item in post.items]
    return json.dumps(record, ensure_ascii=False)


def _sentence_record(sentence: Sentence) -> dict[str, Any]:
    return _present(
        text=sentence.text,
        labels=sentence.labels,
        confident=sentence.confident,
        judged=sentence.judged,
        scores=sentence.scores and {label: round(score, 4) for label, score in sentence.scores.items()},
        corrections=[_judgement_record(each) for each in sentence.corrections] or None,
    )


def _judgement_record(judgement: Judgement) -> dict[str, Any]:
    return _present(
        labels=judgement.labels,
        judged=None if judgement.judged == LABELS else judgement.judged,
        by=judgement.by,
        at=judgement.at and judgement.at.isoformat(),
        emoji=judgement.emoji,
    )


def _unlabelled(record: dict[str, Any]) -> dict[str, Any]:
    if "text" not in record and "sentences" not in record:
        return record  # An emoji may be called "links".
    verdicts = ("labels", "confident", "judged", "scores", "corrections", "links", "items")
    return {name: value for name, value in record.items() if name not in verdicts}


def _present(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise YoriaiError(f"{file}: {error.strerror}.") from error
