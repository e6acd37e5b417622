"""A tiny invented corpus: the same phrasings about three topics."""

from yoriai.classifier.corpus.jsonl import dump_post
from yoriai.classifier.corpus.records import Post, Sentence
from yoriai.classifier.labels import Label

TOPICS = {
    "bus": ["バス", "運賃", "停留所", "路線"],
    "park": ["公園", "遊具", "花壇", "芝生"],
    "lunch": ["給食", "献立", "牛乳", "食器"],
}
PHRASINGS = {
    "{}の案に賛成します。": (Label.AGREE,),
    "{}はいつ変わりますか？": (Label.QUESTION,),
    "{}を増やしてはどうでしょう。": (Label.SUGGESTION,),
    "{}の件、よろしく。": (),
}


def small_corpus(**post_fields):
    return [
        Post(
            theme,
            f"{theme}/{noun}",
            tuple(Sentence(text.format(noun), labels) for text, labels in PHRASINGS.items()),
            **post_fields,
        )
        for theme, nouns in TOPICS.items()
        for noun in nouns
    ]


def write_corpus(file, posts):
    file.write_text("".join(f"{dump_post(post)}\n" for post in posts), encoding="utf-8")
    return file
