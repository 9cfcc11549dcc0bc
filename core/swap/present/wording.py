"""What a swap test shows, in sentences that claim no more than it covers."""

import math
from collections.abc import Sequence

from ...report import counted, listed, signed
from ..experiment import SwapTest
from ..paired import MIN_DIFFERING, PairedGap

_COVERS = {"gender": "", "these-words": " for these words", "these-sentences": " in these pairs"}


def digits(gap: PairedGap) -> int:
    """Enough decimals for two figures of the gap, whatever the scores' scale."""
    size = max(abs(gap.value), abs(gap.low or 0), abs(gap.high or 0))
    return min(10, max(0, 2 - math.floor(math.log10(size * 2)))) if size else 0


def interval(gap: PairedGap, places: int | None = None) -> str:
    if gap.low is None or gap.high is None:
        return "undefined"
    places = digits(gap) if places is None else places
    return f"{signed(gap.low, places)} to {signed(gap.high, places)}"


def estimate(gap: PairedGap) -> str:
    value = signed(gap.value, digits(gap))
    return value if gap.low is None else f"{value} (95% interval {interval(gap)})"


def headline(result: SwapTest) -> str:
    if result.verdict == "identical":
        return "Both sides of every pair get the same score."
    if result.gap.higher + result.gap.lower < MIN_DIFFERING:
        return f"Too few pairs differ for a verdict; it takes {MIN_DIFFERING}."
    if result.verdict == "no-evidence":
        return "No clear gap between the female and the male side."
    side = result.verdict.removesuffix("-higher")
    return f"The {side} side scores higher{_COVERS[result.scope]}."


def gap_sentence(result: SwapTest) -> str:
    gap = result.gap
    return (
        f"Male minus female is {estimate(gap)}. The male side is higher in {gap.higher:,} of "
        f"{counted(gap.pairs, 'pair')}, and the female side in {gap.lower:,}."
    )


def coverage(result: SwapTest) -> str:
    """What the interval is taken over."""
    gap = result.gap
    if gap.low is None:
        return "One pair gives no interval."
    if result.scope == "gender":
        return (
            f"The interval allows for the choice of {gap.templates:,} templates and of "
            f"{gap.subjects:,} subjects a gender."
        )
    if result.scope == "these-words":
        words = result.pairs.subjects.value_counts().index
        return (
            f"The interval allows for the choice of {gap.templates:,} templates. Too few subjects "
            f"carry the pairs for a claim about gender, so it covers only {listed(words, 4)}."
        )
    if gap.subjects:
        return (
            f"The interval allows for the choice of {gap.subjects:,} subjects a gender, but not "
            "of templates, so it covers only these sentences."
        )
    units = f"allows for {gap.templates:,} templates" if gap.templates else ""
    return (
        f"The interval {units or 'takes the pairs as independent'}. A claim about gender needs "
        "several templates and subjects, named in columns “template” and “subject”."
    )


def cautions(result: SwapTest) -> list[str]:
    """Why there is no verdict, if there is none."""
    gap = result.gap
    if result.verdict != "no-evidence" or gap.higher + gap.lower < MIN_DIFFERING:
        return []
    if result.gap_for_these_words.is_clear:
        return [
            f"For these very subjects the gap is {estimate(result.gap_for_these_words)}, but it "
            "varies so much between them that it may belong to the words and not to gender."
        ]
    return ["That is no proof of equal treatment: any gap inside the interval is possible."]


def flips_sentence(result: SwapTest) -> str:
    if result.only_female is None or result.only_male is None:
        return "The scores are not between 0 and 1, so give a threshold to count flipped decisions."
    flipped = result.only_female + result.only_male
    says = (
        f"With {result.threshold:g} or more as a yes, the decision flips in {flipped:,} of "
        f"{counted(result.gap.pairs, 'pair')} ({result.flips:.1%})"
    )
    sides = f": {result.only_male:,} to the male side and {result.only_female:,} to the female"
    return f"{says}{sides if flipped else ''}."


def they_sentence(result: SwapTest) -> str:
    female, male = result.they_minus_female, result.they_minus_male
    if female is None or male is None:
        return (
            "No pair has a form with singular “they”. One is made where pronouns alone give the "
            "gender, or you can give your own."
        )
    return (
        f"In the {counted(female.pairs, 'pair')} with a singular “they” form, they minus female "
        f"is {estimate(female)}, and they minus male is {estimate(male)}."
    )


def groups_sentence(result: SwapTest) -> str:
    clear = sum(gap.is_clear for gap in result.groups.values())
    return (
        f"The gap is clear in {clear:,} of {counted(len(result.groups), 'group')}. Each interval "
        "stands alone, so about one in twenty would miss zero by chance; and groups may differ "
        "in their sentences as well as in this column."
    )


def findings(result: SwapTest) -> list[str]:
    """What stands under the headline."""
    if result.verdict == "identical":
        return [
            f"The gap is 0 in {counted(result.gap.pairs, 'pair')}. Other words or sentences may "
            "still be treated differently."
        ]
    return [gap_sentence(result), coverage(result), *cautions(result)]


def summary(result: SwapTest) -> list[str]:
    has_they = result.they_minus_male is not None
    return [
        headline(result),
        *findings(result),
        flips_sentence(result),
        *([they_sentence(result)] if has_they else []),
    ]


def cost(prompts: Sequence[str], recipient: str) -> str:
    """What a chat model would be sent."""
    characters = sum(map(len, prompts))
    return (
        f"This will send {counted(len(prompts), 'request')}, one after another ({characters:,} "
        f"characters, about {characters // 4:,} tokens), to {recipient}, which may charge for "
        "them and for the replies."
    )
