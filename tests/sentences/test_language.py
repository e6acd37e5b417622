import pytest

from yoriai.classifier.text.language import language_of


@pytest.mark.parametrize(
    "text", ["賛成", "了解！", "異議無", "ｻﾝｾｲ", "これは PR の review です", "髙田案採用", "LGTM 感謝"]
)
def test_japanese(text):
    assert language_of(text) == "ja"


@pytest.mark.parametrize("text", ["+1", "lgtm", "👍", "", "Meet at the café in La Jolla", "die hard", "ok (´・ω・`)"])
def test_english(text):
    assert language_of(text) == "en"


@pytest.mark.parametrize(
    "text",
    [
        "我同意这个建议",
        "我們明天開會嗎",
        "저도 찬성합니다",
        "Я согласен с этим PR",
        "أنا موافق",
        "Je suis d'accord avec vous.",
        "¿Cuándo es la reunión?",
        "Ich bin dagegen.",
        "Merci !",
    ],
)
def test_other_languages(text):
    assert language_of(text) is None
