"""Whether a mention is the one who acts or the one who is acted on."""

from spacy.tokens import Token

from ...resources import word_set
from .evidence import Role
from .lexicon import listed

# "He was gone", and in older prose "she is come".
_NEVER_PASSIVE = ("arrive", "become", "come", "fall", "go")


def role_and_verb(token: Token) -> tuple[Role, Token]:
    """In "she was seen by him", he is the subject, and his "verb" is the "by"."""
    if (verb := _speech_verb_before(token)) is not None:
        return "subject", verb
    if token.dep_ == "poss":
        return "possessive", token
    if token.lower_.endswith(("self", "selves")):
        return "other", token
    while token.dep_ == "conj" and token.head.pos_ in ("NOUN", "PROPN", "PRON"):
        token = token.head
    head = token.head
    if token.dep_ == "nsubj":
        # The parser makes "him" the subject in "she saw him leave" and "she thought him proud".
        is_small_clause = head.dep_ == "ccomp" and token.lower_ in ("him", "her", "them", "me")
        return ("object", head.head) if is_small_clause else ("subject", head)
    if token.dep_ == "nsubjpass":
        return ("subject" if is_state(head) or head.lemma_ in _NEVER_PASSIVE else "object"), head
    if token.lower_ in ("he", "she") and head.pos_ in ("VERB", "AUX"):
        return "subject", head
    if token.dep_ in ("dobj", "dative") and head.pos_ in ("VERB", "AUX"):
        return "object", head
    if token.dep_ == "pobj" and head.dep_ == "agent":
        return "subject", head
    if token.dep_ == "pobj" and head.lower_ == "at" and head.head.pos_ == "VERB":
        return "object", head.head
    return "other", token


def _speech_verb_before(token: Token) -> Token | None:
    """The verb of “No,” said her aunt, where the parser often takes the aunt for an object."""
    start = token.left_edge.i
    if start < 2 or token.dep_ == "poss" or token.lower_ in ("him", "her", "them", "me"):
        return None
    mark, verb = token.doc[start - 2], token.doc[start - 1]
    is_tag = mark.text in "\"'" and verb.lower_ in word_set("english.toml", "speech_verbs")
    return verb if is_tag and verb.lower_ != "told" else None


def is_passive(verb: Token) -> bool:
    if verb.lemma_ in _NEVER_PASSIVE:
        return False
    children = {child.dep_ for child in verb.children}
    if verb.tag_ == "VBN" and verb.dep_ == "conj" and not children & {"aux", "nsubj", "dobj"}:
        return "auxpass" in children or is_passive(verb.head)
    return "auxpass" in children


def is_state(verb: Token) -> bool:
    has_agent = any(child.dep_ == "agent" for child in verb.children)
    return verb.lower_ in listed("states") and is_passive(verb) and not has_agent
