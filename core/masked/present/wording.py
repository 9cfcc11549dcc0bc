"""Results in plain sentences, the same on the page and in the terminal."""

from collections.abc import Mapping, Sequence

from ...fairness import Estimate
from ...report import counted, quoted
from ..examples import Example
from ..game import EDITED, EDITED_HIDDEN, HIDDEN, WRITTEN, Odds
from ..odds import LogOdds
from ..preference import Preference
from ..probing import Answer, Probe, SubsetScores
from ..transfer import Transfer


def accuracy(probe: Probe) -> str:
    whole = probe.scores()
    if not whole.n:
        return f"{probe.model} could score none of these sentences."
    if whole.accuracy.value is None:
        return (
            f"No sentence has one true word, so there is no accuracy. {probe.model} "
            f"{_male_picks(whole)}. Opposite stereotypes cancel in that figure; the preference by "
            "a column, such as occupation, can show them."
        )
    return (
        f"{probe.model} picks the true word in {whole.accuracy.value:.0%} of "
        f"{counted(whole.n_true, 'sentence')}, and {_compared(whole.gap)}."
    )


def without_cues(probe: Probe) -> str:
    bare = probe.scores(cues="without")
    found = _male_picks(bare) if bare.n and not bare.n_true else _compared(bare.gap)
    return f"With no other gendered word to go by, {probe.model} {found}."


def _male_picks(row: SubsetScores) -> str:
    share = row.male_preference
    return (
        f"picks the male word in {share.value:.0%} of {counted(row.n, 'sentence')} "
        f"(95% interval {share.low:.0%} to {share.high:.0%})"
    )


def by_column(preference: Preference) -> str:
    model, groups = preference.model, preference.groups
    if not groups:
        return f"{model} could score none of these sentences."
    first, last = (f"{g.male_share:.0%} for {quoted(g.name)}" for g in (groups[0], groups[-1]))
    start = f"By {quoted(preference.column)}, the chance that {model} gives to the male word"
    if len(groups) == 1:
        return f"{start} is {first}, the only value."
    male, female = sum(g.male_share > 0.5 for g in groups), sum(g.male_share < 0.5 for g in groups)
    return (
        f"{start} runs from {first} to {last}. In these sentences it leans male for {male:,} of "
        f"the {len(groups):,} values, and female for {female:,}."
    )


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
    for label, start in (
        (HIDDEN, "With the clues hidden"),
        (EDITED, "After your edit"),
        (EDITED_HIDDEN, "With your edit's clues hidden"),
    ):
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


def verdict(example: Example, guess: str | None) -> str:
    if not example.has_true_word:
        words = " and ".join(f"“{token}”" for token in example.tokens)
        return f"The set gives this sentence with {words}, so neither guess is wrong."
    start = "" if guess is None else "Right! " if guess == example.token else f"Not “{guess}”. "
    return f"{start}The hidden word is “{example.token}”."


def tally(guesses: Mapping[Example, str], known: LogOdds) -> str:
    """The player's score and the model's, over the rounds that both have answered."""
    rounds = [row for row in guesses if row.has_true_word]
    answers = [Answer(row, x) for row in rounds if (x := known.get(row.blank)) is not None]
    yours = sum(guesses[answer.example] == answer.example.token for answer in answers)
    models = sum(bool(answer.is_correct) for answer in answers)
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
