"""How far the bot has got with the commands that it was sent."""

import json
from dataclasses import dataclass
from datetime import datetime

from yoriai.adapters.discourse.api import Json
from yoriai.adapters.discourse.reader import created_at


@dataclass(frozen=True, slots=True)
class Cursor:
    """Everything up to `floor` has been dealt with, and so have the later entries in `done`."""

    floor: datetime
    done: dict[str, datetime]
    begun: frozenset[str] = frozenset()
    """Entries that were being carried out, and may have been answered."""

    @classmethod
    def read(cls, stored: str) -> "Cursor":
        values = json.loads(stored)
        done = {key: datetime.fromisoformat(time) for key, time in values["done"].items()}
        return cls(datetime.fromisoformat(values["floor"]), done, frozenset(values.get("begun", ())))

    def written(self) -> str:
        values = {"version": 1, "floor": self.floor, "done": self.done, "begun": sorted(self.begun)}
        return json.dumps(values, default=datetime.isoformat)

    def past(self, floor: datetime, *entries: Json) -> "Cursor":
        floor = max(self.floor, floor)
        done = self.done | {key_of(entry): created_at(entry) for entry in entries}
        return Cursor(floor, {key: time for key, time in done.items() if time > floor}, self.begun - done.keys())


def key_of(entry: Json) -> str:
    """A personal message's first post is listed without its id."""
    return str(entry.get("post_id") or f"topic{entry['topic_id']}")
