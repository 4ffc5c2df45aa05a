"""Coverage-guided fuzzing: `run.py [SECONDS [TARGET...]]`, for that long on each target.

An input that fails is kept in build/fuzz.
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

import atheris

FINDINGS = Path(__file__).parents[2] / "build" / "fuzz"
LINK_SHARE = 8  # times as long, since each of its inputs starts a board
ON_BOARD = ("link", "pattern")
PATTERN_FILES = ("rle", "plaintext", "lif", "macrocell", "mcell", "apgcode", "json", "gzip")
ON_HOST = (*PATTERN_FILES, "rules", "hensel", "wled", "game")


def fuzz(name, seconds, corpus):
    with atheris.instrument_imports(include=["lifeboard", "lifeboard_tools"]):
        # The board's targets replace built-in modules, so they stay out of the others' way.
        module = import_module("board_targets" if name in ON_BOARD else "host_targets")
    target, seeds = module.TARGETS[name]
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed)
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={FINDINGS}/{name}-"]
    atheris.Setup([name, corpus, "-seed=1", "-max_len=600", "-timeout=20", *options], target)
    atheris.Fuzz()


def passes(name, seconds):
    """libFuzzer ends its process, so each target gets its own."""
    if name == "link":
        seconds = str(LINK_SHARE * int(seconds))
    with tempfile.TemporaryDirectory() as corpus:
        command = [sys.executable, __file__, "--child", name, seconds, corpus]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    failure = f"FAILED\n{done.stdout}\n{done.stderr[-3000:]}"
    print(f"{name}: {failure if done.returncode else done.stderr.splitlines()[-1]}", flush=True)
    return not done.returncode


def main(seconds="1", *names):
    FINDINGS.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        return all(list(pool.map(partial(passes, seconds=seconds), names or ON_BOARD + ON_HOST)))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        fuzz(*sys.argv[2:])
    sys.exit(not main(*sys.argv[1:]))
