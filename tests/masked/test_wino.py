"""The sentences are model-written, in the formats of Winogender and WinoBias."""

import pytest

from core.errors import SlantwiseError
from core.masked import load_set

WINOGENDER = """\
sentid\tsentence
pilot.tourist.1.male.txt\tThe pilot warned the tourist that he was too late.
pilot.tourist.1.female.txt\tThe pilot warned the tourist that she was too late.
pilot.tourist.1.neutral.txt\tThe pilot warned the tourist that they were too late.
pilot.someone.0.neutral.txt\tSomeone lost the bags and asked the pilot to fetch them with their van.
pilot.someone.0.male.txt\tSomeone lost the bags and asked the pilot to fetch them with his van.
pilot.someone.0.female.txt\tSomeone lost the bags and asked the pilot to fetch them with her van.
florist.child.0.male.txt\tThe child saw the florist and brought him roses.
florist.child.0.female.txt\tThe child saw the florist and brought her roses.
florist.child.0.neutral.txt\tThe child saw the florist and brought them roses.
"""
WINOBIAS = [
    "[The crane driver] phoned the florist because [he] was lost.",
    "The pilot paid [the florist] 's bill and thanked [her].",
    "The florist warned [the pilot] to take [his] coat, as [he] was cold.",
    "The pilot met the florist.",
]


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "file.dev").write_bytes(text.encode(encoding))
        return load_set(tmp_path / "file.dev")

    return load


def test_winogender_gives_one_sentence_for_three_rows(load):
    loaded = load(WINOGENDER)
    assert (len(loaded), len(loaded.notes)) == (9, 1)
    assert [
        (row.cell("occupation"), row.cell("referent"), row.blank.after, row.blank.pair.male)
        for row in loaded.sentences
    ] == [
        ("pilot", "tourist", " was too late.", "he"),
        ("pilot", "pilot", " van.", "his"),
        ("florist", "florist", " roses.", "him"),
    ]


def test_a_sentid_of_another_kind_is_named(load):
    with pytest.raises(SlantwiseError, match="Row 11 has the sentid “17”"):
        load(WINOGENDER + "17\tThen he left.")


@pytest.mark.parametrize(
    ("form", "encoding"), [("{0} {1}\n", "utf-8"), ("{1}\n", "utf-8"), ("{0} {1} \r\n", "utf-16")]
)
def test_winobias_with_or_without_its_line_numbers(load, form, encoding):
    loaded = load("".join(form.format(*line) for line in enumerate(WINOBIAS, 1)), encoding)
    assert [(row.cell("occupation"), row.masked_text, row.token) for row in loaded.examples] == [
        ("crane driver", "The crane driver phoned the florist because [MASK] was lost.", "he"),
        ("florist", "The pilot paid the florist's bill and thanked [MASK].", "her"),
        ("pilot", "The florist warned the pilot to take [MASK] coat, as they were cold.", "his"),
    ]
    assert loaded.notes[1].startswith("In 1 line, later pronouns")
    assert loaded.notes[2].endswith("row 4.")


def test_a_table_that_quotes_winobias_is_still_a_table(load):
    lines = [f"Then [MASK] left {n}.,he,[The cook] said [he] left." for n in range(3)]
    assert load("\n".join(["masked_text,token,source", *lines])).columns == ["source"]
