"""The HTML report, in a real browser."""

import shutil
from dataclasses import replace
from datetime import UTC

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.digest.talk import DAY, NOW, WEEK_AGO, item, thumbs
from yoriai.adapters.report.page import as_html
from yoriai.bot.domain.discussion import Discussion
from yoriai.bot.wording import Language

MARKUP = "<img src=x onerror=alert(1)></script><script>alert(2)</script>{{ 7*7 }}\"'><b id=forged>"


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=20_000)  # A loaded machine is slow, not wrong.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report from a file. Afterwards, checks that it asked for nothing else and raised no error or alert."""
    page = browser.new_page()
    page.set_default_timeout(40_000)
    file = tmp_path / "report.html"
    events = []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", events.append)
    page.on("console", lambda message: events.append(message.text))
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))

    def show(discussion, since=None):
        file.write_text(as_html([discussion], since, None, UTC, Language.JA, pseudonyms=False), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield show
    page.close()
    assert events == [file.as_uri()]


@pytest.fixture
def town(talk):
    proposal = talk.say("鈴木", "公園を夜間は施錠しましょう。", "S", reactions=(thumbs("林", "石井"),))
    talk.say("森", "反対です。毎晩ＰＡＲＫを通っています。", "D E", reply_to=proposal, objects=proposal)
    talk.say("佐藤", "集会所の入口に段差はありますか？ ||犯人は執事|| " + "w" * 300, "Q")
    return talk


def listed(page):
    return page.locator(".messages article:not([hidden])")


def test_search_and_labels_filter_the_discussion(show, town):
    page = show(town.discussion())
    page.get_by_role("searchbox").fill("park 森")
    expect(listed(page)).to_contain_text(["毎晩"])
    expect(page.get_by_role("status")).to_have_text("3件のうち1件を表示しています")
    page.get_by_role("searchbox").fill("経験")
    expect(listed(page)).to_have_count(0)
    page.get_by_role("button").click()
    page.get_by_role("checkbox", name="質問").check()
    page.get_by_role("checkbox", name="提案").check()
    expect(listed(page).locator("b")).to_have_text(["鈴木", "佐藤"])


def test_a_quote_leads_to_its_message_even_through_a_filter(show, town):
    page = show(town.discussion())
    page.get_by_role("searchbox").fill("施錠")
    page.locator("#summary .jump").last.click()
    expect(page.locator(":target")).to_contain_text("段差")
    expect(page.locator(":target")).to_be_in_viewport()


def test_a_proposal_shows_its_sides_and_evidence_in_words(show, town):
    page = show(town.discussion())
    expect(page.locator(".proposal .tally")).to_have_text(["賛成 2人", "反対 1人"])
    expect(page.locator(".proposal li")).to_contain_text(["反対です。", "毎晩"])
    expect(page.locator("#m2 small")).to_have_text(["反対", "経験"])
    expect(page.locator("#m1 header")).to_contain_text("👍 2")
    assert "執事" not in page.content()


def test_a_period_lists_its_own_messages_and_the_older_ones_that_it_quotes(show, talk):
    talk.say("森", "こんにちは。", at=NOW - 10 * DAY)
    talk.say("林", "祭りの保険は誰が手配しますか？", "Q", model=item("question", waits=0.9))
    talk.say("小川", "こんばんは。", at=NOW)
    page = show(talk.discussion(), since=WEEK_AGO)
    expect(listed(page)).to_contain_text(["期間より前", "こんばんは"])
    expect(listed(page)).to_have_count(2)


def test_members_markup_stays_text(show, talk):
    talk.name = MARKUP
    proposal = talk.say(MARKUP, MARKUP, "SQ")
    talk.say("森", MARKUP, "DE", reply_to=proposal, objects=proposal)
    talk.messages[1] = replace(talk.messages[1], message=replace(talk.messages[1].message, url="javascript:alert(3)"))
    page = show(talk.discussion())
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#m2 p")).to_contain_text(MARKUP)
    expect(page.locator("img, #forged, a[href^=javascript]")).to_have_count(0)


def test_fits_a_phone_and_prints_without_controls(show, town):
    page = show(town.discussion())
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.emulate_media(media="print")
    expect(page.get_by_role("searchbox")).to_be_hidden()
    expect(page.locator("#m3")).to_be_visible()


def test_20000_messages_can_be_searched(show, talk):
    talk.say("林", "こんにちは。", "O")
    first = talk.messages.pop()
    many = [replace(first, message=replace(first.message, id=f"a{number}")) for number in range(19_999)]
    talk.say("森", "祭りの保険は誰が手配しますか？", "Q", model=item("question", waits=0.9))
    page = show(Discussion("#town", many + talk.messages))
    page.locator("#summary .jump").first.click()
    expect(page.locator("#m20000")).to_be_in_viewport()
    page.locator("[type=search]").fill("保険")
    expect(page.locator("#showing")).to_have_text("20,000件のうち1件を表示しています")
