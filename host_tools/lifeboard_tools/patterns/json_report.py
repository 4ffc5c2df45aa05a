"""A grid and its vital figures as one JSON object, for scripts."""

import json


def write(rows: list[str], rule: str, generation: int) -> str:
    return json.dumps(
        {
            "width": max(map(len, rows), default=0),
            "height": len(rows),
            "rule": rule,
            "generation": generation,
            "population": sum(row.count("o") for row in rows),
            "rows": rows,
        }
    )
