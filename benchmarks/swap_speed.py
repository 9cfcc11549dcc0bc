"""Time and memory of the swap test's statistics (Linux and macOS).

    python -m benchmarks.swap_speed

Exits 1 unless 100,000 pairs take under 500 MB, and at most 12 times as long as 10,000. The time
is the CPU's, from a table in memory to the result; the memory is the peak of the whole command.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.books import measure
from core.swap import read_scores, swap_test
from core.tables import read_table_file


def scores(pairs: int) -> pd.DataFrame:
    """Fifty subjects a gender in each template, and forty occupations."""
    pair, is_male = np.divmod(np.arange(2 * pairs), 2)
    columns = {
        "pair": pair,
        "gender": np.where(is_male, "male", "female"),
        "score": np.random.default_rng(0).random(2 * pairs).round(6),
        "template": pair // 50,
        "subject": pair % 50 + 50 * is_male,
        "occupation": pair // 50 % 40,
    }
    return pd.DataFrame(columns)


def seconds(path: Path) -> float:
    table, times = read_table_file(path), []
    for _ in range(3):
        started = time.process_time()
        swap_test(read_scores(table), by="occupation")
        times.append(time.process_time() - started)
    return min(times)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small.csv"), Path(scratch, "large.csv")
        scores(10_000).to_csv(small, index=False)
        scores(100_000).to_csv(large, index=False)
        memory = measure("core", "swap", "--scores", large, "--by", "occupation")[1]
        short, long = seconds(small), seconds(large)
    print(f" 10,000 pairs {short:5.2f} s")
    print(f"100,000 pairs {long:5.2f} s  {long / short:.1f} times  {memory:.0f} MB")
    return int(not (long <= 12 * short and memory < 500))


if __name__ == "__main__":
    sys.exit(main())
