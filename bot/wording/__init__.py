"""Everything that Yoriai says, in Japanese and English."""

from dataclasses import dataclass
from enum import StrEnum


class Language(StrEnum):
    JA = "ja"
    EN = "en"


@dataclass(frozen=True, slots=True)
class Phrase:
    ja: str
    en: str

    def __call__(self, language: Language, /, **values: object) -> str:
        return (self.ja if language is Language.JA else self.en).format(**values)
