"""How often the swap test blames gender, in simulations where subjects have quirks of their own.

    python -m benchmarks.swap_placebos

Exits 1 unless, in every design, gender is blamed in at most 8% of placebos, and a clear planted
gap is found at least 90% of the time.
"""

import sys
from typing import NamedTuple

import numpy as np

from core.swap.paired import Codes, paired_gap

QUIRK = 0.05
"""The standard deviation of a subject's quirk, of a template's own gap, and of the noise."""
PLANTED = 3 * QUIRK


class Layout(NamedTuple):
    """The template and the two subjects of each pair."""

    templates: Codes
    female: Codes
    male: Codes


def layouts() -> dict[str, Layout]:
    rng = np.random.default_rng(0)
    usual, few = np.divmod(np.arange(36 * 20), 20), np.divmod(np.arange(10 * 8), 8)
    shares = 1 / np.arange(1, 41)
    uneven = rng.choice(40, 400, p=shares / shares.sum())
    return {
        "36 templates by 20 subjects": Layout(*usual, usual[1]),
        "10 templates by 8 subjects": Layout(*few, few[1]),
        "10 templates, each of 8 women against each of 8 men": Layout(
            *np.unravel_index(np.arange(640), (10, 8, 8))
        ),
        "400 texts, with 40 subjects of very unequal frequency": Layout(
            np.arange(400), uneven, uneven
        ),
    }


def blamed(layout: Layout, planted: float, runs: int) -> tuple[float, float]:
    """The share of runs with a claim about gender; and with a significant paired t-test."""
    rng = np.random.default_rng(1)
    ours = naive = 0
    for _ in range(runs):
        template, female, male = (rng.normal(0, QUIRK, each.max() + 1)[each] for each in layout)
        gaps = planted + template + male - female + rng.normal(0, QUIRK, len(male))
        gap = paired_gap(gaps, layout.templates, (layout.female, layout.male))
        ours += gap.is_clear and gap.subjects is not None
        naive += paired_gap(gaps).is_clear
    return ours / runs, naive / runs


def main() -> int:
    missed = False
    for name, layout in layouts().items():
        (false, naive), (found, _) = blamed(layout, 0, 2000), blamed(layout, PLANTED, 2000)
        print(f"{name}: placebos {false:.1%} (t-test {naive:.1%}), planted {found:.1%}")
        missed |= false > 0.08 or found < 0.9
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
