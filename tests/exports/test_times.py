from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exports.samples import TOKYO
from yoriai.adapters.exports.parts import DateOrder, Options
from yoriai.adapters.exports.times import read_times
from yoriai.classifier.errors import YoriaiError


def times(*cells, zone=TOKYO, note=lambda _: None, **options):
    found = read_times({f"row {n}": cell for n, cell in enumerate(cells, start=2)}, Options(zone, note, **options))
    return [time.isoformat(" ", "minutes") for time in found]


def days(*cells, **options):
    return [time[:10] for time in times(*cells, **options)]


@pytest.mark.parametrize(
    ("cells", "zone", "offset"),
    [
        (["2026-06-01 09:00 BST"], TOKYO, "+01:00"),
        (["Mon Jun 01 09:00:00 AEST 2026"], TOKYO, "+10:00"),
        (["1 Feb 2026 9:00 AM CST", "1 Jun 2026 9:00 AM CDT"], TOKYO, "-06:00"),
        (["2026-06-01 09:00 IST", "2026-12-01 09:00 GMT"], TOKYO, "+01:00"),
        (["2026-06-01 09:00 CST"], ZoneInfo("Asia/Taipei"), "+08:00"),
        (["2026-06-01 09:00 PST"], ZoneInfo("Asia/Manila"), "+08:00"),
    ],
)
def test_a_zones_name_is_settled_by_itself_its_column_or_the_option(cells, zone, offset):
    assert times(*cells, zone=zone)[0].endswith(f"09:00{offset}")


def test_an_hour_past_24_is_the_next_morning_unless_the_order_shows_otherwise():
    assert times("2026/4/30 24:30", "2026年4月30日 25時05分") == ["2026-05-01 00:30+09:00", "2026-05-01 01:05+09:00"]
    assert days("2026/4/6 23:00", "2026/4/7 24:30", "2026/4/7 8:00")[1] == "2026-04-07"
    notes = []
    assert days("2026-04-06T23:00", "2026-04-06T24:30", "2026-04-07T08:00", note=notes.append)[1] == "2026-04-07"
    assert "row 3" in notes[0]


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["2025/12/30", "12/31 9:00", "1/2"], {}, ["2025-12-30", "2025-12-31", "2026-01-02"]),
        (["1月2日", "1月1日", "12月31日"], {"year": 2025}, ["2026-01-02", "2026-01-01", "2025-12-31"]),
        (
            ["Mar 3", "Nov 9", "Jan 5", "Jun 1", "Feb 2"],
            {"year": 2025},
            [f"2025-{day}" for day in ("03-03", "11-09", "01-05", "06-01", "02-02")],
        ),
        (["6/4", "13/4"], {"year": 2026}, ["2026-04-06", "2026-04-13"]),
        (["6/4"], {"year": 2026, "date_order": DateOrder.DMY}, ["2026-04-06"]),
        (["2月29日 9時"], {"year": 2024}, ["2024-02-29"]),
        (["260406", "260430"], {"date_order": DateOrder.YMD}, ["2026-04-06", "2026-04-30"]),
    ],
)
def test_a_missing_year_comes_from_the_column_or_the_option(cells, options, expected):
    assert days(*cells, **options) == expected


def test_weekdays_give_the_latest_year_that_fits_and_say_so():
    day, notes = date(datetime.now(UTC).year - 2, 4, 6), []
    assert days(f"4/6({'月火水木金土日'[day.weekday()]}) 9:00", note=notes.append) == [str(day)]
    assert "--year" in notes[0]


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        (["2026-06-01 09:00 CST"], "--timezone"),
        (["2026-06-01 09:00 QQQ"], "--timezone"),
        (["Apr 6 9:47"], "--year"),
        (["4/6 9:47"], "--date-order mdy for 6 April or --date-order dmy for 4 June"),
        (["260406"], "--date-order ymd for 2026-04-06"),
        (["2026/4/6 31:00"], "cannot read"),
        (["7"], "cannot read"),
    ],
)
def test_what_the_column_leaves_open_names_its_option(cells, complaint):
    with pytest.raises(YoriaiError, match=f"row 2: .*{complaint}"):
        times(*cells)


@given(st.dates(date(2020, 1, 1), date(2030, 1, 1)), st.lists(st.integers(0, 60), max_size=20))
def test_a_log_without_years_keeps_its_dates(start, gaps):
    dates = [start + timedelta(days=sum(gaps[:count])) for count in range(len(gaps) + 1)]
    assert days(*(f"{day.month}月{day.day}日" for day in dates), year=start.year) == list(map(str, dates))
