"""Words the encoder's verdict on a sentence as a finding: its rule, its target and its span."""

import re
from collections.abc import Sequence
from itertools import pairwise

from spacy.tokens import Doc, Token

from ..findings import Finding, Target, joint_target
from .lexicon import GENDER_OF, NOUNS, PEOPLE, PRONOUNS, ROLES, words
from .reference import SUBJECTS, clause_of, is_narrated, may_be_kind, reference, tense
from .rules import all_rules
from .scoring import Scores

_RULES = {
    "demeaning": "demeaning.put-down",
    "occupation": "occupation.presumed",
    "trans-nonbinary": "trans-nonbinary.denial",
}
_WHO = {"female": "women", "male": "men", "both": "women and men", "nonbinary": "trans people"}
_RANK = {"universal": 3, "bare-plural": 3, "typical": 2, "indefinite": 2, "bare": 1, "modifier": 1}


def stereotype_finding(text: str, doc: Doc, scores: Scores) -> Finding:
    label = max(_supported(text), key=scores.kinds.__getitem__)
    part = [token for token in doc if token.idx in scores.focus] or [*doc]
    mentions = [token for token in part if _is_mention(token)]
    kinds = [t for t in mentions if t.lower_ not in NOUNS or may_be_kind(t)] or mentions
    focus = max(kinds, key=_generality, default=None)
    about = [t for t in kinds if focus and (t == focus or _is_peer(t, focus))]
    target = _target(doc, about, mentions)
    rule = all_rules()[_RULES.get(label) or _generalization(focus, target)]
    if focus is None or label != "generalization":
        head = doc[:].root
    else:
        head = focus.head if rule.id == "generalization.essence" else _claim(focus)
    span = _span(head, focus or head)
    return rule.finding(text, span, target, scores.stereotype, who=_WHO[target])


def _supported(text: str) -> list[str]:
    """The kinds of stereotype for which the sentence has the vocabulary."""
    found = re.findall(r"\w+", text.lower())
    present = {*found, *map("_".join, pairwise(found)), *(w.removesuffix("s") for w in found)}
    needed = {"trans-nonbinary": words("trans", "denial"), "occupation": words("work") | ROLES}
    return ["generalization", "demeaning", *(kind for kind in needed if present & needed[kind])]


def _is_mention(token: Token) -> bool:
    """Whether a word speaks of a gender, other than in a name or as in "mother-in-law"."""
    is_gendered = token.lower_ in NOUNS or token.lower_ in words("qualities")
    is_joined = token.doc.text.startswith(("-of-", "-in-", "-at-", "-made"), token.idx + len(token))
    return is_gendered and not is_joined and reference(token) != "name"


def _generality(token: Token) -> tuple[int, bool, bool, bool]:
    rank = _RANK.get(reference(token), 0) if token.lower_ in NOUNS else 2
    return rank, not is_narrated(token), token.dep_ in SUBJECTS, token.lower_ in PEOPLE


def _is_peer(token: Token, focus: Token) -> bool:
    """Whether the sentence is as much about this word: "men" after "than", but not "a wife"."""
    is_compared = token.head.lower_ in ("than", "as", "unlike")
    return is_compared or token.dep_ in (*SUBJECTS, "conj") or token.dep_ == focus.dep_


def _target(doc: Doc, about: Sequence[Token], mentions: Sequence[Token]) -> Target:
    pronouns = [token for token in doc if token.lower_ in PRONOUNS]
    # "Her sex" takes its gender from the pronoun.
    owners = [child for token in about for child in token.lefts if child in pronouns]
    for tokens in (about, owners, mentions, pronouns[:1]):
        if genders := [GENDER_OF[token.lower_] for token in tokens if token.lower_ in GENDER_OF]:
            return joint_target(genders)
    return "both" if about else "female"


def _generalization(focus: Token | None, target: Target) -> str:
    if focus is None:
        return "generalization.trait"
    if focus.lower_ not in NOUNS and focus.dep_ == "amod":
        return "generalization.essence"
    claim = _claim(focus)
    is_bound = tense(claim) == "duty" and focus.dep_ in SUBJECTS
    if is_bound or any(child.lower_ in ("duty", "place") for child in claim.children):
        return "generalization.duty"
    return "generalization.comparison" if target == "both" else "generalization.trait"


def _claim(focus: Token) -> Token:
    """The head of what is said: "if a woman drives" and "that women have" are only half of it."""
    head = clause_of(focus)
    while head.dep_ in ("advcl", "csubj", "relcl") and not is_narrated(head):
        head = clause_of(head)
    return head.head if head.dep_ == "relcl" else head


def _span(head: Token, focus: Token) -> tuple[int, int]:
    """The words under `head`, without a speech tag or what a semicolon parts from the focus."""
    doc = focus.doc
    first, last = min(head.left_edge.i, focus.i), max(head.right_edge.i, focus.i)
    cuts = [token.i for token in doc[first : last + 1] if token.text in (";", '"')]
    first = max((i + 1 for i in cuts if i < focus.i), default=first)
    last = min((i - 1 for i in cuts if i > focus.i), default=last)
    while first < focus.i and (doc[first].is_punct or doc[first].is_space or _is_link(doc[first])):
        first += 1
    while last > focus.i and (doc[last].is_punct or doc[last].is_space):
        last -= 1
    return doc[first].idx, doc[last].idx + len(doc[last])


def _is_link(token: Token) -> bool:
    return token.dep_ == "cc" or (token.dep_ == "mark" and token.lower_ in ("that", "for"))
