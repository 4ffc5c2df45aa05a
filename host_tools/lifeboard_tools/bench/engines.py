"""`make bench-sim`: how fast the PC engines run. Each must keep ahead of real time."""

import sys
import time

from lifeboard_tools.sim import Simulator

_BUDGETS_S = {"micropython": 2, "cpython": 10}


def main() -> None:
    missed = False
    for engine, budget_s in _BUDGETS_S.items():
        Simulator(engine=engine).close()  # the first may have to install MicroPython
        started = time.perf_counter()
        with Simulator(engine=engine) as sim:
            sim.advance(10_000)
        spent_s = time.perf_counter() - started
        missed |= spent_s > budget_s
        print(f"{engine}: 10 s of pingpong12 took {spent_s:.2f} s (budget {budget_s} s)")
    sys.exit(missed)


if __name__ == "__main__":
    main()
