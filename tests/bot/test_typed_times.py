from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yoriai.bot.domain.periods import parse_period
from yoriai.bot.domain.recurrence import Recurrence, parse_cron
from yoriai.bot.ports.commands import parse_command

TOKYO = ZoneInfo("Asia/Tokyo")
WEDNESDAY = datetime(2026, 4, 8, 15, 30, tzinfo=TOKYO)


@pytest.mark.parametrize(
    ("typed", "since", "until"),
    [
        ("", "2026-04-01 15:30", None),
        ("24h", "2026-04-07 15:30", None),
        ("３日", "2026-04-05 15:30", None),
        ("過去二週間", "2026-03-25 15:30", None),
        ("last 3 days", "2026-04-05 15:30", None),
        ("今週", "2026-04-06 00:00", None),
        ("先週", "2026-03-30 00:00", "2026-04-06 00:00"),
        ("Yesterday", "2026-04-07 00:00", "2026-04-08 00:00"),
        ("昨日から", "2026-04-07 00:00", None),
        ("2026-04-01", "2026-04-01 00:00", "2026-04-02 00:00"),
        ("4月1日", "2026-04-01 00:00", "2026-04-02 00:00"),
        ("since 1 April", "2026-04-01 00:00", None),
        ("4/1～4/3", "2026-04-01 00:00", "2026-04-04 00:00"),
        ("4/1-4/30", "2026-04-01 00:00", None),
        ("12/30から1/2まで", "2025-12-30 00:00", "2026-01-03 00:00"),
    ],
)
def test_periods(typed, since, until):
    found = [f"{time.astimezone(TOKYO):%F %R}" for time in parse_period(typed, WEDNESDAY, TOKYO)]
    assert found == [since, until or "2026-04-08 15:30"]


@pytest.mark.parametrize("typed", ["0d", "2/30", "2027-01-01", "soon", "2026-04-03 to 2026-04-01"])
def test_unreadable_periods(typed):
    assert parse_period(typed, WEDNESDAY, TOKYO) is None


@pytest.mark.parametrize(
    ("typed", "cron"),
    [
        ("daily", "0 9 * * *"),
        ("毎日 ７時半", "30 7 * * *"),
        ("毎週月曜日 9:05", "5 9 * * 1"),
        ("毎週 日 午後6時", "0 18 * * 0"),
        ("weekly Friday at 5pm", "0 17 * * 5"),
        ("平日 18時", "0 18 * * 1-5"),
        ("cron 0 9 1 * *", "0 9 1 * *"),
        ("daily 25:00", None),
        ("0 0 31 2 *", None),
        ("* * * * * *", None),
        ("", None),
    ],
)
def test_schedules(typed, cron):
    assert parse_cron(typed) == cron


@given(st.text("0123456789/-~ :*,時日月週dhmonから", max_size=14))
def test_nothing_typed_raises(typed):
    period, cron = parse_period(typed, WEDNESDAY, TOKYO), parse_cron(typed)
    assert period is None or period[0] < period[1] <= WEDNESDAY
    assert cron is None or Recurrence(cron, TOKYO).after(WEDNESDAY) > WEDNESDAY


@given(
    st.sampled_from([(3, 7), (10, 31)]),
    st.integers(0, 48 * 60),
    st.sampled_from(["30 1 * * *", "30 2 * * *", "0 * * * *"]),
)
def test_periods_tile_time_across_clock_changes(day, minutes, cron):
    recurrence = Recurrence(cron, ZoneInfo("America/New_York"))
    now = datetime(2026, *day, tzinfo=UTC) + timedelta(minutes=minutes)
    assert recurrence.latest(now) <= now < recurrence.after(now) == recurrence.after(recurrence.latest(now))


def test_a_typed_command_keeps_colons_that_name_no_option():
    assert parse_command("Schedule 毎日 9:00 to：<#C1>") == ("schedule", {"when": "毎日 9:00", "to": "<#C1>"})
    assert parse_command("") == parse_command("nonsense") == ("help", {})
