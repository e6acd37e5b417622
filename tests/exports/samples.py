"""Small invented exports."""

import json
from zipfile import ZIP_DEFLATED, ZipFile
from zoneinfo import ZoneInfo

from yoriai.adapters.exports.channels import read_exports

TOKYO = ZoneInfo("Asia/Tokyo")


def read(*paths, **options):
    return [message for channel in read_exports(paths, timezone=TOKYO, **options) for message in channel.messages]


def texts(*paths, **options):
    return [message.text for message in read(*paths, **options)]


def write(path, content, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode(encoding))
    return path


def zipped(path, files):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return path


def said(text, ts="1775436420.000100", user="U1", **fields):
    return {"type": "message", "user": user, "text": text, "ts": ts, **fields}


SLACK = {
    "channels.json": [{"id": "C1", "name": "広場"}],
    "groups.json": [{"id": "G1", "name": "board"}],
    "dms.json": [{"id": "D1"}],
    "users.json": [
        {"id": "U1", "name": "ann", "profile": {"display_name": "Ann"}},
        {"id": "U9", "name": "helper", "is_bot": True},
    ],
    "広場/2026-04-07.json": [
        said("賛成", "1775522820.000100", thread_ts="1775436420.000100"),
        said("beep", "3.0", "U9"),
    ],
    "広場/2026-04-06.json": [said("提案です")],
    "board/2026-04-06.json": [said("secret")],
    "D1/2026-04-06.json": [said("direct")],
    "unlisted/2026-04-06.json": [said("unknown")],
}
