import random


def test_runs_of_any_state_read_back_and_copy(call):
    for seed in range(40):
        chance = random.Random(seed)
        width, height = chance.randint(3, 70), chance.randint(1, 4)
        grid, runs = [[0] * width for _ in range(height)], []
        for most in (1, 2, 4, 9, 255)[: 1 + seed % 5] * 3:
            x, y = chance.randint(-9, width + 9), chance.randint(-1, height)
            count, state = chance.randint(0, width), chance.randint(0, most)
            runs.append((x, y, count, state))
            for at in range(x, x + count):
                if 0 <= at < width and 0 <= y < height:
                    grid[y][at] = state
        population = sum(state > 0 for row in grid for state in row)
        assert call("paint", width, height, runs) == [grid, population, grid, True, True], seed


def test_one_cell_makes_a_difference(call):
    for state, other in [(0, 1), (1, 2), (0, 2), (2, 4), (0, 129), (127, 255)]:
        assert call("differences", 19, 2, state, other) == [False] * 38, (state, other)


def test_one_cell_in_any_state_is_not_emptiness_but_a_ghost_is(call):
    for state in (1, 2, 5):
        assert call("emptiness", 19, 3, state) == [True] + [False] * 57, state
