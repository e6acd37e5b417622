"""Runs where the `finetune` extra is installed, on a tiny random base."""

import random
from itertools import pairwise

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from yoriai.classifier.encoder.finetune import training  # noqa: E402
from yoriai.classifier.encoder.finetune.network import OUTPUTS, Network  # noqa: E402
from yoriai.classifier.encoder.finetune.objectives import Distillation, Objective  # noqa: E402
from yoriai.classifier.encoder.finetune.splices import splices  # noqa: E402
from yoriai.classifier.encoder.layout import BASE_LINEARS, BASE_WORDS, LAYERS  # noqa: E402
from yoriai.classifier.encoder.tokens import END, MAX_TOKENS, START  # noqa: E402

SENTENCES = [(0, *range(5, 8 + number % 20), 3 + number % 2, 2) for number in range(40)]
LESSONS = [
    training.Exercise(ids, np.full(OUTPUTS, ids[-2] == 3, dtype=np.float32), np.ones(OUTPUTS, dtype=np.float32))
    for ids in SENTENCES
]


def tiny_network(width=12):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    tables = [BASE_WORDS, "embeddings.position_embeddings.weight", "embeddings.token_type_embeddings.weight"]
    base = {name: torch.randn(64, width) for name in tables}
    layers = [f"encoder.layer.{number}" for number in range(LAYERS)]
    for name in (f"{layer}.{part}" for layer in layers for part in BASE_LINEARS.values()):
        base |= {f"{name}.weight": torch.randn(width, width) / 20, f"{name}.bias": torch.zeros(width)}
    for name in ["embeddings", *(f"{layer}.{part}" for layer in layers for part in ("attention.output", "output"))]:
        base |= {f"{name}.LayerNorm.weight": torch.ones(width), f"{name}.LayerNorm.bias": torch.zeros(width)}
    return Network(base, rank=2, tuned_tokens=torch.tensor([3, 4]))


def distillation(network):
    return Distillation(network, tiny_network(width=24))


@pytest.mark.parametrize("objective", [Objective, distillation])
def test_an_interrupted_run_resumes_to_the_same_weights(objective, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "STEPS_BETWEEN_CHECKPOINTS", 2)
    straight, resumed = tiny_network(), tiny_network()
    training.train(objective(straight), [LESSONS] * 4, 0.01, tmp_path / "straight.pt", seed=1)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training.log, "info", interrupt)
        training.train(objective(tiny_network()), [LESSONS] * 4, 0.01, tmp_path / "resumed.pt", seed=1)
    training.train(objective(resumed), [LESSONS] * 4, 0.01, tmp_path / "resumed.pt", seed=1)

    assert np.array_equal(training.predict(straight, SENTENCES), training.predict(resumed, SENTENCES))
    assert not np.allclose(training.predict(straight, SENTENCES), training.predict(tiny_network(), SENTENCES))


def test_sentences_that_share_a_row_do_not_see_one_another():
    network = tiny_network()
    alone = np.concatenate([training.predict(network, [ids]) for ids in SENTENCES[:6]])
    assert training.predict(network, SENTENCES[:6]) == pytest.approx(alone, abs=2e-4)


def test_a_teacher_labels_what_the_corpus_does_not_judge(tmp_path):
    teacher, student = tiny_network(width=24), tiny_network()
    verdict = np.resize(np.float32([3, -3, -3]), OUTPUTS)
    teacher.head.bias.data = torch.from_numpy(verdict)
    taught = training.predict(teacher, SENTENCES)
    unjudged = [
        training.Exercise(ids, np.zeros(OUTPUTS, dtype=np.float32), np.zeros(OUTPUTS, dtype=np.float32))
        for ids in SENTENCES
    ]

    training.train(Distillation(student, teacher), [unjudged] * 15, 0.05, tmp_path / "student.pt", seed=1)

    assert (np.sign(training.predict(student, SENTENCES)) == np.sign(verdict)).all()
    assert np.array_equal(training.predict(teacher, SENTENCES), taught)


def test_a_splice_is_a_new_whole_sentence_whose_neighbouring_tokens_were_seen_together():
    chance = random.Random(0)
    sentences = [(START, *chance.choices(range(3, 200), k=length), END) for length in range(MAX_TOKENS - 1)]
    neighbours = {pair for ids in sentences for pair in pairwise(ids)}
    made = list(splices(sentences, 300, chance))
    assert len(set(made) - set(sentences)) > 150
    for ids in made:
        assert (ids[0], ids[-1]) == (START, END)
        assert len(ids) <= MAX_TOKENS
        assert set(pairwise(ids)) <= neighbours
