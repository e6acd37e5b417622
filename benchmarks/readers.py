"""Times each reader of exports on a small and a large invented input: `python -m benchmarks.readers`."""

import json
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

from yoriai.adapters.exports.channels import read_exports
from yoriai.adapters.exports.tables import write_table

SIZES = (2_000, 20_000)

Post = tuple[int, str, datetime, str]


def posts(count: int) -> Iterator[Post]:
    start = datetime(2026, 1, 1, tzinfo=UTC)
    for number in range(1, count + 1):
        text = f"{number}番の停留所に屋根をつけてほしいです。雨の日は困りませんか？"
        yield number, f"member{number % 300}", start + timedelta(minutes=7 * number), text


def saved(path: Path, content: object, encoding: str = "utf-8") -> Path:
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding)
    return path


def table(path: Path, header: str, rows: Iterable[Iterable[object]]) -> Path:
    write_table(path, [header.split(), *([str(cell) for cell in row] for row in rows)])
    return path


def slack_message(post: Post) -> dict[str, object]:
    return {"ts": f"{post[2].timestamp():.6f}", "user": post[1], "text": post[3]}


def slack(folder: Path, said: list[Post]) -> Path:
    with ZipFile(folder / "slack.zip", "w") as archive:
        archive.writestr("channels.json", json.dumps([{"id": "C1", "name": "bus"}]))
        for start in range(0, len(said), 20):
            day = said[0][2] + timedelta(days=start // 20)
            archive.writestr(f"bus/{day:%F}.json", json.dumps(list(map(slack_message, said[start : start + 20]))))
    return folder / "slack.zip"


def slackdump(folder: Path, said: list[Post]) -> Path:
    return saved(folder / "C1.json", {"channel_id": "C1", "messages": list(map(slack_message, said))})


def discord_json(folder: Path, said: list[Post]) -> Path:
    raws = [{"id": n, "author": {"id": n % 300, "name": a}, "timestamp": str(t), "content": s} for n, a, t, s in said]
    return saved(folder / "a.json", {"guild": {"id": 1}, "channel": {"id": 2, "name": "bus"}, "messages": raws})


def discord_csv(folder: Path, said: list[Post]) -> Path:
    rows = ((a, f"{t:%d-%b-%y %I:%M %p}", s, "") for _, a, t, s in said)
    return table(folder / "a.csv", "Author Date Content Attachments", rows)


def discourse(folder: Path, said: list[Post]) -> Path:
    raws = [
        {"id": n, "post_number": n, "topic_id": 1, "username": a, "created_at": str(t), "cooked": f"<p>{s}</p>"}
        for n, a, t, s in said
    ]
    return saved(folder / "a.json", {"id": 1, "post_stream": {"posts": raws}})


def line(folder: Path, said: list[Post]) -> Path:
    lines = (f"{t:%Y/%m/%d(%a)}\n{t:%H:%M}\t{a}\t{s}\n" for _, a, t, s in said)
    return saved(folder / "a.txt", "[LINE] バスのトーク履歴\n" + "".join(lines))


def zoom(folder: Path, said: list[Post]) -> Path:
    lines = (f'{t:%F %T} From {a} to Everyone:\n\tReplying to "{s[:9]}...":\n\t{s}\n' for _, a, t, s in said)
    return saved(folder / "a.txt", "".join(lines))


def polis(folder: Path, said: list[Post]) -> Path:
    rows = ((n, a, int(t.timestamp()), s, 3) for n, a, t, s in said)
    return table(folder / "a.csv", "comment-id author-id timestamp comment-body agrees", rows)


def decidim(folder: Path, said: list[Post]) -> Path:
    header = "id author/name created_at body commentable_id commentable_type"
    return table(folder / "a.csv", header, ((*post, 1, "Debate") for post in said))


def form_csv(folder: Path, said: list[Post], name: str = "a.csv") -> Path:
    rows = ((f"{t:%Y/%m/%d %H:%M:%S}", a, f"{n % 8}0代", s) for n, a, t, s in said)
    return table(folder / name, "タイムスタンプ お名前 年代 困っていることは何ですか？", rows)


def form_xlsx(folder: Path, said: list[Post]) -> Path:
    return form_csv(folder, said, "a.xlsx")


def shift_jis_text(folder: Path, said: list[Post]) -> Path:
    return saved(folder / "a.txt", "\n".join(post[3] for post in said), "cp932")


def corpus(folder: Path, said: list[Post]) -> Path:
    raws = (
        {"theme": "t", "id": str(n), "author": a, "time": str(t), "sentences": [{"text": s}]} for n, a, t, s in said
    )
    return saved(folder / "a.jsonl", "\n".join(map(json.dumps, raws)))


WRITERS = (
    *(slack, slackdump, discord_json, discord_csv, discourse, line, zoom),
    *(polis, decidim, form_csv, form_xlsx, shift_jis_text, corpus),
)


def seconds(write: Callable[[Path, list[Post]], Path], count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder), list(posts(count)))
        start = time.process_time()
        (channel,) = read_exports([path], timezone=UTC)
        assert len(channel.messages) == count
        return time.process_time() - start


def main() -> None:
    print(f"{'CPU seconds':16}", *(f"{size:8,}" for size in SIZES))
    for write in WRITERS:
        seconds(write, 10)  # Imports what the reader needs.
        print(f"{write.__name__:16}", *(f"{seconds(write, size):8.2f}" for size in SIZES), flush=True)


if __name__ == "__main__":
    main()
