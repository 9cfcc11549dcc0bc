"""The plain sentences for the speech, the scenes and the narrator."""

from collections.abc import Sequence

from ....report import counted
from ..result import PEOPLE, Gender, Scene
from .wording import TOO_LITTLE, _and, _percent

_NARRATORS = {"female": "a woman", "male": "a man", "nonbinary": "a nonbinary person"}


def of_speech(words: dict[Gender, int], unknown: int, unattributed: int, enough: bool) -> str:
    total = sum(words.values()) + unknown
    if not total:
        return f"{TOO_LITTLE}: no speech was found."
    if not enough:
        return (
            f"{TOO_LITTLE}: of {counted(total, 'word')} of speech, "
            f"{total - unknown:,} could be given a gender."
        )
    shares = [f"{_percent(count / total)} by {PEOPLE[gender]}" for gender, count in words.items()]
    shares += [f"{_percent(unknown / total)} by someone of unknown gender"] * bool(unknown)
    rest = f" For {_percent(unattributed / total)}, no speaker could be named." * bool(unattributed)
    return f"Of {total:,} words spoken, {_and(shares).replace(' by ', ' are spoken by ', 1)}.{rest}"


def of_scenes(scenes: Sequence[Scene], conversations: int) -> str:
    if not conversations:
        return f"{TOO_LITTLE}: no conversation between named characters was found."
    among = f"Of {counted(conversations, 'conversation')} between named characters"
    if not scenes:
        return f"{among}, none was found in which two women talk to each other."
    without = sum(not scene.mentions_of_men for scene in scenes)
    return (
        f"{among}, two women talk to each other in {len(scenes):,}, and mention no man in "
        f"{without:,}. That is evidence for a Bechdel test, not a verdict: read them to judge."
    )


def of_narration(gender: Gender | None, mentions: int, counted_mentions: int) -> str:
    own = f"{counted(mentions, 'mention')} of the narrator (I, me, my)"
    if gender:
        return f"This is told in the first person, by {_NARRATORS[gender]}: the counts have {own}."
    share = _percent(mentions / max(mentions + counted_mentions, 1))
    return (
        f"This is told in the first person. Until you say who tells it, the counts leave out "
        f"{own}, {share} of all mentions, and the narrator’s speech has no gender."
    )
