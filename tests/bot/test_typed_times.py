from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yoriai.bot.domain.deadlines import deadline_in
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
    assert parse_command("") == ("help", {})
    assert parse_command("nonsense here") == ("help", {"about": "nonsense"})


@pytest.mark.parametrize(
    ("typed", "cron"),
    [
        ("monthly 1 9:00", "0 9 1 * *"),
        ("毎月1日 9時", "0 9 1 * *"),
        ("monthly 9 am", "0 9 1 * *"),
        ("monthly on the 15th at 6pm", "0 18 15 * *"),
        ("毎月末 18時", "0 18 L * *"),
        ("monthly 31", "0 9 L * *"),
        ("monthly 30", None),
        ("毎月 月曜", None),
    ],
)
def test_a_monthly_schedule_skips_no_month(typed, cron):
    assert parse_cron(typed) == cron


@pytest.mark.parametrize(
    ("text", "day", "words"),
    [
        ("金曜までに予約します。", "1/8", "金曜まで"),
        ("来週の火曜に持っていきます", "1/12", "来週の火曜"),
        ("2/7の訓練のチラシを１月２０日までに作ります", "1/20", "1月20日まで"),
        ("2月の15日までに", "2/15", "2月の15日まで"),
        ("5日までに", "2/5", "5日まで"),
        ("今週中にやります", "1/10", "今週中"),
        ("3月末まで", "3/31", "3月末まで"),
        ("明後日やります", "1/8", "明後日"),
        ("1/5の予定でした", "1/5", "1/5"),
        ("I may print 200 flyers by 1/15", "1/15", "by 1/15"),
        ("I'll ask May about it next Tuesday", "1/12", "next Tuesday"),
        ("by the end of the month", "1/31", "by the end of the month"),
        ("in 3 days", "1/9", "in 3 days"),
    ],
)
def test_a_deadline_is_read_with_its_words(text, day, words):
    found = deadline_in(text, datetime(2027, 1, 6, 10, tzinfo=UTC))
    assert (f"{found.day:%Y} {found.day.month}/{found.day.day}", found.words) == (f"2027 {day}", words)


@pytest.mark.parametrize(
    "text",
    ["1日かかります", "10時に3人で", "2/30", "13/45", "I sat on the 2nd floor", "2 may do", "1/2 of version 1.2"],
)
def test_what_only_looks_like_a_date_is_no_deadline(text):
    assert deadline_in(text, datetime(2027, 1, 6, 10, tzinfo=UTC)) is None
