"""What the buttons of a finding's card do to a history."""

from collections.abc import Mapping
from dataclasses import replace
from textwrap import shorten
from typing import Any

from .findings import Decision, Finding
from .history import DecisionHistory
from .repeats import with_repeats
from .review import Review

_VERBS: Mapping[str, tuple[Decision | None, str]] = {
    "accept": ("accepted", "Accepted"),
    "dismiss": ("dismissed", "Dismissed"),
    "restore": (None, "Restored"),
}


def finding_named(review: Review, move: Mapping[str, Any]) -> Finding | None:
    """The finding with the move's `sentence`, `rule` and `start`."""
    wanted = move["sentence"], move["rule"], move["start"]
    found = (*review.everything(), *review.unlisted)
    return next((f for index, f in found if (index, f.rule, f.start) == wanted), None)


def make_move(history: DecisionHistory, review: Review, move: Mapping[str, Any]) -> int | None:
    """Do what a button says; with `together`, to the repeats too. An undo gives its sentence."""
    if move["verb"] == "undo":
        return history.undo()
    index, now = move["sentence"], history.decisions
    review = now.apply(review)
    if (finding := finding_named(review, move)) is None:
        return None
    words, replacement = review.words(index, finding), move.get("replacement")
    quoted = f"“{shorten(replacement or words, 40, placeholder='…')}”"
    match move["verb"]:
        case "term":
            decisions, label = now.ignore(terms=[words]), f"Ignoring {quoted}"
        case "rule":
            decisions, label = now.ignore(rules=[finding.rule]), f"Ignoring {finding.rule}"
        case "restore" if finding.decision == "ignored":
            decisions, label = now.heed(terms=[words], rules=[finding.rule]), "Stopped ignoring"
        case verb:
            found = [(index, replace(finding, replacement=replacement))]
            if move.get("together"):
                found = [*with_repeats(review, index, finding, replacement)] or found
            decision, done = _VERBS[verb]
            decisions = now.decide(review, ((at, replace(f, decision=decision)) for at, f in found))
            label = f"{done} {quoted}" + f" and {len(found) - 1:,} more" * (len(found) > 1)
    history.change(decisions, label, index)
    return None
