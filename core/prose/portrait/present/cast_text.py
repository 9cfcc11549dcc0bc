"""The cast, its speech and its descriptions, as lines for a terminal."""

from collections.abc import Iterator, Mapping

from ....report import counted
from ..result import PEOPLE, Gender, Portrait
from .wording import GENDER_LABELS, described_edit

_CHARACTERS = 20
_ALIASES = 4
_SCENES = 10


def cast_lines(portrait: Portrait) -> Iterator[str]:
    yield from ("", "Cast")
    if not portrait.cast:
        yield "No character is named often enough to list."
    for each in portrait.cast[:_CHARACTERS]:
        others = each.aliases
        also = f"; also {', '.join(others[:_ALIASES])}{', …' * (len(others) > _ALIASES)}"
        figures = (
            f"{counted(each.mentions, 'mention')}, {counted(each.words_spoken, 'word')} spoken"
        )
        yield f"  {each.name} ({GENDER_LABELS[each.gender]}): {figures}{also * bool(others)}"
    yield from _more(len(portrait.cast) - _CHARACTERS)
    for edit in portrait.unapplied:
        yield f"Not applied, since this text has no such name: {described_edit(edit)}."


def speech_lines(portrait: Portrait) -> Iterator[str]:
    speech, scenes = portrait.speech, portrait.scenes
    yield from ("", "Who speaks", speech.says)
    for chapter in speech.chapters if speech.enough and len(speech.chapters) > 1 else ():
        yield f"  {chapter.title}: {by_gender(chapter.words)}, unknown {chapter.unknown:,}"
    if not speech.total:
        return
    yield from ("", "Scenes in which two named women talk", scenes.says)
    for scene in scenes.found[:_SCENES]:
        figures = f"{counted(scene.words, 'word')}, {counted(scene.mentions_of_men, 'mention')}"
        yield f"  {scene.place}: {', '.join(scene.women)}; {figures} of men"
    yield from _more(len(scenes.found) - _SCENES)


def description_lines(portrait: Portrait) -> Iterator[str]:
    themes = portrait.themes
    yield from ("", "Themes", themes.says)
    if themes.enough:
        yield f"  All words: {by_gender(themes.totals)}"
    for theme in themes.found if themes.enough else ():
        said = f"  {theme.title}: {by_gender(theme.counts)}"
        if lean := theme.lean:
            odds = "{:.1f} times the odds ({:.1f} to {:.1f})".format(*lean.ratios)
            said += f"; {odds} for {PEOPLE[lean.gender]}"
        yield said + f", mostly {theme.most_of}" * bool(theme.most_of)
    if any(each.line for each in portrait.first_descriptions):
        yield from ("", "First descriptions")
    for each in portrait.first_descriptions:
        if each.line:
            yield f"  {each.name}: {'; '.join(each.phrases)} ({each.line.place})"


def by_gender(counts: Mapping[Gender, int]) -> str:
    return ", ".join(f"{PEOPLE[gender]} {count:,}" for gender, count in counts.items())


def _more(count: int) -> Iterator[str]:
    if count > 0:
        yield f"  and {count:,} more, which --format json lists"
