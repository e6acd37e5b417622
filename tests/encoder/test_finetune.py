"""Runs where the `finetune` extra is installed, on a tiny random base."""

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from yoriai.classifier.encoder.finetune import training  # noqa: E402
from yoriai.classifier.encoder.finetune.network import Network  # noqa: E402
from yoriai.classifier.encoder.layout import BASE_LINEARS, BASE_WORDS, LAYERS  # noqa: E402

SENTENCES = [(0, *range(5, 8 + number % 20), 3 + number % 2, 2) for number in range(40)]
LESSONS = [
    training.Lesson(ids, np.full(7, ids[-2] == 3, dtype=np.float32), np.ones(7, dtype=np.float32)) for ids in SENTENCES
]


def tiny_network():
    torch.set_num_threads(1)
    torch.manual_seed(0)
    tables = [BASE_WORDS, "embeddings.position_embeddings.weight", "embeddings.token_type_embeddings.weight"]
    base = {name: torch.randn(64, 12) for name in tables}
    layers = [f"encoder.layer.{number}" for number in range(LAYERS)]
    for name in (f"{layer}.{part}" for layer in layers for part in BASE_LINEARS.values()):
        base |= {f"{name}.weight": torch.randn(12, 12) / 20, f"{name}.bias": torch.zeros(12)}
    for name in ["embeddings", *(f"{layer}.{part}" for layer in layers for part in ("attention.output", "output"))]:
        base |= {f"{name}.LayerNorm.weight": torch.ones(12), f"{name}.LayerNorm.bias": torch.zeros(12)}
    return Network(base, rank=2, tuned_tokens=torch.tensor([3, 4]))


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "STEPS_BETWEEN_CHECKPOINTS", 2)
    straight, resumed = tiny_network(), tiny_network()
    training.train(straight, [LESSONS] * 4, 0.01, tmp_path / "straight.pt", seed=1)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training.log, "info", interrupt)
        training.train(tiny_network(), [LESSONS] * 4, 0.01, tmp_path / "resumed.pt", seed=1)
    training.train(resumed, [LESSONS] * 4, 0.01, tmp_path / "resumed.pt", seed=1)

    assert np.array_equal(training.predict(straight, SENTENCES), training.predict(resumed, SENTENCES))
    assert not np.allclose(training.predict(straight, SENTENCES), training.predict(tiny_network(), SENTENCES))


def test_sentences_that_share_a_row_do_not_see_one_another():
    network = tiny_network()
    alone = np.concatenate([training.predict(network, [ids]) for ids in SENTENCES[:6]])
    assert training.predict(network, SENTENCES[:6]) == pytest.approx(alone, abs=2e-4)
