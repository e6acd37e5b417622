"""The first run's progress, as the client's own reporter drives it for a download through Xet."""

import logging
from types import SimpleNamespace

import pytest
from huggingface_hub.utils._xet_progress_reporting import XetDownloadProgressReporter

from yoriai.classifier.encoder import base


def test_progress_never_runs_backwards_with_two_bars(monkeypatch):
    def download(*_, tqdm_class, **__):
        names = {"reconstruction_desc": "written", "transfer_desc": "received"}
        with XetDownloadProgressReporter(**names, total=9e6, log_level=logging.INFO, tqdm_class=tqdm_class) as reporter:
            for written, received in ((0, 4e6), (1e6, 6e6), (9e6, 8e6)):
                rates = dict.fromkeys(("total_bytes_completion_rate", "total_transfer_bytes_completion_rate"))
                done = {"total_bytes_completed": written, "total_transfer_bytes_completed": received}
                reporter.update_progress(SimpleNamespace(total_bytes=9e6, **done, **rates))
        raise KeyboardInterrupt

    seen = []
    monkeypatch.setattr(base, "hf_hub_download", download)
    with pytest.raises(KeyboardInterrupt):
        base.downloaded(base.TOKENIZER, lambda _, done, total: seen.append(done))
    assert seen == sorted(seen) and set(seen) == {0, 4, 6, 9}
