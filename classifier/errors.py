"""The one exception whose message is meant for the person at the terminal."""


class YoriaiError(Exception):
    """A problem that the user can fix. Its message names the cause, and is shown without a traceback."""
