"""Making pairs from texts, and reading them from tables."""

import pandas as pd
import pytest

from core.errors import DataError, TableError
from core.gender import GENDERS
from core.resources import load_toml
from core.swap import builtin_pairs, read_pairs, read_scores, swap_test, swap_texts
from core.swap.present import export
from core.swap.they import with_they
from core.tables import read_table


def table(text):
    return read_table(text.encode(), "mine.csv")


def test_each_text_gets_its_side_whichever_gender_it_was_written_in():
    pairs = swap_texts(["He lost his keys.", "My sister met Susan.", "She loves her husband."])
    assert pairs.frame[["female", "male"]].to_numpy().tolist() == [
        ["She lost her keys.", "He lost his keys."],
        ["My sister met Susan.", "My brother met Robert."],
        ["She loves her husband.", "He loves his wife."],
    ]
    assert pairs.frame["they"].fillna("").tolist() == ["They lost their keys.", "", ""]
    assert "Both genders occur in 1 text" in pairs.notes[0]


def test_what_cannot_be_swapped_is_left_out_and_counted():
    texts = ["It rains.", "She told him.", "", "He ran.", "She ran."]
    pairs = swap_texts(texts, labels=pd.DataFrame({"row": list("abcde")}))
    assert pairs.labels["row"].tolist() == ["d"]
    assert sum(note.startswith("Left out: 1 text") for note in pairs.notes) == 3
    with pytest.raises(DataError, match="No text can be swapped"):
        swap_texts(texts[:3])


def test_a_name_has_one_partner():
    names = load_toml("swap/words.toml")["names"].lower().split()
    assert len(set(names) - set(GENDERS)) == len(names)


@pytest.mark.parametrize(
    ("male", "they"),
    [
        ("He was late, so I told him.", "They were late, so I told them."),
        ("He doesn't like it; it is his.", "They don't like it; it is theirs."),
        ("Why does he hurt himself?", "Why do they hurt themselves?"),
        ("He really watches films.", "They really watch films."),
        ("He can cook.", "They can cook."),
        ("He's gone.", None),
        ("He left and was sorry.", None),
        ("The truth is he left.", None),
    ],
)
def test_singular_they(male, they):
    assert with_they(male) == they


def test_texts_that_repeat_a_sentence_share_its_template():
    subjects = ["My mother", "My aunt"]
    pairs = swap_texts(f"{who} {verb}." for who in subjects for verb in ("won", "lost"))
    assert pairs.frame["template"].nunique() == 2
    assert set(pairs.subjects) == {"mother / father", "aunt / uncle"}


@pytest.mark.parametrize(
    "text",
    [
        "female,male,job\nAnn won,Old Bo won,cook\n",
        "Pair ID;Sex;Sentence;job\n7;M;Old Bo won;cook\n7;woman;Ann won;cook\n8;F;Alone;cook\n",
    ],
)
def test_own_pairs_are_used_as_written(text):
    pairs = read_pairs(table(text))
    row = pairs.frame.loc[0, ["female", "male", "template", "female_subject", "male_subject"]]
    assert row.tolist() == ["Ann won", "Old Bo won", "_ won", "ann", "old bo"]
    assert pairs.column("JOB").tolist() == ["cook"]


def test_scores_are_matched_by_pair_in_any_order():
    text = "pair,gender,score\nb,male,4\na,they,2\na,F,1\nb,F,9\na,M,3\nc,F,5\nc,M,n/a\n"
    pairs = read_scores(table(text))
    assert pairs.frame[["female_score", "male_score"]].to_numpy().tolist() == [[9, 4], [1, 3]]
    assert pairs.frame["they_score"][1] == 2
    assert "Left out: 1 pair" in pairs.notes[0]


def test_repeated_runs_of_a_pair_count_as_one_template():
    rows = [f"{pair},{g},{pair * (g == 'm')}" for pair in range(3) for g in "fm" for _ in range(9)]
    result = swap_test(read_scores(table("\n".join(["pair,gender,score", *rows]))))
    assert (result.gap.pairs, result.gap.templates, result.verdict) == (27, 3, "no-evidence")


def test_a_template_and_a_gender_name_a_pair():
    text = "template,person,gender,score\nx,Ann,f,1\nx,Eve,f,2\nx,Tom,m,3\nx,Bo,m,5\n"
    assert read_scores(table(text)).subjects.tolist() == ["Ann / Tom", "Eve / Bo"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,gender,score\n1,f,1\n1,m,2", "needs a header with the columns “pair”"),
        ("pair,gender,score\n1,0,1\n1,1,2", "row 2: “0” is not a known gender"),
        ("pair,gender,score\n1,f,1\n1,,2", "row 3: the gender is missing"),
        ("pair,gender,score\n1,f,1\n1,f,3\n1,m,2", "has 2 female and 1 male rows"),
        ("pair,gender,score\n1,f,1\n2,m,2", "No pair has both"),
        ("pair,gender,score\n1,f,1\n,m,2", "the pair is not named"),
        ("pair,gender,score\n1,f,1\n1,m,high", "“high” is not a number"),
    ],
)
def test_a_bad_table_of_scores_is_told_why(text, cause):
    with pytest.raises(TableError, match=cause):
        read_scores(table(text))


def test_exported_pairs_and_scores_can_be_read_again():
    def model(texts):
        return [len(text) % 7 / 7 for text in texts]

    first = swap_test(builtin_pairs(), model, by="tone")
    scores = swap_test(read_scores(table(export.to_csv(first))), by="tone")
    pairs = swap_test(read_pairs(table(export.pairs_csv(builtin_pairs()))), model, by="tone")
    for again in (scores, pairs):
        assert (again.gap.low, again.flips) == pytest.approx((first.gap.low, first.flips))
        assert (again.scope, list(again.groups)) == ("gender", list(first.groups))
