import re

import pytest

from tests.manual.reference import JAPANESE_PAGE, PAGE, ROOT, japanese_reference, reference
from yoriai.adapters.discourse.emojis import EMOJI_NAMES
from yoriai.adapters.slack.messages import SHORT_NAMES
from yoriai.bot.domain.emojis import LABEL_EMOJIS
from yoriai.bot.wording.labels import LABEL_MEANINGS, LABEL_NAMES
from yoriai.classifier.labels import Label

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_command_reference_is_current():
    pages = [page.read_text(encoding="utf-8") for page in (PAGE, JAPANESE_PAGE)]
    assert pages == [reference(), japanese_reference()], "Run: python -m tests.manual.reference"


@pytest.mark.parametrize("page", ["architecture.md", "adapters.md"])
def test_the_developers_pages_name_real_paths(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    paths = re.findall(r"`((?:adapters|bot|classifier|tests)/[a-z_/.]*)`", text)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_label_is_in_each_place_that_the_architecture_lists():
    styles = (ROOT / "adapters/report/templates/report.css").read_text(encoding="utf-8")
    for label in Label:
        assert all(label in table for table in (LABEL_EMOJIS, LABEL_NAMES, LABEL_MEANINGS, EMOJI_NAMES))
        assert LABEL_EMOJIS[label] in SHORT_NAMES
        assert re.search(rf"\.{label}\b.*--hue:", styles)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
