"""The HTML report, in a real browser."""

import re
import shutil
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.digest.talk import DAY, HOUR, NOW, WEEK_AGO, item, thumbs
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

    def show(discussion, since=None, language=Language.JA, **options):
        file.write_text(as_html([discussion], since, None, UTC, language, False, **options), encoding="utf-8")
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
    expect(page.get_by_role("status")).to_have_text("3件のうち1件を表示しています（絞り込み：「park 森」）")
    page.get_by_role("searchbox").fill("経験")
    expect(listed(page)).to_have_count(0)
    page.get_by_role("button").click()
    page.get_by_role("checkbox", name="質問").check()
    page.get_by_role("checkbox", name="提案").check()
    expect(listed(page).locator("b")).to_have_text(["鈴木", "佐藤"])


def highlighted(page):
    return page.evaluate("""() => [...CSS.highlights.get("found")].map((it) => {
        const range = new Range();
        range.setStart(it.startContainer, it.startOffset);
        range.setEnd(it.endContainer, it.endOffset);
        return range.toString();
    })""")


def test_search_matches_phrases_whole_numbers_and_message_numbers(show, talk):
    for number in range(1, 13):
        talk.say(f"Participant {number}", "The bus does not stop at gate 1.")
    talk.say("Ann", "㈱ｶﾞｽの Bus  Stop (a+b) is gone.")
    page = show(talk.discussion(), language=Language.EN)
    for query, numbers, marks in [
        ("Participant 1", [1], ["Participant 1"]),
        ("participant 12, gate", [12], ["Participant 12", "gate"]),
        ("bus stop", [13], ["Bus  Stop"]),
        ('"(a+b)"', [13], ["(a+b)"]),
        ("ガス", [13], ["ｶﾞｽ"]),
        ("No.1", [1], ["No.1"]),
        ("ＮＯ 12", [12], ["No.12"]),
        ("Participant 99", [], []),
    ]:
        page.get_by_role("searchbox").fill(query)
        expect(listed(page).locator(".number")).to_have_text([f"No.{number}" for number in numbers])
        page.wait_for_function("(count) => CSS.highlights.get('found').size === count", arg=len(marks))
        assert highlighted(page) == marks


def test_the_way_back_from_a_message_keeps_the_filter_and_the_keyboard_s_place(show, town):
    page = show(town.discussion())
    page.set_viewport_size({"width": 320, "height": 400})
    page.get_by_role("searchbox").fill("段差")
    link, back = page.locator("#summary a[href='#m2']"), page.get_by_role("button", name="戻る")
    link.press("Enter")
    expect(page.locator("#m2")).to_be_focused()
    expect(page.locator("#m2")).to_be_in_viewport()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#m1")).to_be_focused()
    back.click()
    expect(page.locator("#m2 a[href='#m1']")).to_be_focused()
    page.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()
    expect(back).to_be_hidden()
    expect(listed(page)).to_contain_text(["段差"])
    expect(listed(page)).to_have_count(1)


def test_a_proposal_shows_its_sides_in_words_and_counts_only_the_sure(show, town):
    town.say("小川", "いいかもしれません。", supports="1", chance=0.5)
    page = show(town.discussion())
    expect(page.locator("#proposals h4")).to_contain_text(["賛成 2人", "反対 1人", "数えていません"])
    expect(page.locator("#proposals .against")).to_contain_text("反対です。毎晩")
    expect(page.locator("#proposals .unsure")).to_contain_text("いいかも")
    expect(page.locator("#m2 small")).to_have_text(["反対", "経験"])
    expect(page.locator("#m1 footer")).to_have_text("👍 2")
    assert "執事" not in page.content()


@pytest.fixture
def busy(talk):
    talk.chatter()
    for number in range(12):
        talk.say(f"提案者{number}", f"{number}丁目に街灯を付けましょう。余談その{number}。", model=item("proposal"))
    asked = talk.say("佐藤", "回覧板は電子化できますか？", model=item("question", needed=0.9))
    talk.say("林", "4月から配信します。", answers=asked, model=item("topic", needed=0))
    talk.say("石井", "段差はありますか？", model=item("question", needed=0.9, waits=0.9))
    talk.say("林", "防災訓練は2月7日です。", model=item("news", needed=0.9))
    talk.say("森", "屋台を増やせるといいのかな。", model=item("proposal", chance=0.5, needed=0))
    return talk


def test_each_heading_has_one_number_and_each_card_leads_to_its_lists(show, busy):
    page = show(busy.discussion())
    expect(page.locator(".cover dl div")).to_have_text(["発言33", "発言した人32", "お知らせ1", "提案12", "質問2"])
    expect(page.locator(".list h2")).to_have_text(["お知らせ 1", "提案 12", "質問 2", "そのほかの話 1"])
    expect(page.locator("#talk li")).to_contain_text(["屋台"])
    expect(page.locator("#questions-answered li")).to_contain_text(["回答「4月から"])
    assert [card.locator(".onward a").count() for card in page.locator("#summary .card").all()] == [1, 3, 1]
    for link in page.locator(".onward a").all():
        target = page.locator(link.get_attribute("href"))
        expect(target.locator("h2, h3").first).to_have_text(link.text_content())
        expect(target.locator("li")).to_have_count(int(link.locator(".count").text_content()))


def test_the_short_form_holds_only_what_it_quotes(show, busy):
    page = show(busy.discussion(), short=True)
    leading = page.locator("#summary li", has_text="街灯").count()
    expect(page.locator("#proposals li")).to_have_count(leading)
    expect(page.locator("#proposals")).to_contain_text(f"ほか{12 - leading}件")
    expect(page.locator("#news .jump")).to_have_attribute("href", "https://chat.example/32")
    source = page.content()
    assert len(set(re.findall(r"\d+丁目", source))) == len(set(re.findall(r"提案者\d+", source))) == leading < 12
    assert not re.search("こんにちは|常連|<script", source)
    for link in page.locator("a[href^='#']").all():
        expect(page.locator(link.get_attribute("href"))).to_have_count(1)
    whole = as_html([busy.discussion()], None, None, UTC, Language.JA, False, short=True, everything=True)
    assert len(set(re.findall(r"\d+丁目", whole))) == 12
    assert "常連" not in whole


def test_a_large_poll_prints_on_a_few_pages_in_short(show, talk):
    for number in range(300):
        votes = thumbs(unnamed=number % 60 + 1), thumbs(emoji="👎", unnamed=number % 37 + 1)
        talk.say(f"p{number}", f"Statement {number} asks for a great deal more of everything.", reactions=votes)
    page = show(talk.discussion(), language=Language.EN, short=True)
    expect(page.locator(".cover dl div")).to_have_text(["People who wrote300", "Statements300"])
    expect(page.locator("#statements-supported .votes").first).to_have_text(re.compile(r"\d+ for\s+\d+ against"))
    assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 3


def test_emoji_codes_are_drawn_except_in_code(show, talk):
    reactions = thumbs("森", emoji="tada"), thumbs("森", emoji="our_cat"), thumbs("森", emoji="🙏")
    talk.say("林", "Thanks :wink: :+1::skin-tone-3::man-bowing: :our_cat: `:wink:` 1:100:2", reactions=reactions)
    page = show(talk.discussion())
    expect(page.locator("#m1 p")).to_have_text("Thanks 😉 👍🙇‍♂️ :our_cat: `:wink:` 1:100:2")
    expect(page.locator("#m1 footer span")).to_have_text(["🎉 1", ":our_cat: 1", "🙏 1"])
    assert ":our_cat: 1" not in as_html([talk.discussion()], None, None, UTC, Language.JA, pseudonyms=True)


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("span", [3 * HOUR, 30 * HOUR, 5 * DAY, 8 * DAY, 400 * DAY])
def test_the_axis_is_readable_on_a_phone_and_dates_have_years_across_two(show, talk, language, span):
    new_year = datetime(2026, 1, 1, 1, tzinfo=UTC)
    talk.say("林", "鍵は誰が持っていますか？", "Q", at=new_year - span)
    talk.say("森", "保険は誰が手配しますか？", "Q", at=new_year)
    page = show(talk.discussion(), language=language)
    page.set_viewport_size({"width": 320, "height": 640})
    ticks = page.locator(".axis span:visible")
    edges = [edge for it in ticks.all() for box in [it.bounding_box()] for edge in (box["x"], box["x"] + box["width"])]
    assert len(edges) >= 4
    assert [0, *edges, 320] == sorted([0, *edges, 320])
    for dated in (*ticks.all(), *page.locator("#summary .by").all()):
        expect(dated).to_contain_text(re.compile("202[456]"))


def test_a_period_lists_its_own_messages_and_the_older_ones_that_it_quotes(show, talk):
    talk.say("森", "こんにちは。", at=NOW - 10 * DAY)
    talk.say("林", "祭りの保険は誰が手配しますか？", "Q", model=item("question", waits=0.9))
    talk.say("小川", "こんばんは。", at=NOW)
    page = show(talk.discussion(), since=WEEK_AGO)
    expect(listed(page)).to_contain_text(["期間より前", "こんばんは"])
    expect(listed(page)).to_have_count(2)


@pytest.mark.parametrize("short", [False, True])
def test_members_markup_stays_text(show, talk, short):
    talk.name = MARKUP
    proposal = talk.say(MARKUP, MARKUP, "S")
    talk.say("森", MARKUP, "DE", reply_to=proposal, objects=proposal)
    talk.messages[1] = replace(talk.messages[1], message=replace(talk.messages[1].message, url="javascript:alert(3)"))
    page = show(talk.discussion(), short=short)
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator("#proposals .against" if short else "#m2 p")).to_contain_text(MARKUP)
    expect(page.locator("img, #forged, a[href^=javascript]")).to_have_count(0)


def test_fits_a_phone_with_targets_for_a_finger(show, town):
    page = show(town.discussion())
    page.set_viewport_size({"width": 320, "height": 640})
    page.locator("#summary .jump").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    sides = page.locator("a, button, label, summary, [type=search]").evaluate_all(
        "(targets) => targets.flatMap((it) => [it.offsetWidth, it.offsetHeight])"
    )
    assert min(sides) >= 44


def test_a_filtered_print_names_its_filter_and_has_no_controls(show, town):
    page = show(town.discussion())
    page.get_by_role("searchbox").fill("{shown}")
    page.get_by_role("checkbox", name="質問").check()
    page.emulate_media(media="print")
    expect(page.get_by_role("searchbox")).to_be_hidden()
    expect(page.get_by_role("status")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("「{shown}」・質問")


def test_20000_messages_can_be_searched(show, talk):
    talk.say("林", "こんにちは。", "O")
    first = talk.messages.pop()
    many = [replace(first, message=replace(first.message, id=f"a{number}")) for number in range(19_999)]
    talk.say("森", "祭りの保険は誰が手配しますか？", "Q", model=item("question", waits=0.9))
    page = show(Discussion("#town", many + talk.messages))
    page.locator("#summary .jump").first.click()
    expect(page.locator("#m20000")).to_be_in_viewport()
    page.locator("[type=search]").fill("保険")
    expect(page.locator("#showing")).to_contain_text("20,000件のうち1件を表示しています")
