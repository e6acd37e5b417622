"""Whether context would help the encoder: python -m benchmarks.encoder_context CORPUS

A second model adds each kind of context to a sentence's own score. It is cross-validated over the held-out themes.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from yoriai.classifier.corpus.evaluation import score_arrays
from yoriai.classifier.corpus.examples import passages_of, target_rows
from yoriai.classifier.corpus.held_out import HELD_OUT_THEMES
from yoriai.classifier.corpus.jsonl import read_corpus
from yoriai.classifier.encoder import load_encoder
from yoriai.classifier.labels import LABELS

NOTHING = np.zeros(len(LABELS))


def contexts(posts, scores):
    """For each sentence, the features of each kind of context."""
    strongest = {
        (post.theme, post.id): np.max([NOTHING, *its], axis=0) for post, its in zip(posts, scores, strict=True)
    }
    for number, (post, its) in enumerate(zip(posts, scores, strict=True)):
        before = [each for each in posts[max(0, number - 20) : number] if each.theme == post.theme]
        others = [each.id for each in before if each.author != post.author]
        padded = [NOTHING, *its, NOTHING]
        for at in range(len(its)):
            yield {
                "None": [],
                "The sentences on either side": [*padded[at], *padded[at + 2]],
                "The post replied to": strongest.get((post.theme, post.reply_to), NOTHING),
                "The previous speaker's post": strongest[post.theme, others[-1]] if others else NOTHING,
                "The last 20 posts": np.mean([strongest[each.theme, each.id] for each in before] or [NOTHING], axis=0),
                "Who spoke": [bool(before) and before[-1].author == post.author, bool(post.mentions)],
            }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    posts = [post for post in read_corpus([parser.parse_args().corpus / "train"]) if post.theme in HELD_OUT_THEMES]
    encoder = load_encoder()
    scores = [[reading.scores for reading in its] for its in encoder.read(passages_of(posts))]
    own = logit(np.clip([each for its in scores for each in its], 1e-4, 1 - 1e-4))
    truth = target_rows((sentence.labels, LABELS) for post in posts for sentence in post.sentences)
    themes = [post.theme for post in posts for _ in post.sentences]
    rows = list(contexts(posts, scores))
    print("| Context | Macro F1 | Log loss |\n| --- | --- | --- |")
    for kind in rows[0]:
        context, chances = np.array([row[kind] for row in rows], dtype=float), np.empty(own.shape)
        for at in range(len(LABELS)):
            features = np.column_stack([own[:, at], context])
            chances[:, at] = cross_val_predict(
                LogisticRegression(),
                features,
                truth[:, at],
                groups=themes,
                cv=LeaveOneGroupOut(),
                method="predict_proba",
            )[:, 1]
        macro_f1 = score_arrays(truth, chances >= encoder.thresholds).macro_f1
        print(f"| {kind} | {macro_f1:.3f} | {log_loss(truth.ravel(), chances.ravel()):.4f} |")


if __name__ == "__main__":
    main()
