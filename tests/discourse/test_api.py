import asyncio
import time

import pytest
from aiohttp import web

from tests.discourse.far_side import DiscourseFarSide
from tests.discourse.harness import connector_for
from tests.discourse.server import API_KEY
from tests.live.waiting import eventually
from yoriai.adapters.connector import LoginError
from yoriai.adapters.discourse.api import Budget
from yoriai.bot.ports.platform import PlatformError
from yoriai.bot.wording import Language


def problems(findings):
    for finding in findings:
        for phrase in filter(None, (finding.what, finding.fix)):
            assert all(API_KEY not in phrase(language, **finding.values or {}) for language in Language)
    return " ".join(finding.what(Language.EN, **finding.values or {}) for finding in findings if finding.fix)


async def test_retry_after_is_obeyed(forum, api):
    forum.intercept = lambda _: forum.too_many_requests(1) if forum.calls.total() == 1 else None
    began = time.monotonic()
    assert (await api.get("/site/settings.json"))["max_post_length"]
    assert time.monotonic() - began >= 1


async def test_a_days_quota_on_one_action_stops_no_other(forum, api):
    quota = web.Response(status=429, headers={"Retry-After": "80000"})
    forum.intercept = lambda request: quota if request.method == "POST" else None
    for _ in range(2):
        with pytest.raises(PlatformError, match="rate limited"):
            await api.create_post(raw="text")
    assert await api.get("/posts.json") == {"latest_posts": []}
    assert forum.calls["POST /posts.json"] == 1


async def test_background_work_leaves_requests_for_commands():
    budget = Budget(50)
    spent = []
    for background in (True, False):
        tasks = [asyncio.create_task(budget.spend(background)) for _ in range(60)]
        done, waiting = await asyncio.wait(tasks, timeout=0.05)
        spent.append(len(done))
        for task in waiting:
            task.cancel()
    assert spent == [35, 15]


@pytest.mark.parametrize("status", [301, 302, 307, 308])
async def test_the_key_follows_no_redirect(forum, status):
    elsewhere = DiscourseFarSide()
    await elsewhere.start()
    forum.intercept = lambda request: web.Response(status=status, headers={"Location": elsewhere.url + request.path})
    found = problems(await connector_for(forum).check())
    await elsewhere.stop()
    assert not elsewhere.calls
    assert (f"redirects to {elsewhere.url}." if status in (301, 308) else f"HTTP {status}") in found


async def test_doctor_passes_a_sound_forum_and_changes_nothing(forum, channel):
    assert problems(await connector_for(forum, channels=[channel]).check()) == ""
    assert all(call.startswith("GET") for call in forum.calls)


async def test_doctor_names_each_problem(forum, channel, aoi):
    board, bot = forum.add_channel(None, "Board", readers=[aoi]), forum.world.bot
    bot.admin, bot.moderator, bot.groups = False, True, forum.user(aoi).groups
    forum.world.allowed_reactions = ["handshake", "question"]
    await forum.set_bot_access(channel, post=False)
    found = problems(await connector_for(forum, channels=[channel, board, 99, "general"]).check())
    for cause in (
        "light_bulb / bulb, open_book",
        "topics in the category Transport",
        "Board is restricted",
        "99",
        "general",
    ):
        assert cause in found


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"key": "wrong"}, "refuses the API key"),
        ({"key": "ｋｅｙ\nkey"}, "stray characters"),
        ({"username": "other"}, "refuses the API key"),
        ({"url": None}, "not set"),
        ({}, "not on the forum's staff"),
    ],
)
async def test_a_fatal_login_is_not_tried_again(forum, settings, cause):
    forum.world.bot.admin = False
    connector = connector_for(forum, **settings)
    with pytest.raises(LoginError, match=cause):
        await connector.serve(bot=None)
    assert forum.calls["GET /session/current.json"] <= 1
    assert cause in problems(await connector.check())


@pytest.mark.parametrize("status", [200, 404, 502])
async def test_an_outage_at_start_up_is_outlasted(forum, operator, channel, status):
    forum.intercept = lambda _: web.Response(status=status, text="Back soon") if forum.calls.total() < 10 else None
    async with operator.running():
        (notice,) = await eventually(lambda: forum.posts(channel))
    assert "@yoriai optout" in notice.text
