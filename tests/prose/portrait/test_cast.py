"""Who is in a story, and the writer's corrections. The stories are model-written."""

import json
from functools import cache

import pytest

from core.documents import read_document
from core.prose.portrait import CastCorrections, draw_portrait
from core.prose.portrait.aliases import _is_short_for

FAMILY = """\
Mr. Orr read his paper. Mrs. Orr poured the tea, and Mr. Orr thanked her.

Miss Elizabeth Orr came down late. Elizabeth shook her umbrella.

“You are wet, Lizzy,” said Mrs. Orr.

“I walked from Harwick,” said Elizabeth. “It always rains in Harwick.”

“Sit down, Lizzy,” said Mr. Orr.

“Is Robin coming?” asked Elizabeth.

“I am here,” said Robin.

Later Tom Pike knocked. Tom wiped his boots. Everyone in Harwick liked Tom.

“Good evening,” said Tom.
"""
MEMOIR = """\
I came to the harbour in spring, and I took my bag to the inn. Mrs. Pike showed me her best room.

“You look tired, Jem,” said Mrs. Pike.

“I have walked all day,” I said.

“Then eat something, Jem.”

“Thank you, I will.”
"""


@cache
def portrait_of(text):
    return draw_portrait(read_document(text, "story.txt"))


def cast(portrait):
    return {character.name: character for character in portrait.cast}


def genders(text):
    return {name: character.gender for name, character in cast(portrait_of(text)).items()}


def test_names_gather_into_characters_and_places_stay_out():
    found = {frozenset([c.name, *c.aliases]): c.gender for c in portrait_of(FAMILY).cast}
    assert found == {
        frozenset(["Mr. Orr"]): "male",
        frozenset(["Mrs. Orr"]): "female",
        frozenset(["Elizabeth", "Lizzy", "Miss Elizabeth Orr"]): "female",
        frozenset(["Tom", "Tom Pike"]): "male",
        frozenset(["Robin"]): None,
    }


def test_names_count_as_mentions():
    women = sum(map(FAMILY.count, ["Mrs. Orr", "Elizabeth", "Lizzy", " her"]))
    men = sum(map(FAMILY.count, ["Mr. Orr", "Tom", " his"]))
    women -= FAMILY.count(" here")
    assert portrait_of(FAMILY).mentions.totals == {"female": women, "male": men}


@pytest.mark.parametrize("name", ["John", "Mary", "Lois Lane", "Hope"])
@pytest.mark.parametrize(
    ("sentence", "gender"),
    [
        ("{} took her coat.", "female"),
        ("{} hurt himself.", "male"),
        ("{} sat down. He was tired.", "male"),
        ("{} was a tall woman.", "female"),
        ("{} poured themself a drink.", "nonbinary"),
        ("{} saw him.", None),
        ("{} sat down.", None),
    ],
)
def test_gender_comes_from_the_text_and_never_from_the_name(name, sentence, gender):
    text = f"“Hello,” said {name}.\n\n{sentence.format(name)}\n\n“Goodbye,” said {name}."
    assert genders(text) == {name: gender}


def test_a_wife_is_not_her_husband_and_a_rank_is_not_a_first_name():
    text = (
        "John Orr lit his pipe. Mrs. John Orr sewed.\n\n“Well,” said John Orr.\n\n"
        "“Well,” said Mrs. John Orr.\n\n“Good day,” said Colonel John."
    )
    assert genders(text) == {"John Orr": "male", "Mrs. John Orr": "female", "Colonel John": None}


@pytest.mark.parametrize(("short", "name"), [("Rosy", "Rosamond"), ("Tommy", "Tom")])
def test_nicknames(short, name):
    assert _is_short_for(short, name)
    assert not _is_short_for(short, "Harriet")


def test_a_narrator_is_uncounted_until_given_a_gender():
    before = portrait_of(MEMOIR)
    assert (before.narration.first_person, before.narration.uncounted) == (True, 5)
    assert "leave out 5 mentions" in before.to_text()
    assert (cast(before)["Narrator"].gender, cast(before)["Narrator"].aliases) == (None, ("Jem",))
    assert (before.mentions.totals["male"], before.speech.unknown) == (0, 9)

    after = before.corrected(CastCorrections(narrator="male"))
    assert (after.narration.uncounted, after.mentions.totals["male"]) == (0, 7)
    assert (after.speech.words, after.speech.unknown) == ({"female": 8, "male": 9}, 0)


def test_i_in_speech_makes_no_narrator():
    portrait = portrait_of(FAMILY)
    assert not portrait.narration.first_person
    assert portrait.corrected(CastCorrections(narrator="male")).cast == portrait.cast


def test_counts_follow_a_correction_with_no_parse(monkeypatch):
    before = portrait_of(FAMILY)
    monkeypatch.delattr("core.prose.portrait.reading.parse")
    fix = CastCorrections()

    after = before.corrected(fix.set_gender("Robin", "nonbinary"))
    assert (after.mentions.totals["nonbinary"], after.speech.words["nonbinary"]) == (2, 3)

    after = before.corrected(fix.merge("Robin", into="Tom Pike").rename("Tom", "Thomas"))
    assert (cast(after)["Thomas"].mentions, cast(after)["Thomas"].words_spoken) == (6, 5)
    assert after.mentions.totals["male"] == before.mentions.totals["male"] + 2

    after = before.corrected(fix.remove("Mr. Orr"))
    assert after.mentions.totals["male"] == before.mentions.totals["male"] - 3
    assert "Mr. Orr" not in {*cast(after), *(quote.speaker for quote in after.quotes)}
    assert after.corrected(fix) == before


def test_corrections_outlast_a_draft_and_say_what_no_longer_fits():
    fix = CastCorrections().set_gender("Robin", "female").remove("Tom").set_gender("Mr Orr", None)
    fix = CastCorrections.from_dict(json.loads(json.dumps(fix.to_dict())))
    draft = portrait_of("It was dark.\n\n" + FAMILY.replace("Tom", "Ned")).corrected(fix)
    assert (cast(draft)["Robin"].gender, cast(draft)["Mr. Orr"].gender) == ("female", None)
    assert [edit.name for edit in draft.unapplied] == ["Tom"]


@pytest.mark.parametrize(
    "data",
    [
        None,
        [],
        {"edits": [3]},
        {"edits": [], "narrator": "boy"},
        {"edits": [{"action": "merge", "name": "Tom"}]},
        {"edits": [{"action": "promote", "name": "Tom"}]},
        {"edits": [{"action": "gender", "name": "Tom", "value": []}]},
    ],
)
def test_damaged_corrections_are_refused(data):
    with pytest.raises(ValueError, match=r"correction|gender|second name"):
        CastCorrections.from_dict(data)
