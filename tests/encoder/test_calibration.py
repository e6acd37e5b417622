import numpy as np

from yoriai.classifier.encoder.calibration import Calibration
from yoriai.classifier.encoder.finetune.calibration import calibrate
from yoriai.classifier.labels import LABELS, Label


def test_emojis_reach_their_precision_and_a_label_that_cannot_gets_none_in_that_language(tmp_path):
    random, count = np.random.default_rng(0), 6000
    present, japanese = random.random((count, len(LABELS))) < 0.2, np.arange(count) % 2 == 0
    votes = present * 3.0 + random.normal(size=present.shape)
    agree, question = LABELS.index(Label.AGREE), LABELS.index(Label.QUESTION)
    present[:, agree] &= ~japanese | (random.random(count) < 0.5)
    evidence = np.column_stack([votes, np.ones(count)]).astype(np.float32)

    communities = (np.arange(count) % 3).astype(str)
    calibrate(evidence, present, japanese, communities, [Label.AGREE, Label.QUESTION]).write(tmp_path / "file")

    calibration = Calibration.read(tmp_path / "file")
    shown = calibration.scores(evidence) >= calibration.emoji_thresholds[japanese.astype(int)]
    assert not shown[japanese, agree].any()
    for rows, label in (~japanese, agree), (japanese, question):
        assert present[rows, label][shown[rows, label]].mean() >= 0.85 and shown[rows, label].sum() > 50
