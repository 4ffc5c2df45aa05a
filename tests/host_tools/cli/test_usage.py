"""Command lines as new users mistype them, each of which must be given its remedy."""

import pytest
from click.testing import CliRunner

from lifeboard_tools.cli import main


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("--port COM3 sleep", "Options go after the command"),
        ("send Zoë Núñez", "Put quotes round"),
        ("send glider --save mine", "give --save --name and then the name"),
        ("patterns delete glider", "give --delete"),
        ("status --port 8324", "socket://127.0.0.1:8324"),
        ("kit --board cfg.json --out kit", "--from-wled"),
    ],
)
def test_a_slip_is_given_its_remedy(words, remedy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cfg.json").write_text('\n{"rev": [1, 0]}')
    result = CliRunner().invoke(main, words.split())
    assert result.exit_code and remedy in result.stderr
