"""Wireworld on the simulated panel, against its rules applied to every cell."""


def seen(sim):
    """What each lit ball is, once it has faded. Wire has no blue in it, and a tail no red."""
    return {
        (x, y): "wire" if not blue else "tail" if not red else "head"
        for y, row in enumerate(sim.advance(200)[-1].pixels)
        for x, (red, green, blue) in enumerate(row)
        if red or green or blue
    }


def following(cells):
    def becomes(x, y):
        near = [cells.get((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        sparked = "head" if near.count("head") in (1, 2) else "wire"
        return {"head": "tail", "tail": "wire", "wire": sparked}[cells[x, y]]

    return {cell: becomes(*cell) for cell in cells}


def test_the_clock_sends_electrons_down_every_wire(lifeboard):
    sim = lifeboard("breadboard8", mode_file="wireworld.py")
    sim.press("run")
    sim.press("restart")
    cells, reached = seen(sim), set()
    for _ in range(4 * sim.width):
        sim.press("step", 40)
        cells = following(cells)
        assert seen(sim) == cells
        reached |= {cell for cell in cells if cells[cell] == "head"}
    assert reached == set(cells) and len(cells) > 2 * sim.width


def test_levers_draw_a_circuit_in_which_three_heads_are_too_many(lifeboard):
    sim = lifeboard(mode_file="wireworld.py")
    sim.press("run")
    sim.press("clear")
    heads, wires = [(0, 0), (0, 1), (0, 2)], [(1, 0), (1, 1), (11, 0), (0, 11)]
    for cell in wires + heads + heads:  # a second flip turns wire into a head
        sim.flip(*cell)
        sim.advance(60)
    assert seen(sim) == dict.fromkeys(wires, "wire") | dict.fromkeys(heads, "head")
    sim.press("step")
    assert [cell for cell, kind in seen(sim).items() if kind == "head"] == [(1, 0)]
