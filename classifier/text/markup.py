"""The Markdown of chat, as patterns. Each fails within a bounded or unshared stretch, so scans take linear time."""

import re

_URL_CHARACTER = r"[A-Za-z0-9\-._~:/?#@!$&'*+,;=%]"
_JAPANESE = r"[ぁ-ヿ一-鿿々]"
# Japanese belongs to an address only as a whole path segment or value; elsewhere the sentence has resumed.
_SEGMENT = rf"(?<=[/=#_])(?![ぁ-ゖ]){_JAPANESE}++(?=[\s/_&#(]|\Z)"
_URL = rf"(?:https?://|www\.(?=\w))(?:{_URL_CHARACTER}|\({_URL_CHARACTER}*+\)|{_SEGMENT})+(?<![.,;:!?'*~])"
ADDRESS = re.compile(_URL)

MARKUP = re.compile(
    "|".join(
        (
            r"(?P<block>```(?s:.*?)```|^[ \t]*+```\w*+\r?\n(?s:.*)|^>>> (?s:.*)|^[ \t　]*+[>＞](?![<＜]|[_.][<＜]).*)",
            r"(?P<code>``[^\n]{1,500}?``|`(?![)）])[^`\n]++`)",
            r"\|\|(?P<spoiler>(?s:.+?))\|\|",
            r"!?\[(?P<label>[^\[\]\n]*+)\]\(<?(?:https?://|mailto:|upload://|/)(?:[^\s()]|\([^\s()]*+\))*+\)",
            rf"(?P<url><https?://[^\s<>]++>|{_URL})",
            r"<a?(?P<emoji>:\w++:)\d++>",
            r"(?P<mention><[@#][!&]?\w++>|(?<![A-Za-z0-9_])@(?!everyone\b|here\b|channel\b)"
            r"(?:[A-Za-z0-9_]++(?:[.\-][A-Za-z0-9_]++)*+|[\w・]{1,12}+(?<!です|ます)(?=[\s:]|\Z))(?::(?=\s))?)",
        )
    ),
    re.MULTILINE,
)
"""`block` is fenced code or a quotation: someone else's words. The other groups lie within a sentence."""

LINE_MARKER = re.compile(
    r"\s*+(?:(?:[-*+]|-#|#{1,6})\s++(?:\[[ xX]\]\s++)?(?!\d\s*+$)|[・•◦●○■□◆◇▪](?![・•])\s*+"
    r"|\d{1,2}(?:[.)]\s++|[．）](?!\d)\s*+|\.(?=[^\x00-\x7f])))?"
)
"""Indentation, and the bullet, number or heading mark that opens a line."""

EMPHASIS = re.compile(r"\*\*++|(?<![A-Za-z0-9])__|__(?![A-Za-z0-9])")
STRUCK_OUT = re.compile(r"(?<!~)~~[^~\n]++~~(?!~)")
SHORTCODE = r":[a-z0-9_+\-]{1,60}+:"
