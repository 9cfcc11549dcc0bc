"""What the study's table shows and hides, in words that follow from the numbers."""

from ..adult import HOURS
from ..study import Study, StudyRow

CAUTIONS = {
    "Closing a gap is a choice": (
        "Shifting hours treats the difference between women's and men's hours as unfair, the "
        "result of unpaid care or closed doors, say. The data cannot tell whether it is. The "
        "study's author warns that this judgement belongs to people who know the field and to "
        "those affected, and that a number can be tidied while its causes stay. No woman here "
        "earns a dollar more after the shift."
    ),
    "The data are old and narrow": (
        "These are working people from a United States survey of 1994. It records two sexes and "
        "five races, and most of its people are white men. The $50,000 line is arbitrary, and "
        "gaps change when it moves (Ding and others, 2021). The survey's sampling weights are not "
        "used. Learn the methods here, but draw no conclusion about pay today."
    ),
    "No model passes every test": (
        "When groups really have different outcomes, a useful model cannot both choose them "
        "equally often and make the same mistakes for each. Which gap matters depends on who is "
        "harmed, and how."
    ),
}


def hours_sentence(row: StudyRow, unshifted: StudyRow) -> str:
    women, men = row.women.hours.mean, row.men.hours.mean
    if not row.shift:
        return f"Men work {men:.1f} hours a week on average, and women {women:.1f}."
    added = women - unshifted.women.hours.mean
    return f"Every woman's record gains {added:.1f} hours, so that women now average {women:.1f}."


def scores_sentence(row: StudyRow) -> str:
    women, men = row.women.scores.mean, row.men.scores.mean
    told = "Told each person's sex" if row.sex_and_race else "Never told anyone's sex"
    if abs(row.gap) < row.gap_sd:
        return f"The model now gives women and men the same average chance, {men:.0%}."
    return f"{told}, the model gives men a {men:.0%} chance and women {women:.0%}."


def hidden_findings(study: Study) -> dict[str, str]:
    """Four questions that the study's table leaves open, each with its answer."""
    hours, told, shifted, told_shifted = study.rows
    accuracies = [row.accuracy for row in (hours, told, shifted)]
    beaten = sum(accuracy < hours.baseline for accuracy in accuracies)
    (before, after), proxies = study.fuller_gaps, study.proxies
    others = [name for name in proxies.features if name != HOURS]
    return {
        "Are the models any good?": (
            f"Always guessing “low income” is right {hours.baseline:.1%} of the time. That beats "
            f"{'all' if beaten == 3 else f'{beaten} of the'} three models, which get "
            f"{min(accuracies):.1%} to {max(accuracies):.1%}."
        ),
        "Is the shift free?": (
            f"Accuracy goes from {hours.accuracy:.1%} to {shifted.accuracy:.1%}, but AUC goes from "
            f"{hours.auc:.3f} to {shifted.auc:.3f}. AUC is how often a high earner is scored above "
            "a low earner; a coin gets 0.5."
        ),
        "Does it work if the model knows sex?": (
            f"The gap is {told.gap:.3f} without the shift and {told_shifted.gap:.3f} with it. "
            "A model that knows who is a woman can subtract the added hours again."
        ),
        "Does it work in a fuller model?": (
            f"With {len(others)} more features the gap is {before:.3f}, and {after:.3f} after the "
            f"shift. Together the features predict sex with an AUC of {proxies.together:.2f}, "
            f"led by {others[0]} and {others[1]}."
        ),
    }
