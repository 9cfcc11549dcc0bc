"""How often the 95% interval of a pay gap holds the true gap, when pay is skewed.

    python -m benchmarks.audit_coverage

Pay is lognormal, and a tenth lower in the first group. Exits 1 if a coverage is under its floor.
"""

import sys

import numpy as np

from core import fairness

SKEWED = [(0.5, (100, 100), 0.94), (0.5, (39, 358), 0.93), (1.0, (100, 100), 0.94)]
SKEWED += [(1.0, (39, 358), 0.90), (1.0, (10, 358), 0.84)]
"""The standard deviation of log pay, the groups' sizes, and the least coverage."""


def coverage(sigma: float, sizes: tuple[int, int], draws: int) -> float:
    rng, groups, covered = np.random.default_rng(0), np.repeat([0, 1], sizes), 0
    truth = -0.1 * np.exp(sigma**2 / 2)
    for _ in range(draws):
        pay = rng.lognormal(0, sigma, len(groups)) * np.where(groups, 1, 0.9)
        first, second = fairness.group_means(scores=pay, groups=groups)
        gap = fairness.difference(first, second)
        covered += gap.low is not None and gap.high is not None and gap.low <= truth <= gap.high
    return covered / draws


def main() -> int:
    missed = False
    for sigma, sizes, least in SKEWED:
        share = coverage(sigma, sizes, 20_000)
        print(f"SD of log pay {sigma}, groups of {sizes[0]} and {sizes[1]}: {share:.1%}")
        missed |= share < least
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
