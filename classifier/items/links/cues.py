"""Wording that shows how a post stands to the posts around it. Patterns read lower-case prose, a sentence a line."""

import re

_OPENING = r"\A\W*(?:(?:あー*|あっ|おー*|おお|まあ|まぁ|ああ|oh|ah|well|ok)\W+)?"
_I_TOO = "(?:私|わたし|僕|ぼく|自分|俺|おれ|うち|こちら|こっち)も"

_AGAINST = (
    r"(?:反対(?:です|します|だ|派|かな|かも|に一票|の立場|[。、!！…\s]|$)"
    r"|(?:賛成|同意|賛同|支持)[はも]?(?:でき|出来|し)(?:ません|ない|かね))"
)
_I_OPPOSE = (
    r"\bi(?:'m| am| too| also| strongly| really)* "
    r"(?:against|opposed?|object|disagree|(?:don't|can't) (?:agree|support))\b"
)

CUES = {
    name: re.compile(pattern, re.MULTILINE)
    for name, pattern in {
        "thanks": r"ありがと|有難|あざ[すまっ！!]|感謝|助かり|\bthank|\bthx\b|\bty\b|\bcheers\b",
        "takes note": r"なるほど|^なる\b|ふむ|了解|承知|わかりました|へ[ーぇえ]|そうなん|知らな?かった"
        r"|\bi see\b|\bgot it\b|\bok(?:ay)?\b",
        "yes": _OPENING + r"(?:はい|ええ|うん|そうです(?!ね)|です[。\s]|yes|yep|yeah|sure)",
        "no": _OPENING + r"(?:いや|いえ|いいえ|ううん|うーん|ない|違|ちが|no\b|nope|nah|not\b|hmm)",
        "but": _OPENING + r"(?:でも|ただ|しかし|とはいえ|だけど|むしろ|そもそも|but\b|however|actually)",
        "concurs": r"^\W*(?:です(?:よ)?ね|そう(?:です|だ)(?:よ)?ね|そうそう|それな|だよね|せやな)"
        r"|たしかに|確かに|わか[るり]|分か[るり]|\bexactly\b|\btrue\b",
        "backs": r"賛成|同意|同感|賛同|異[議論存](?:は)?(?:な|あり)|一票|\+1|\bagreed?\b|\blgtm\b|\bsecond(?:ed)?\b|👍"
        r"|\bi (?:\w+ )?support\b|\bin favou?r\b",
        "praises": r"(?:いい|良い|よい)(?:です|っす|と思|ね|な|かも|案)|[よ良]さ(?:そう|げ)|便利|すご"
        r"|\b(?:good|great|nice|love)\b",
        "me too": _I_TOO + r"|同じく|\b(?:me too|same here|i also|i too)\b",
        "opposes": rf"{_AGAINST}|{_I_OPPOSE}|^-1\b",
        "opposes too": rf"(?:{_I_TOO}|同じく).{{0,8}}{_AGAINST}"
        rf"|(?=.*\b(?:too|also|either|as well)\b\W*$|i\S* also){_I_OPPOSE}",
        "asks too": rf"\A.{{0,6}}(?:{_I_TOO}|同じく).{{0,8}}(?:知りたい|気にな|聞きたい|困って).{{0,10}}\Z"
        r"|\A(?:same question|i'd (?:also )?like to know|(?:i'm )?(?:also )?wondering (?:this|that|the same)).{0,15}\Z",
        "of themself": r"^\W*(?:私|わたし|僕|ぼく|自分|俺|うち|個人的)|^i\b",
        "points back": _OPENING + r"(?:それ|その|そこ|そう|そっち|that|it\b)",
        "points at a thing": r"これ|この|こちら|ここ|こんな|\bthis\b|\bhere\b",
        "new subject": r"ところで|そういえば|そういや|話(?:は|題)?(?:変|違)|質問|みなさん|皆さん|どなたか"
        r"|誰か|こんにちは|\b(?:anyone|anybody|btw|hi|hello)\b",
        "adds": r"\A\W*(?:あと|ちなみに|なお|それと|で、|なので|つまり|というか|also\b|and\b|so\b)",
        "exclaims": r"\A\W*(?:あ|お|え|ん|うわ|ほ)[ーぉおっ]*(?:\W|$)|\A(?:oh|ah|wow)\b",
        "trouble": r"エラー|できな[いく]|動かな|うまくい|困っ|わから|分から|ハマ"
        r"|\b(?:error|fails?|problem|can't|doesn't|help)\b",
        "solved": r"できました|できた|動きました|動いた|[直治]りました|[直治]った|解決|いけました|いけた"
        r"|\b(?:fixed|solved|works now|never ?mind|nvm)\b",
        "will try": r"てみます|てみる|てみよ|\bi'll\b|\bwill (?:try|do)\b",
        "sorry": r"すみません|すいません|ごめん|失礼|申し訳|\bsorry\b",
        "question mark": r"[?？]",
        "asks politely": r"(?:ます|です|でしょう|ません)か|でしたっけ|ましたっけ|教えて",
        "asks what": r"どう|なに|何|どこ|どれ|なぜ|なんで|いつ|\b(?:how|what|why|where|which|when|who)\b",
        "wonders": r"(?:かな|だろう?か?|のか|っけ|かしら)[あぁー]*\W*$",
        "tells": r"(?:ます|です|ません)よ[ー〜]?\W*$|はず|と思います|かと\W*$",
        "polite ne": r"(?:です|ます|した|っす)ね[ーえぇ]*\W*$",
        "polite": r"です|ます|ました",
        "doubts": r"のでは|ではない|じゃない|なくない|気がし|微妙|難し|厳し|無理|\b(?:doubt|not sure|don't think)\b",
        "laughs": r"(?<![a-z])[wｗ]+\W*$|笑|草|\b(?:lol|haha)",
        "trails off": r"(?:…|\.\.\.|・・・|。。。|けど|ですが|ので)\W*$",
        "code": r"`",
        "names someone": r"さん|氏",
    }.items()
}

_TERM = re.compile(r"[a-z][a-z0-9_]{2,}|\d{2,}|[ァ-ヺー]{2,}|[一-鿿々]+")
_COMMON = frozenset(
    """the and you that for with this have are was not but can its just what how from they will would there about all
    any out get your one like think has had been when then than some don
    思 人 方 見 使 気 何 僕 私 自分 出 言 入 良""".split()  # noqa: SIM905
)


def terms_of(text: str) -> frozenset[str]:
    """The words that say what lower-case prose is about. A run of kanji counts as its pairs, which needs no parser."""
    terms: set[str] = set()
    for word in _TERM.findall(text):
        terms.update([word] if word[0] < "一" or len(word) < 3 else map(str.__add__, word, word[1:]))
    return frozenset(terms - _COMMON)
