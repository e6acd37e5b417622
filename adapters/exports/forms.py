"""The further header rows that Qualtrics and SurveyMonkey write, which are no answers."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from zoneinfo import ZoneInfo

from yoriai.adapters.exports.parts import Options
from yoriai.adapters.exports.tables import Table

_SURVEYMONKEY_KINDS = {"Response", "Open-Ended Response"}


def with_one_header(table: Table, options: Options) -> tuple[Table, Options]:
    """The table under its questions' own words, and the options with the time zone that it states."""
    if not table.rows:
        return table, options
    first, places = table.rows[0], range(len(table.header))
    respondent = table.column("Respondent ID")
    # Qualtrics: codes such as Q1, then the questions, and in CSV a row of JSON.
    settings = next((row for row in table.rows[1:2] if any('"ImportId"' in cell for cell in row.cells)), None)
    started = table.column("RecordedDate", "StartDate")
    if settings or (started is not None and re.fullmatch(r"\D+", first[started]) and "ResponseId" in table.header):
        if settings:
            with suppress(ValueError, LookupError, TypeError, OSError):
                options = replace(options, timezone=ZoneInfo(json.loads(settings[started])["timeZone"]))
        rows = table.rows[2 if settings else 1 :]
        header = [first[at] if code.startswith("Q") and first[at] else code for at, code in enumerate(table.header)]
        return replace(table, header=header, rows=rows, codes=table.header), options
    if respondent is not None and not first[respondent] and _SURVEYMONKEY_KINDS.intersection(first.cells):
        # A question stands above the first of its columns only.
        questions = list(accumulate(table.header, lambda before, name: name or before, initial=""))[1:]
        parts = ["" if first[at] in _SURVEYMONKEY_KINDS else first[at] for at in places]
        header = [f"{questions[at]} {parts[at]}".strip() for at in places]
        return replace(table, header=header, rows=table.rows[1:]), options
    return table, options
