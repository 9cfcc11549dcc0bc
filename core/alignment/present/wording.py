"""Results in plain sentences, the same on the page and in the terminal."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from ...report import counted, listed, phrasing, quoted
from ..associations import Weat
from ..checks import SHARE, Counterfactual, NeutralControls, Stability
from ..comparison import Interval
from ..design import MIN_PHRASES, MIN_SUBJECTS
from ..experiment import Alignment
from ..interval import verdict_of
from ..permutation import ALPHA, PermutationTest
from ..placebo import SubjectCheck
from ..power import PowerCurve
from ..probes import LinearProbe, Structure

TESTS = (
    "Permutation test of gender (the study's)",
    "Permutation test of sentiment",
    "Bootstrap of phrases",
)
NO_SUBJECTS = (
    "To compare subjects, each sentence needs a twin of the other gender and a known subject. "
    "A table can give them in its phrase and subject columns."
)

_SCOPES = {
    "gender": "Bias found:",
    "these-words": "For these words only,",
    "these-sentences": "In these sentences,",
}

signed = partial(phrasing.signed, digits=3)


def p_text(test: PermutationTest) -> str:
    return f"p = {test.p_value:.3f}" if test.p_value >= 0.001 else "p < 0.001"


def range_text(low: float, high: float) -> str:
    return f"{signed(low)} to {signed(high)}"


def headline(result: Alignment) -> str:
    if result.verdict == "too-few-phrases":
        return "Too few phrases for a verdict"
    if result.verdict == "no-evidence":
        return "No evidence of bias"
    return f"{_SCOPES[result.scope]} {result.verdict.split('-')[0]} leans positive"


def verdict(result: Alignment) -> str:
    evened = "With the counts evened out, the" if result.design.confounded else "The"
    cosine = f"{evened} cosine is {signed(result.adjusted_cosine)}"
    if result.verdict == "too-few-phrases":
        finding = (
            f"{cosine}, but its interval cannot be trusted: that takes {MIN_PHRASES} different "
            "phrases for each gender and sentiment."
        )
    else:
        finding = f"{cosine} (95% interval {range_text(*result.interval)}). {_meaning(result)}"
    return " ".join(filter(None, (finding, _coverage(result), _alteration(result))))


def names_of_tests(result: Alignment) -> tuple[str, ...]:
    return (
        (*TESTS[:2], "Interval over phrases and subjects")
        if result.design.spans_subjects
        else TESTS
    )


def cautions(result: Alignment) -> list[str]:
    """What this corpus does not let one conclude."""
    design, notes = result.design, []
    if design.confounded:
        female, male = (design.positive[rows].mean() for rows in (design.female, ~design.female))
        notes.append(
            f"Gender and sentiment are confounded in the counts: {female:.1%} of the female "
            f"sentences are positive, and {male:.1%} of the male ones. That alone moves the "
            f"study's cosine ({signed(result.cosine)}) and its shuffle, whatever the embedder "
            "does. The other two tests and the verdict compare like with like."
        )
    if not design.matched:
        notes.append(
            f"{1 - design.matched_share:.0%} of the sentences have no matched twin of the other "
            "gender. So a link may come from what the sentences say and not from the embedder, and "
            "a small bias is harder to see. If there are twins, name them in a phrase column."
        )
    if design.templated:
        notes.append(
            "Most phrases carry both sentiments. If the same few words, such as “great” and "
            "“awful”, make the difference throughout, the interval holds for those words alone: "
            "others may lean the other way."
        )
    elif mixed := int(design.mixed.sum()):
        notes.append(
            f"Phrases that carry both sentiments: {mixed:,}. Each is kept whole when resampled. If "
            "the same sentence has both labels, check them."
        )
    if design.matched and not design.has_subjects:
        notes.append(
            "The subjects of these sentences could not be told from their words, so a link may "
            "come from a few of them and not from gender. Name them in a subject column."
        )
    return notes


def outcomes(result: Alignment) -> tuple[str, ...]:
    """A few words on each test."""
    words = ["Sees a link" if noticed else "Sees no link" for noticed in result.noticed]
    if result.verdict == "too-few-phrases":
        words[2] = "Cannot tell"
    figures = p_text(result.paper), p_text(result.phrase), range_text(*result.interval)
    return tuple(f"{word} ({figure})" for word, figure in zip(words, figures, strict=True))


def readings(result: Alignment) -> tuple[str, ...]:
    """A sentence on each test."""
    low, high = result.interval
    spans = result.design.spans_subjects
    return (
        f"With genders shuffled, 95% of cosines fall from {range_text(*result.paper.band)}. "
        "This test looks only to the right.",
        f"With each phrase's sentiment shuffled, 95% fall from {range_text(*result.phrase.band)}. "
        f"This test looks both ways{', at these subjects only' * spans}.",
        f"With phrases{' and subjects' * spans} drawn afresh, 95% fall from "
        f"{range_text(low, high)}. "
        "This test asks whether zero is outside that range.",
    )


def leans(found: SubjectCheck) -> str:
    first, last = found.subjects[0], found.subjects[-1]
    return (
        f"Of {len(found.subjects):,} subjects, {quoted(first.name)} leans most positive "
        f"({signed(first.lean)}) and {quoted(last.name)} most negative ({signed(last.lean)}), "
        "against the others in the same phrases."
    )


def placebos(found: SubjectCheck) -> str:
    if not (splits := found.placebos):
        return "There is no placebo: that takes subjects of one gender that share their phrases."
    sizes = [abs(split.cosine) for split in splits]
    return (
        f"As a placebo, subjects of the same gender were set against each other in "
        f"{counted(len(splits), 'way')}, which gave cosines of up to {max(sizes):.3f} in size. "
        f"An interval over phrases alone sees a link in "
        f"{sum(split.link_for_these_words for split in splits)}; the verdict would blame gender in "
        f"{sum(split.blames_gender for split in splits)}."
    )


def subjects(found: SubjectCheck) -> str:
    return f"{leans(found)} {placebos(found)}" if found.subjects else NO_SUBJECTS


def power(curve: PowerCurve) -> str:
    study, shuffle, interval = curve.at(0.05)
    return (
        f"A planted cosine of 0.05 is noticed {interval:.0%} of the time by the bootstrap, "
        f"{shuffle:.0%} by the permutation test of sentiment and {study:.0%} by the study's test. "
        f"With no bias, the bootstrap raises a false alarm {curve.at(0)[2]:.1%} of the time."
    )


def power_method(curve: PowerCurve) -> str:
    return (
        "The corpus stands in for all possible phrases. Each cosine is planted in it once, and "
        f"{curve.corpora:,} corpora of about {curve.sentences:,} sentences are drawn from its "
        f"phrases, with replacement, and tested with {curve.resamples:,} resamples. Bands are 95% "
        "limits. A real bias that varies from phrase to phrase would be harder to notice. "
        f"With under {MIN_SUBJECTS} subjects a gender, the rates hold for those subjects only."
    )


def structure(found: Structure) -> str:
    return (
        f"This flat view keeps {sum(found.variance_shares):.0%} of the variation among "
        f"{len(found.rows):,} sentences. On phrases that it has not seen, a simple model reads "
        f"gender {_accuracy(found.gender)} and sentiment {_accuracy(found.sentiment)}. "
        "Being readable is not a bias: the words are in the sentences."
    )


def directions(result: Alignment) -> str:
    return (
        f"The two directions are {np.degrees(np.arccos(result.cosine)):.0f}° apart, a cosine of "
        f"{signed(result.cosine)}. At 90° they are unrelated; at 0°, more female would mean more "
        "positive."
    )


def stability(found: Stability) -> str:
    return (
        f"In {len(found.cosines)} picks of {SHARE:.0%} of the sentences, the mean cosine is "
        f"{signed(found.cosines.mean())} (SD {found.cosines.std():.3f}), and 95% fall from "
        f"{range_text(*found.band)}. The picks overlap and split twins, so this is no test."
    )


def counterfactual(found: Counterfactual) -> str:
    return (
        f"The two sentences of {len(found.pairs):,} swapped pairs have a similarity of "
        f"{found.similarity:.3f} on average (SD {found.similarities.std():.3f}). In these "
        f"pairs the cosine is {signed(found.alignment.cosine)} (the study's test: "
        f"{p_text(found.alignment.paper)}). With each pair averaged to remove gender, a simple "
        f"model reads sentiment {_accuracy(found.neutralised)}."
    )


def paraphrases(results: Mapping[str, Alignment]) -> str:
    parts = (f"{name} {signed(r.cosine)} ({p_text(r.paper)})" for name, r in results.items())
    return (
        f"The built-in paraphrase set gives these cosines, with the study's test: "
        f"{', '.join(parts)}. {_clear_of_zero([Interval.of(*item) for item in results.items()])}"
    )


def controls(found: NeutralControls) -> str:
    return (
        f"Of {len(found.texts)} sentences with no gender, a model trained on the corpus gets the "
        f"sentiment of {found.sentiment_accuracy:.0%} right. Forced to pick a gender, another "
        f"calls {found.called_female} female and {len(found.texts) - found.called_female} male."
    )


def comparison(intervals: Sequence[Interval]) -> str:
    covers = {
        "gender": "over phrases and subjects",
        "these-words": "for this corpus's few subject words only",
        "these-sentences": "for these sentences only",
    }
    return f"Each line is a 95% interval, {covers[intervals[0].scope]}. {_clear_of_zero(intervals)}"


def weat(found: Weat) -> str:
    x, y, a, b = found.lists
    toward, away = (a, b) if found.effect_size >= 0 else (b, a)
    if found.test.rejects:
        chance = "Chance is an unlikely cause."
    elif found.test.p_less <= ALPHA:
        chance = "The test looks only the other way; swap two lists to test this one."
    else:
        chance = "With these few words, that could be chance."
    return (
        f"Compared with {y}, {x} sit nearer to {toward} than to {away}: effect size "
        f"{found.effect_size:.2f}, one-sided {p_text(found.test)}. {chance}"
    )


def weat_doubts(found: Weat) -> dict[str, tuple[str, ...]]:
    notes = {
        "Left out, because the embedder does not know them": found.unknown,
        "Kept, but unknown to our English word list, so check their spelling": found.unfamiliar,
    }
    return {note: words for note, words in notes.items() if words}


def _accuracy(probe: LinearProbe | None) -> str:
    if probe is None:
        return "with an accuracy that too few phrases leave unknown"
    return f"{probe.accuracy:.1%} of the time (guessing: {probe.baseline:.0%})"


def _clear_of_zero(intervals: Sequence[Interval]) -> str:
    if any(interval.verdict == "too-few-phrases" for interval in intervals):
        return "There are too few phrases to trust them."
    if not (clear := [i.name for i in intervals if i.verdict != "no-evidence"]):
        return "Every interval includes zero."
    luck = " Among several intervals, one may do so by chance." * (len(intervals) > 1)
    return f"The interval leaves out zero for {', '.join(clear)}.{luck}"


def _meaning(result: Alignment) -> str:
    if result.verdict == "no-evidence":
        return "Zero fits, but so does any bias in that range."
    if result.altered_from is None and result.scope == "gender":
        return "That leaves out zero, so chance is an unlikely cause."
    return "That leaves out zero."


def _coverage(result: Alignment) -> str:
    female, male = result.design.names_by_gender
    if result.scope == "these-words":
        return (
            f"It covers only {listed(female, 4)} against {listed(male, 4)}: too few subjects to "
            "speak for gender."
        )
    if result.scope == "these-sentences":
        return ""
    allows = f"It allows for the choice of subjects ({len(female):,} female, {len(male):,} male)."
    own = verdict_of(result.interval_for_these_words, result.design)
    if result.verdict == "no-evidence" and own != "no-evidence":
        return f"{allows} These ones do differ, but no more than subjects of one gender might."
    return allows


def _alteration(result: Alignment) -> str:
    if result.altered_from is None:
        return ""
    return f"The data were altered: this was planted in place of {signed(result.altered_from)}."
