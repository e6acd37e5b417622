"""Tells Japanese and English from the languages that the models cannot read. Doubtful text counts as readable."""

import re
from typing import Literal

from yoriai.classifier.text.common_words import ENGLISH_FREQUENT

_KANA = re.compile(r"[ぁ-ゖァ-ヺｦ-ﾝ]")
_KANJI = re.compile(r"[一-鿿]")
_WORD = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
_LATIN = re.compile(r"[a-zà-ɏḀ-ỿａ-ｚ]")
_ACCENT = re.compile(r"[à-öø-ɏḀ-ỿ]")
_CHINESE = re.compile(r"[們这這吗嗎呢吧很沒你妳您啊麼么哪說對]|我[也是不的想同在有要]|不是|可以|謝謝")
_ENGLISH = ENGLISH_FREQUENT | {"he", "don't", "i'm", "it's"}
# Common words of French, Spanish, Portuguese, Italian, German, Dutch and Indonesian that English chat does not use.
_OTHER = frozenset(
    """je tu il nous vous ils elle le la les une des du de et est sont suis pas que qui ne ce cette c'est d'accord avec
    pour dans sur mais très oui merci bonjour pourquoi quand faut el los las una un es está estoy por para con del pero
    muy sí qué cómo cuándo gracias hola acuerdo creo se en y lo não uma você eu com isso obrigado concordo che non di
    sono è questo grazie perché ich wir sie der die das den dem ein eine und ist sind nicht mit für auf zu auch aber
    wie wann warum danke bin dafür dagegen stimme ik het een niet zijn voor dat saya yang tidak dan ini itu
    setuju""".split()  # noqa: SIM905
)
_CLEARLY_OTHER = frozenset({"merci", "bonjour", "d'accord", "gracias", "hola", "obrigado", "grazie", "danke"})


def language_of(text: str) -> Literal["ja", "en"] | None:
    """The language of a sentence's prose, or None for any other. Text without letters, such as "+1", is English."""
    if _KANA.search(text):
        return "ja"
    if kanji := "".join(_KANJI.findall(text)):
        return None if _is_chinese(kanji) else "ja"
    words = _WORD.findall(text.lower().replace("’", "'"))
    latin = [word for word in words if _LATIN.match(word)]
    # A letter or two of another script is a face or a formula: (´・ω・`)
    if sum(len(word) for word in words if len(word) > 1 and not _LATIN.match(word)) > sum(map(len, latin)):
        return None
    english = sum(word in _ENGLISH for word in latin)
    other = sum((word in _OTHER) + (word in _CLEARLY_OTHER) + bool(_ACCENT.search(word)) for word in set(latin))
    return None if other >= 2 and other > english else "en"


def _is_chinese(kanji: str) -> bool:
    """Simplified characters are missing from Japan's character set; traditional text shows in its grammar words."""
    missing = len(kanji) - len(kanji.encode("cp932", errors="ignore")) // 2
    return missing * 10 > len(kanji) or bool(_CHINESE.search(kanji))
