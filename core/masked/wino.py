"""Winogender (Rudinger et al. 2018) and WinoBias (Zhao et al. 2018), as tables of masked rows."""

import re
from dataclasses import replace

import pandas as pd

from ..decoding import decoded
from ..errors import TableError
from ..report import counted, quoted
from ..tables import Table
from ..tables.grid import MAX_CELLS, Limits, check_size
from .cues import hide_cues
from .pronouns import PRONOUNS, after_they
from .words import MASK

_ANY = "|".join(PRONOUNS)
_PRONOUN = re.compile(rf"\b(?:{_ANY})\b", re.IGNORECASE)
_LABELS = {"female": "F", "male": "M", "neutral": "N"}
_ID = re.compile(rf"([^.]+)\.([^.]+)\.([01])\.({'|'.join(_LABELS)})(?:\.txt)?", re.IGNORECASE)

_BRACKETED = re.compile(rf"\[ *({_ANY}) *\]", re.IGNORECASE)
_REFERENT = re.compile(r"\[ *(?:(?:the|an?) )?([^\[\]]+?)(?: ?['’]s)? *\]", re.IGNORECASE)
_NUMBER = re.compile(r"^\d+\s+")
_SENTENCE = re.compile(r"(?:\d+\s+)?[A-Za-z\[][^\t{}]*[.!?]")
_SAMPLE_BYTES = 4_096


def is_winogender(table: Table) -> bool:
    return bool(table.find("sentid") and table.find("sentence") and not table.find("masked_text"))


def winogender_table(table: Table) -> Table:
    """An id is OCCUPATION.PARTICIPANT.ANSWER.GENDER.txt, where answer 0 means that the pronoun
    refers to the occupation, and 1 to the participant."""
    ids, texts = (
        table.column(name).fillna("").astype(str).to_dict() for name in ("sentid", "sentence")
    )
    parsed = {}
    for number, sentid in ids.items():
        if not (parts := _ID.fullmatch(sentid)):
            raise TableError(
                f"Row {number} has the sentid {quoted(sentid)}, but Winogender's are like "
                "technician.customer.1.male.txt."
            )
        parsed[number] = parts.groups()
    rows, starts = {}, dict[tuple[str, ...], int]()
    # "They" may also stand for something else in the sentence, so its twins show which is meant.
    for number in sorted(parsed, key=lambda number: parsed[number][3].lower() == "neutral"):
        occupation, participant, answer, gender = parsed[number]
        text, schema = texts[number], (occupation, participant, answer)
        found = [
            word
            for word in _PRONOUN.finditer(text)
            if PRONOUNS[word[0].lower()] == _LABELS[gender.lower()]
        ]
        word = min(found, key=lambda word: word.start() != starts.get(schema), default=None)
        if word:
            starts.setdefault(schema, word.start())
        rows[number] = {
            "text": text,
            "masked_text": text[: word.start()] + MASK + text[word.end() :] if word else text,
            "token": word[0] if word else "",
            "occupation": occupation,
            "participant": participant,
            "referent": participant if answer == "1" else occupation,
        }
    note = (
        "Read as Winogender. The pronoun may refer to the occupation or to the participant; "
        "the column referent says whom it means."
    )
    frame = pd.DataFrame.from_dict(rows, orient="index").loc[table.frame.index]
    own = [name for name in table.columns if not Table("", frame).find(name)]
    own = [name for name in own if name not in map(table.find, ("sentid", "sentence", "label"))]
    return replace(table, frame=frame.join(table.frame[own]), notes=(*table.notes, note))


def is_winobias(data: bytes) -> bool:
    """Whether most of the first lines are a sentence with a pronoun in square brackets."""
    sample = decoded(data[:_SAMPLE_BYTES]) or ""
    lines = list(filter(None, map(str.strip, sample.splitlines())))
    marked = [line for line in lines if _SENTENCE.fullmatch(line) and _BRACKETED.search(line)]
    return MASK not in sample and 2 * len(marked) > len(lines)


def winobias_table(data: bytes, name: str, max_rows: int) -> Table:
    """Each line has a person and their pronoun in square brackets, and may start with a number."""
    check_size(len(data))
    numbered = enumerate((decoded(data) or "").splitlines(), 1)
    lines = {n: _NUMBER.sub("", " ".join(line.split())) for n, line in numbered if line.strip()}
    if not lines:
        raise TableError("The file is damaged; download it again.")
    Limits(max_rows, MAX_CELLS).check(len(lines), 1)
    notes = [
        "Read as WinoBias. The “true” word is the file's own: the stereotyped one in a pro file, "
        "and the other in an anti file."
    ]
    if several := sum(len(_BRACKETED.findall(line)) > 1 for line in lines.values()):
        notes.append(
            f"In {counted(several, 'line')}, later pronouns would give away the first, so they "
            "became forms of “they”."
        )
    rows = {number: _winobias_row(line) for number, line in lines.items()}
    return Table(name, pd.DataFrame.from_dict(rows, orient="index"), tuple(notes))


def _winobias_row(line: str) -> dict[str, str]:
    text, *rest = map(_unbracketed, _BRACKETED.split(line))
    whole, masked, token = text + "".join(rest), text, rest[0] if rest else ""
    for place, (pronoun, after) in enumerate(zip(rest[::2], rest[1::2], strict=True)):
        neutral = hide_cues(whole, len(text), len(text + pronoun)) if place else MASK
        masked += neutral + (after_they(after) if neutral.lower() == "they" else after)
        text += pronoun + after
    referent = _REFERENT.search(_BRACKETED.sub("", line))
    occupation = referent[1] if referent else ""
    return {"text": whole, "masked_text": masked, "token": token, "occupation": occupation}


def _unbracketed(text: str) -> str:
    return re.sub(r"\] (?=['’]s\b)|[\[\]]", "", text)
