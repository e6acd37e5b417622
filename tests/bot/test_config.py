from pathlib import Path

import pytest

from yoriai.adapters.config import Config, load_config
from yoriai.classifier.errors import YoriaiError

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


def test_the_example_holds_every_setting_at_its_default():
    assert load_config(EXAMPLE) == Config(data_dir=EXAMPLE.parent / "data")
    for name, value in Config().model_dump().items():
        for key in value if isinstance(value, dict) else [name]:
            assert f"{key} = " in EXAMPLE.read_text(encoding="utf-8")


def test_ids_may_be_numbers_and_the_file_may_come_from_notepad(tmp_path):
    (tmp_path / "config.toml").write_bytes(b"\xef\xbb\xbf[discord]\r\nchannels = [1300000000000000002]\r\n")
    assert load_config(tmp_path / "config.toml").discord.channels == ("1300000000000000002",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[slack]\nchanels = []", "slack.chanels: unknown setting"),
        ("[discord]\ntoken = 'hunter2'", "discord.token: unknown setting"),
        ("timezone = 'Tokyo'", "timezone"),
        ("timezone = 'Asia'", "Europe/London"),
        ("timezone = ''", "Europe/London"),
        ("language = ['hunter2']", "language has a wrong value"),
        ("retention_day = 1", "Did you mean retention_days"),
        ("[slack]\nlanguage = 'en'", "above the first"),
        ("port = 9464", r"under its heading: \[monitoring]"),
        ("DISCORD_TOKEN = 'hunter2'", r"\.env"),
        ("discord = 'hunter2'", "discord has a wrong value"),
        ("[discord]\nchannels = 123", "Write a list"),
        ("[monitoring]\nport = true", "1 to 65535"),
        ("[monitoring]\nhost = ''", "IP addresses"),
        ("language = “ja”", "line 1"),
        ("model = ", "line 1|end of document"),
    ],
)
def test_a_mistake_is_named_without_its_value(tmp_path, text, cause):
    (tmp_path / "config.toml").write_text(text, encoding="utf-8")
    with pytest.raises(YoriaiError, match=cause) as caught:
        load_config(tmp_path / "config.toml")
    assert "hunter2" not in str(caught.value)


def test_a_mistake_is_explained_in_the_files_own_language(tmp_path):
    (tmp_path / "config.toml").write_text("language = 'ja'\nretention_days = 0")
    with pytest.raises(YoriaiError, match="日数") as caught:
        load_config(tmp_path / "config.toml")
    assert "wrong value" not in str(caught.value)


def test_a_file_in_shift_jis_or_a_folder_is_named(tmp_path):
    (tmp_path / "config.toml").write_text("# 設定", encoding="cp932")
    with pytest.raises(YoriaiError, match="not in UTF-8"):
        load_config(tmp_path / "config.toml")
    with pytest.raises(YoriaiError, match="cannot be read"):
        load_config(tmp_path)
