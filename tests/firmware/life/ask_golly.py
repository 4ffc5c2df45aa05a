"""Write tests/data/hensel.json from what `bgolly` does. Run it by hand, with Golly installed."""

import json
import random
import re
import subprocess
import tempfile
from pathlib import Path

DATA = Path(__file__).parents[2] / "data"
PITCH = 5  # between the neighbourhoods that are tried side by side


def golly(rule, body, generations):
    """The rule as Golly spells it, and the RLE afterwards. None if Golly refuses the rule."""
    algorithm = "Generations" if rule.count("/") == 2 else "QuickLife"
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "in.rle"), Path(folder, "out.rle")
        before.write_text(f"x = 1, y = 1, rule = {rule}\n{body}!\n")
        command = ["bgolly", "-a", algorithm, "-m", str(generations), "-o", after, before]
        subprocess.run(command, capture_output=True, check=False)
        if not after.exists():
            return None
        spelling, _, cells = after.read_text().partition("rule = ")[2].partition("\n")
    return spelling, cells.replace("\n", "")


def shapes_of(group):
    """The rings of neighbours in which a cell survives under `group`, of all 256 in a row."""
    rings = [f"{n:08b}".replace("0", ".").replace("1", "o") for n in range(256)]
    squares = [ring[:4] + "o" + ring[4:] for ring in rings]
    rows = [
        "".join(square[at : at + 3].ljust(PITCH, ".") for square in squares) for at in (0, 3, 6)
    ]
    # A lone cell, up and to the left, survives by S0 and fixes the corner of the result.
    body = "o3$" + "$".join("3b" + row.replace(".", "b") for row in rows)
    answer = golly(f"B/S0{group}", body, 1)
    if not answer:
        return None
    runs = re.findall(r"(\d*)([bo$])", answer[1])
    middle = "".join(tag * int(count or 1) for count, tag in runs).split("$")[4][4::PITCH]
    return [ring for ring, mark in zip(rings, middle, strict=False) if mark == "o" and "o" in ring]


def any_half(chance, letters):
    half = ""
    for count in chance.sample("12345678", chance.randint(0, 6)):
        some = chance.sample(letters[count], chance.randint(0, len(letters[count])))
        half += count + (chance.choice(["", "-"]) + "".join(some) if some else "")
    return half


def main():
    groups = [f"{count}{letter}" for count in range(1, 8) for letter in "aceijknqrtwyz"]
    shapes = {group: found for group in groups if (found := shapes_of(group))}
    letters = {count: [group[1] for group in shapes if group[0] == count] for count in "12345678"}
    chance, names = random.Random(1), {}
    for turn in range(120):
        born, survives = any_half(chance, letters), any_half(chance, letters)
        rule = f"B{born}/S{survives}" if turn % 6 else f"{survives}/{born}/{chance.randint(3, 9)}"
        names[rule] = golly(rule, "o", 0)[0]
    text = json.dumps(
        {"shapes": {k: " ".join(v) for k, v in shapes.items()}, "names": names}, indent=0
    )
    (DATA / "hensel.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
