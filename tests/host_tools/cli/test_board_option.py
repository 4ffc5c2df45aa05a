import pytest
from click.testing import CliRunner

from lifeboard_tools.cli import main


@pytest.mark.parametrize(
    "line",
    ["kit my.toml", "kit my.toml kit", "kit my.toml --out kit", "sim my.toml", "flash my.toml"],
)
def test_a_description_without_its_flag_is_told_the_flag(line):
    result = CliRunner().invoke(main, line.split())
    assert result.exit_code == 2
    assert "description with --board, as in: " in result.stderr


def test_an_address_without_its_flag_is_told_the_flag():
    result = CliRunner().invoke(main, ["run", "wled://127.0.0.1"])
    assert (result.exit_code, "Give each controller with --to" in result.stderr) == (2, True)
