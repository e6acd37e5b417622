"""Turns Markdown into HTML as Discourse does, as far as quotes, mentions, hashtags, emojis and bare links go."""

import re
from html import escape

from markdown_it import MarkdownIt

QUOTE = re.compile(r'^\[quote="[^",]*, post:(\d+), topic:(\d+)"\]\n(.*?)\n\[/quote\]', re.DOTALL | re.MULTILINE)
FEATURES = re.compile(
    r"(?<!\w)@(?P<user>\w[\w.-]*\w|\w)|(?<![\w/])#(?P<slug>[\w:-]+)|(?P<url>https?://\S+)|:(?P<emoji>[a-z_+]+):"
)


def cook(raw, category_paths):
    """`category_paths` maps slugs to addresses."""
    if raw.isalnum():
        return f"<p>{raw}</p>"
    aside = r'<aside class="quote" data-post="\1" data-topic="\2"><blockquote>\n\n\3\n\n</blockquote></aside>\n'
    return MARKDOWN.render(QUOTE.sub(aside, raw), {"categories": category_paths}).strip()


def _text(renderer, tokens, index, options, env):
    """Runs on text after escapes are undone, and so never inside code or an HTML block."""

    def feature(found):
        if found["user"]:
            return f'<a class="mention" href="/u/{found["user"].lower()}">{found[0]}</a>'
        if found["slug"] in env["categories"]:
            return f'<a class="hashtag-cooked" href="{env["categories"][found["slug"]]}">{found["slug"]}</a>'
        if found["url"]:
            return f'<a href="{found[0]}">{found[0]}</a>'
        return f'<img class="emoji" alt="{found[0]}">' if found["emoji"] else found[0]

    return FEATURES.sub(feature, escape(tokens[index].content, quote=False))


MARKDOWN = MarkdownIt("commonmark", {"html": True, "breaks": True}).enable("strikethrough")
MARKDOWN.add_render_rule("text", _text)
