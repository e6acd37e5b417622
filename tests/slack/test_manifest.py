import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.slack.web_api import SCOPES as METHOD_SCOPES
from yoriai.adapters.slack import manifest
from yoriai.bot.ports.commands import MESSAGE_ACTIONS
from yoriai.bot.wording import Language

SOURCE = Path(manifest.__file__).parent


def test_it_asks_for_exactly_the_scopes_that_are_used():
    source = "".join(path.read_text() for path in SOURCE.glob("*.py"))
    methods = set(re.findall(r'"((?:apps|auth|chat|conversations|reactions|users|views)\.[\w.]+)"', source))
    needed = {METHOD_SCOPES[method] for method in methods} - {None}
    for_methods = {scope.format(kind=kind) for scope in needed for kind in ("channels", "groups")}
    assert set(manifest.SCOPES) == for_methods | {"commands", "reactions:read", "im:history"}


def test_it_subscribes_to_exactly_the_events_that_are_handled():
    cases = re.findall(r'^ +case ("\w+"(?: \| "\w+")*)', (SOURCE / "listener.py").read_text(), re.MULTILINE)
    assert {event.partition(".")[0] for event in manifest.EVENTS} == set(re.findall(r"\w+", " ".join(cases)))


@pytest.mark.parametrize("language", Language)
def test_it_offers_the_commands_and_actions_within_slacks_limits(language):
    features = json.loads(manifest.manifest_json(language))["features"]
    assert [command["command"] for command in features["slash_commands"]] == ["/summary", "/yoriai"]
    assert all(command["should_escape"] for command in features["slash_commands"])
    assert [shortcut["name"] for shortcut in features["shortcuts"]] == [
        action.name(language) for action in MESSAGE_ACTIONS
    ]
    assert all(len(shortcut["name"]) <= 24 and len(shortcut["description"]) <= 50 for shortcut in features["shortcuts"])


def test_printing_it_loads_no_sdk():
    code = "import sys; from yoriai.adapters.slack import manifest, settings; sys.exit('slack_sdk' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
