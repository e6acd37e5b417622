"""Yoriai's own command line, with discord.py pointed at the loopback server and one more model: `scripted`."""

from tests.discord.redirect import redirect
from tests.live.scripted import ScriptedModel
from yoriai.adapters.cli.main import main
from yoriai.classifier import models


def run():
    redirect()
    load_model = models.load_model
    models.load_model = lambda name, *rest: ScriptedModel() if name.endswith("scripted") else load_model(name, *rest)
    main()


if __name__ == "__main__":
    run()
