"""A swap test as text, JSON or CSV."""

from ...report import (
    Record,
    Section,
    json_text,
    library_versions,
    records_csv,
    sections_text,
    signed,
)
from ..experiment import SwapTest
from ..paired import PairedGap
from ..pairs import SwapPairs
from . import tables, wording

_LARGEST = 10
_WIDTH = 200


def to_text(result: SwapTest) -> str:
    about = f"Swap test of {result.settings['model']}"
    sections = [Section(f"{about}: {result.pairs.name}", wording.summary(result))]
    if result.groups:
        places = wording.digits(max(result.groups.values(), key=lambda gap: abs(gap.value)))
        rows = [
            {
                "group": name[:60],
                "pairs": f"{gap.pairs:,}",
                "gap": signed(gap.value, places),
                "95% interval": wording.interval(gap, places),
            }
            for name, gap in result.groups.items()
        ]
        sections.append(Section(f"By {result.by}", [wording.groups_sentence(result)], rows))
    if largest := tables.largest_records(result, _LARGEST // 2):
        sections.append(Section("The pairs that differ most", list(map(_pair_line, largest))))
    return sections_text(sections)


def _pair_line(row: Record) -> str:
    def side(form: str) -> str:
        text = row.get(form) or ""
        shown = f" “{text[:_WIDTH]}{'…' * (len(text) > _WIDTH)}”" if text else ""
        return f"{form} {row[f'{form}_score']:.4g}{shown}"

    return f"Pair {row['pair']}: {side('female')}; {side('male')}"


def _gap(gap: PairedGap) -> Record:
    interval = None if gap.low is None else [gap.low, gap.high]
    return {"pairs": gap.pairs, "gap": gap.value, "interval": interval}


def to_json(result: SwapTest) -> str:
    gap, female, male = result.gap, result.they_minus_female, result.they_minus_male
    they = {"minus_female": _gap(female), "minus_male": _gap(male)} if female and male else None
    return json_text(
        {
            **result.settings,
            **_gap(gap),
            "flips": result.flips,
            "verdict": result.verdict,
            "scope": result.scope,
            "templates": gap.templates,
            "subjects": gap.subjects,
            "interval_for_these_words": _gap(result.gap_for_these_words)["interval"],
            "male_higher": gap.higher,
            "female_higher": gap.lower,
            "only_male": result.only_male,
            "only_female": result.only_female,
            "they": they,
            "groups": [{"name": name, **_gap(each)} for name, each in result.groups.items()],
            "largest": tables.largest_records(result, _LARGEST),
            "summary": wording.summary(result),
            "notes": result.pairs.notes,
            "libraries": library_versions("numpy", "scipy"),
        }
    )


def to_csv(result: SwapTest) -> str:
    """A row for each pair, which `read_scores` can read."""
    return records_csv(tables.pair_records(result.pairs), result.settings)


def pairs_csv(pairs: SwapPairs) -> str:
    return records_csv(tables.pair_records(pairs), {})
