"""The exhibit guide's crontab keeps the hours that the guide says it does."""

from itertools import product

from manual.pages import blocks, prose

PAGE = "docs/exhibit.md"
MONDAY = 1


def matches(field, value):
    """Whether a field takes in this value, as in crontab(5)."""
    if field.startswith("*"):
        return value % int(field.removeprefix("*").removeprefix("/") or 1) == 0
    ranges = (part.split("-") for part in field.split(","))
    return any(int(ends[0]) <= value <= int(ends[-1]) for ends in ranges)


def test_every_ten_minutes_one_command_runs_and_it_is_the_right_one():
    assert "from 10:00 to 18:00, except on Mondays" in " ".join(prose(PAGE).split())
    (table,) = (block.text for block in blocks(PAGE) if block.kind == "crontab")
    lines = [line.split() for line in table.splitlines() if not line.startswith("#")]
    # cron's PATH does not have the program.
    assert all(line[2:4] == ["*", "*"] and line[5].startswith("/") for line in lines)
    for weekday, hour, minute in product(range(7), range(24), range(0, 60, 10)):
        due = [
            command
            for minutes, hours, _, _, weekdays, _, command in lines
            if matches(minutes, minute) and matches(hours, hour) and matches(weekdays, weekday)
        ]
        assert due == ["wake" if weekday != MONDAY and 10 <= hour < 18 else "sleep"]
