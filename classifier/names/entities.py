"""GiNZA's named entities."""

from collections.abc import Sequence

from yoriai.classifier.text.sentences import Span

_CONTEXT = 20  # Characters on each side. The network looks eight words each way.


def are_people(words: Sequence[tuple[str, Span]]) -> list[bool]:
    """For each word, given with its text, whether GiNZA takes it for a person there."""
    if not words:
        return []
    import spacy
    from thinc.api import use_ops

    with use_ops("numpy", use_blis=False):
        unused = ["parser", "attribute_ruler", "morphologizer", "compound_splitter", "bunsetu_recognizer"]
        # The network goes by hashes, so the vocabulary's half a million strings are not needed either.
        nlp = spacy.load("ja_ginza", exclude=[*unused, "strings"])
    befores = [text[max(span.start - _CONTEXT, 0) : span.start].lstrip() for text, span in words]
    windows = (
        (before + text[span.start : span.end + _CONTEXT]).encode(errors="replace").decode()
        for before, (text, span) in zip(befores, words, strict=True)
    )
    return [
        any(each.label_ == "Person" and each.start_char <= len(before) < each.end_char for each in doc.ents)
        for before, doc in zip(befores, nlp.pipe(windows, batch_size=32), strict=True)
    ]
