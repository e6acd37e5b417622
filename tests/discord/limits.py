"""What Discord documents as invalid, and how its client reads Markdown."""

import re

_TOKEN = re.compile(
    r"\\(?P<escaped>[^0-9A-Za-z\s])"
    r"|\[(?P<label>[^\[\]\n]+)\]\((?P<address>[^\s()]+)\)"
    r"|(?P<layout>^### |^- |\*\*)"
    r"|(?P<markup>[a-z]+://|<[@#:ta/]|@everyone|@here|:\w+:|[*_~|`\[\]]|^ *(?:[#>-]|\d+\. ))",
    re.MULTILINE,
)


def size(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def read_markdown(source):
    """The text that a reader sees, and all markup in it but a title, bullets, bold, and links into Discord."""
    stray = []

    def shown(token):
        if token["label"] and (
            re.search(r"[\\*_~|`<@]|://", token["label"]) or not token["address"].startswith("https://discord.com/")
        ):
            stray.append(token[0])
        if token["markup"]:
            stray.append(token["markup"])
        return token["escaped"] or token["label"] or token["markup"] or ""

    return _TOKEN.sub(shown, source), stray


def text_of(body):
    parts = [body.get("content") or ""]
    for embed in body.get("embeds", ()):
        parts += [read_markdown(embed.get("description", ""))[0], embed.get("footer", {}).get("text", "")]
    return "\n".join(filter(None, parts))


def buttons_of(body):
    return [button for row in body.get("components", ()) for button in row["components"]]


def unsafe_in(body):
    """What Discord would take, but that pings or formats."""
    if body.get("allowed_mentions") != {"parse": []}:
        yield "mentions are allowed"
    for embed in body.get("embeds", ()):
        yield from (f"stray markup {markup!r}" for markup in read_markdown(embed.get("description", ""))[1])


def invalid_in_message(body):
    embeds, rows, buttons = body.get("embeds", []), body.get("components", []), buttons_of(body)
    descriptions = [embed.get("description", "") for embed in embeds]
    footers = [embed.get("footer", {}).get("text", "") for embed in embeds]
    yield from _outside(1, 6000, whole_message=[body.get("content") or "".join(descriptions + footers)])
    yield from _outside(0, 2000, content=[body.get("content") or ""])
    yield from _outside(0, 4096, description=descriptions)
    yield from _outside(0, 2048, footer=footers)
    yield from _outside(0, 25, nonce=[body.get("nonce", "")])
    yield from _outside(0, 10, embeds=[embeds])
    yield from _outside(0, 5, rows=[rows], row=[row["components"] for row in rows])
    yield from _outside(1, 80, button_label=[button["label"].strip() for button in buttons])
    yield from _bad_ids(buttons)


def invalid_in_modal(modal):
    labels = modal["components"]
    inputs = [label["component"] for label in labels]
    options = [option for each in inputs for option in each.get("options", ())]
    yield from _outside(1, 45, title=[modal["title"]], label=[label["label"] for label in labels])
    yield from _outside(1, 5, components=[labels])
    yield from _outside(0, 100, description=[label.get("description") or "" for label in labels])
    yield from _outside(1, 100, option=[option[key] for option in options for key in ("label", "value")])
    yield from _outside(2, 10, radio_group=[each["options"] for each in inputs if each["type"] == 21])
    yield from _outside(1, 10, checkbox_group=[each["options"] for each in inputs if each["type"] == 22])
    yield from _bad_ids([modal, *inputs])
    for each in inputs:
        if each["type"] == 22 and each["required"] and each["min_values"] == 0:
            yield "a required checkbox group with min_values 0"
        if each["type"] == 21 and sum(bool(option.get("default")) for option in each["options"]) > 1:
            yield "a radio group with two defaults"


def invalid_in_command(command, *, option=False):
    yield from _outside(1, 32, name=[command["name"], *(command.get("name_localizations") or {}).values()])
    if option or command.get("type", 1) == 1:
        if not re.fullmatch(r"[-\w]+", command["name"]) or command["name"] != command["name"].lower():
            yield f"the name {command['name']!r}"
        translations = (command.get("description_localizations") or {}).values()
        yield from _outside(1, 100, description=[command["description"], *translations])
    yield from _outside(0, 25, options=[command.get("options", [])])
    for each in command.get("options", ()):
        yield from invalid_in_command(each, option=True)


def _bad_ids(components):
    ids = [component["custom_id"] for component in components]
    yield from _outside(1, 100, custom_id=ids)
    if len(set(ids)) < len(ids):
        yield "a custom_id twice"


def _outside(least, most, **groups):
    for name, values in groups.items():
        for value in values:
            count = size(value) if isinstance(value, str) else len(value)
            if not least <= count <= most:
                yield f"{name} of {count}, not {least} to {most}"
