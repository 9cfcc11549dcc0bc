"""Time and memory of a recorded audit of a million rows, as whole processes (Linux and macOS).

    python -m benchmarks.recorded_speed

Exits 1 unless each audit, with two controls, takes at most twice as long as a process that only
reads the file, in under 1,500 MB. The file has no columns but those that the audits use.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.books import measure
from benchmarks.table_reading import apart

ROWS = 1_000_000
AUDITS = {
    "A rate, by two categories": "--label promoted --positive yes --control department,grade",
    "A mean, by two categories": "--label pay --control department,grade",
    "A mean, by a category and a number": "--label pay --control department,years",
}


def write_staff(path: Path) -> None:
    import numpy as np
    import pandas as pd

    rng = np.random.default_rng(0)
    staff = {
        "sex": rng.choice(["female", "male", "nonbinary"], ROWS, p=[0.48, 0.5, 0.02]),
        "department": rng.choice([f"Unit {n}" for n in range(40)], ROWS),
        "grade": rng.integers(1, 9, ROWS),
        "years": rng.gamma(3, 3, ROWS).round(2),
        "pay": rng.lognormal(10.7, 0.5, ROWS).round(2),
        "promoted": rng.choice(["yes", "no"], ROWS, p=[0.2, 0.8]),
    }
    pd.DataFrame(staff).to_csv(path, index=False)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        apart(write_staff, path := Path(scratch, "staff.csv"))
        reading = f"from core.tables import read_table_file; read_table_file({str(path)!r})"
        commands = {"Reading": ["timeit", "-n", "1", "-r", "1", reading]}
        for name, words in AUDITS.items():
            commands[name] = [
                "core",
                "audit",
                str(path),
                "--recorded",
                "--group",
                "sex",
                *words.split(),
            ]
        rounds = [[measure(*command) for command in commands.values()] for _ in range(3)]

    missed = False
    for at, name in enumerate(commands):
        seconds, memory = median(own[at][0] for own in rounds), max(own[at][1] for own in rounds)
        ratio = median(own[at][0] / own[0][0] for own in rounds)
        print(f"{name:36} {seconds:5.1f} s {memory:5.0f} MB  {ratio:.2f} times")
        missed |= ratio > 2 or memory >= 1500
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
