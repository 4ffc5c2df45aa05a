"""The host's parsers, each with its seeds. Any input gives a sound result or a clean error."""

import tomllib
from pathlib import Path

from lifeboard.life import rules
from lifeboard.system.mistakes import MistakeError
from lifeboard_tools import patterns, wled
from lifeboard_tools.errors import LifeboardError
from lifeboard_tools.games.calculator import Calculator
from lifeboard_tools.games.reading import read
from lifeboard_tools.games.writing import write
from lifeboard_tools.wled.files import Files

FILES = Path(__file__).parents[1] / "data" / "patterns"


def pattern_file(data):
    try:
        pattern = patterns.parse(data)
    except LifeboardError as error:
        assert str(error).endswith(".")
        return
    assert all(0 <= x < pattern.width and 0 <= y < pattern.height for x, y in pattern.cells)
    assert pattern.states.keys() <= pattern.cells
    if len(pattern.cells) < 1000:
        assert patterns.parse(patterns.write(pattern, "rle").encode()) == pattern


def rule(data):
    try:
        parsed = rules.parse(data.decode(errors="replace"))
    except MistakeError:
        return
    assert vars(rules.parse(parsed.name)) == vars(parsed)


def game(data):
    try:
        games = read(Calculator(max_steps=20_000), data.decode(errors="replace"))
        texts = [write(value) for value in games]
    except LifeboardError:
        return
    assert [write(*read(Calculator(), text)) for text in texts] == texts


def wled_files(data):
    """Form feeds part the files. What is imported has passed the validator, and reads back."""
    files = Files()
    try:
        for part in data.split(b"\f"):
            files.add("file", part)
        conversion = wled.convert(files)
    except LifeboardError as error:
        assert str(error).endswith(".") and not str(error).startswith("board description")
        return
    assert tomllib.loads(conversion.text) == conversion.description.values


WLED_CFG = b"""{"id":{"name":"a"},"hw":{"led":{"maxpwr":850,"matrix":{"mpc":2,"panels":[
{"w":3,"h":3,"s":1},{"x":3,"y":0,"w":3,"h":3,"b":1,"r":0,"v":1}]},"ins":[{"start":0,"len":9,
"pin":[2],"order":1,"skip":1,"type":22,"ledma":55},{"start":9,"len":9,"pin":[3],"rev":1,
"maxpwr":500}]},"com":[{"start":0,"len":2,"order":2}],
"btn":{"max":4,"ins":[{"type":2,"pin":[0]}]},"relay":{"pin":12}}}"""
WLED_EXTRAS = [b'{"width":3,"height":3,"map":[0,1,2,5,-1,3,6,7,8]}', b"[" + b"1,0,-1,1," * 9 + b"]"]


def samples(*globs):
    return [file.read_bytes() for glob in globs for file in sorted(FILES.glob(glob))]


TARGETS = {
    "rle": (pattern_file, samples("*.rle")),
    "plaintext": (pattern_file, [*samples("*.cells", "*.txt"), b"!Rule: /2/3\n012\n210"]),
    "lif": (pattern_file, samples("*.lif")),
    "macrocell": (pattern_file, [*samples("*.mc"), b"[M2]\n#R /2/3\n1 0 1 2 0\n2 1 0 0 1"]),
    "mcell": (pattern_file, samples("*.mcl")),
    "apgcode": (pattern_file, [*samples("*.apgcode"), b"xs4_1w1x1y0z2/b3s23"]),
    "json": (pattern_file, [b'{"rule": "/2/3", "rows": ["012"]}', b'{"rows": ["o.", ".o"]}']),
    "gzip": (pattern_file, samples("*.gz")),
    "rules": (rule, [b"B36/S23", b"345/2/4", b"g3b2s34H", b"B1/S/C3V", b"Day & Night"]),
    "hensel": (rule, [b"B3/S2-i34q", b"2ce4-qz/01e5y/4", b"b2o3s2mh", b"R5,C0,S3..5", b"JvN29"]),
    "wled": (wled_files, [WLED_CFG, *WLED_EXTRAS, *(WLED_CFG + b"\f" + x for x in WLED_EXTRAS)]),
    "game": (game, [b"{0|1} + {0,*|-1/2}", b"-(1^*3) vs +-2", "¾ − ↑∗".encode()]),
}
