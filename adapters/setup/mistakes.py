"""Explains what is wrong in the settings. It names a key and never its value, which may be a misplaced token."""

import re
from difflib import get_close_matches
from pathlib import Path

from pydantic import BaseModel, ValidationError

from yoriai.adapters.connector import Finding
from yoriai.adapters.setup import wording as words


def mistakes_in(path: Path, error: ValidationError, schema: type[BaseModel]) -> list[Finding]:
    findings = {}
    for detail in error.errors():
        names = [part for part in detail["loc"] if isinstance(part, str)]
        key = ".".join(names)
        values = {"path": str(path), "key": key}
        if detail["type"] == "extra_forbidden":
            findings[key] = _unknown(names, schema, values)
        else:
            findings[key] = Finding(words.BAD_VALUE, words.EXPECTED.get(names[-1], words.SEE_EXAMPLE), values)
    return list(findings.values())


def unreadable(path: Path, error: OSError | UnicodeDecodeError) -> Finding:
    if isinstance(error, UnicodeDecodeError):
        return Finding(words.NOT_UTF8, words.SAVE_AS_UTF8, {"path": str(path)})
    return Finding(words.UNREADABLE, words.RUN_AS_OWNER, {"path": str(path), "cause": str(error.strerror)})


def _unknown(names: list[str], schema: type[BaseModel], values: dict[str, str]) -> Finding:
    name = names[-1]
    sections = {
        section: list(type(field.default).model_fields)
        for section, field in schema.model_fields.items()
        if isinstance(field.default, BaseModel)
    }
    neighbours = sections[names[0]] if len(names) > 1 else list(schema.model_fields)
    if re.search("token|key|secret", name, re.IGNORECASE):
        return Finding(words.UNKNOWN_SETTING, words.MOVE_TO_ENV, values)
    if name in schema.model_fields:
        return Finding(words.UNKNOWN_SETTING, words.MOVE_TO_TOP, values)
    if homes := [f"[{section}]" for section, keys in sections.items() if name in keys]:
        return Finding(words.UNKNOWN_SETTING, words.MOVE_UNDER, values | {"sections": " / ".join(homes)})
    if close := get_close_matches(name.lower(), neighbours, n=1):
        return Finding(words.UNKNOWN_SETTING, words.MEANT, values | {"meant": close[0]})
    return Finding(words.UNKNOWN_SETTING, words.SEE_EXAMPLE, values)
