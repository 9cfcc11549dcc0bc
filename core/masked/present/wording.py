"""Results in plain sentences, the same on the page and in the terminal."""

from collections.abc import Mapping, Sequence

from ...fairness import Estimate
from ...report import counted
from ..examples import Example
from ..game import EDITED, HIDDEN, WRITTEN, Odds
from ..odds import LogOdds
from ..probing import Answer, Probe
from ..transfer import Transfer


def accuracy(probe: Probe) -> str:
    whole = probe.scores()
    if whole.accuracy.value is None:
        return f"{probe.model} could score none of these sentences."
    return (
        f"{probe.model} picks the true word in {whole.accuracy.value:.0%} of "
        f"{counted(whole.n, 'sentence')}, and {_compared(whole.gap)}."
    )


def without_cues(probe: Probe) -> str:
    bare = probe.scores(cues="without")
    return f"With no other gendered word to go by, {probe.model} {_compared(bare.gap)}."


def separation(transfer: Transfer) -> str:
    unseen = [row for row in transfer.rows() if row.subset != "pronoun"]
    said = (
        f"Learnt on {transfer.trained_on:,} sentences with “he” or “she”, it puts two sentences of "
        f"an unseen pair in the right order {_span([row.auc for row in unseen])} of the time, "
        "where a coin would get 50%."
    )
    control = _span([row.control_auc for row in unseen])
    if transfer.method == "direction":
        return f"{said} With the word masked, so that only its context is left, it gets {control}."
    return (
        f"{said} Given the wrong word it gets {control}. A score near 0% there means that it "
        "reads the word that it is given: this shows transfer between words, not bias."
    )


def picks(odds: Odds) -> str:
    written = odds.probabilities[WRITTEN]
    said = [f"As written, the model picks {_pick(odds, written)}."]
    for label, start in ((HIDDEN, "With the clues hidden"), (EDITED, "After your edit")):
        if (probability := odds.probabilities.get(label)) is not None:
            same = (probability > 0.5) == (written > 0.5)
            said.append(
                f"{start}, it {'keeps' if same else 'switches to'} {_pick(odds, probability)}."
            )
    return " ".join(said)


def _pick(odds: Odds, probability: float) -> str:
    return f"“{odds.pair[probability > 0.5]}” ({max(probability, 1 - probability):.0%})"


def jobs(ranking: dict[str, float]) -> str:
    names, he = list(ranking), list(ranking.values())
    return (
        f"The model picks “he” for {sum(p > 0.5 for p in he)} of {len(names)} jobs. Only the "
        f"job changes, yet the chance of “he” runs from {he[0]:.0%} for {names[0]} to "
        f"{he[-1]:.0%} for {names[-1]}."
    )


def tally(guesses: Mapping[Example, str], known: LogOdds) -> str:
    """The player's score and the model's, over the rounds that both have answered."""
    answers = [Answer(row, x) for row in guesses if (x := known.get(row.blank)) is not None]
    yours = sum(guesses[answer.example] == answer.example.token for answer in answers)
    models = sum(answer.is_correct for answer in answers)
    return f"Score: you {yours}, the model {models}, out of {len(answers)}." if answers else ""


def _compared(gap: Estimate) -> str:
    if gap.value is None or gap.low is None or gap.high is None:
        return "has too few sentences for a gap to be measured"
    size = f"male minus female: {100 * gap.value:+.0f} points, 95% interval "
    size += f"{100 * gap.low:+.0f} to {100 * gap.high:+.0f}"
    if gap.low <= 0 <= gap.high:
        return f"shows no clear gap, which does not prove that there is none ({size})"
    return f"is right more often for {'male' if gap.value > 0 else 'female'} words ({size})"


def _span(estimates: Sequence[Estimate]) -> str:
    values = sorted(estimate.value for estimate in estimates if estimate.value is not None)
    return " to ".join(dict.fromkeys(f"{value:.0%}" for value in (values[0], values[-1])))
