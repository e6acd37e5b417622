"""Answers that were given only because the form asked for one."""

import re
import unicodedata

_JAPANESE = (
    "(?:(?:特に|とくに|特別|特段|別に|今は|現状|(?:今|いま)の(?:ところ|所)|現在|何も|なにも|あまり|全く|意見|要望|不満|コメント|回答|該当|記入)[はも]?){0,4}"
    "(?:(?:な[しい]|無[しい]?|ナシ|なかった|無かった)(?:です)?(?:かな|ね|と思います)?|(?:あり|有り|ござい|御座い)ません(?:でした)?"
    "|(?:思い(?:つ|付)|(?:思い)?浮か|(?:よく)?(?:わ|分|判)か?)(?:[かばら]ない(?:です)?|[きびり]ません)|不明|ノーコメント)"
    "|特に|とくに|別に|無回答|未記入|いいえ"
)
_ENGLISH = (
    "(?:(?:no|none|nope|nil|na|nothing|notreally|notapplicable|notsure|unsure|idk|i?dontknow|i?cantthinkofany(?:thing)?)"
    "(?:further|more|else|other|really|much|comments?|ideas?|suggestions?|opinion|feedback|toadd|tosay|inparticular"
    "|special|comestomind|atthemoment|atthistime|rightnow|fornow|icanthinkof){0,3}){1,2}"
)
_NOTHING = re.compile(f"(?:{_JAPANESE}|{_ENGLISH})?(?:thanks|thankyou)?")
_LONGEST = 80


def says_nothing(answer: str) -> bool:
    """True of 特になし, "N/A" and a lone dash, but not of ベンチがない or "No parking"."""
    if len(answer) > _LONGEST:
        return False
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", answer).lower()))
    return bool(_NOTHING.fullmatch(letters.strip("ー")))
