"""Runs seeded soups, and prints lifelib's census of what each leaves as a line of JSON.

    python tests/host_tools/census/ask_lifelib.py 500 > tests/data/soups.jsonl

No test runs this, and it uses none of Lifeboard's code. It needs python-lifelib and g++, because
the classifier with which apgsearch separates objects is among lifelib's C++ headers.
"""

import json
import random
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import lifelib

SIDE = 16
STRIDE = 120  # generations, and a multiple of every common period
LONG_AFTER = 1000 * STRIDE

# Reads a pattern on each line, and prints its objects as they are a stride later.
CLASSIFIER = """
#include "classifier.h"
int main() {
    apg::lifetree<uint32_t, 1> tree(500);
    apg::base_classifier<1> classifier(&tree, "b3s23");
    for (std::string rle; std::getline(std::cin, rle); std::cout << std::endl)
        for (auto kind : classifier.census(apg::pattern(&tree, rle, "b3s23"), STRIDE))
            std::cout << kind.first << " " << kind.second << " ";
}
"""


def soup(seed):
    chance = random.Random(seed)
    return "$".join("".join(chance.choice("bo") for _ in range(SIDE)) for _ in range(SIDE)) + "!"


def body(pattern):
    """A pattern's RLE, on one line and with no header."""
    lines = pattern.rle_string().splitlines() if pattern.nonempty() else ["!"]
    return "".join(line for line in lines if not line.startswith(("#", "x")))


def settling_time(start):
    """A generation from which the population, at every stride, is the final one."""
    final, generation, steady = start[LONG_AFTER].population, 0, 0
    while steady < 10:
        steady = steady + 1 if start.population == final else 0
        start, generation = start[STRIDE], generation + STRIDE
    return generation - steady * STRIDE


def censuses(patterns):
    with TemporaryDirectory() as folder:
        source, program = Path(folder, "classify.cpp"), Path(folder, "classify")
        source.write_text(CLASSIFIER)
        options = ["-std=c++11", "-march=native", "-O1", f"-DSTRIDE={STRIDE}", "-pthread"]
        headers = Path(lifelib.__file__).parent
        subprocess.run(["g++", *options, "-I", headers, source, "-o", program], check=True)
        lines = "".join(body(pattern) + "\n" for pattern in patterns)
        printed = subprocess.check_output([program], input=lines, text=True)
    rows = [line.split() for line in printed.splitlines()]
    return [dict(zip(row[::2], map(int, row[1::2]), strict=True)) for row in rows]


def main(count):
    with redirect_stdout(sys.stderr):
        tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    starts = [tree.pattern(soup(seed)) for seed in range(count)]
    times = [settling_time(start) + STRIDE for start in starts]
    early = [start[time] for start, time in zip(starts, times, strict=True)]
    found = censuses(early + [start[LONG_AFTER] for start in starts])
    for seed, start in enumerate(starts):
        assert found[seed] == found[count + seed], f"soup {seed} had not settled"
        generation = times[seed] + STRIDE
        case = {"seed": seed, "soup": body(start), "generation": generation}
        case |= {"ash": body(start[generation]), "objects": found[seed]}
        print(json.dumps(case, separators=(",", ":")))


if __name__ == "__main__":
    main(int(sys.argv[1]))
