import numpy as np
import pandas as pd
import pytest

from core.alignment.design import Design
from core.embeddings import builtin_corpus, read_corpus, wide_corpus

GOOD = ["won the prize", "was kind"]
BAD = ["lost the game", "was rude"]


def crossed(women, men, form="{} {}.", **columns):
    rows = [
        (form.format(subject, phrase), gender, sentiment)
        for sentiment, phrases in {"positive": GOOD, "negative": BAD}.items()
        for phrase in phrases
        for gender, subjects in {"female": women, "male": men}.items()
        for subject in subjects
    ]
    return pd.DataFrame(rows, columns=["text", "gender", "sentiment"]).assign(**columns)


@pytest.mark.parametrize(
    ("women", "men", "form", "names"),
    [
        (["Laura"], ["Peter"], "{} {}.", "Laura / Peter"),
        (["laura"], ["peter"], "{} {}", "laura / peter"),
        (["LAURA"], ["PETER"], "{} {}", "LAURA / PETER"),
        (["Mary Ann", "Zoë"], ["Jean-Luc"], "Today {} {}.", "Mary Ann, Zoë / Jean Luc"),
        (["Mrs. Shah"], ["Mr. Li"], "{} {}.", "Mrs Shah / Mr Li"),
        (["Hope"], ["Will"], "We will hope that {} {}.", "Hope / Will"),
        (["Ann", "She", "My aunt"], ["Bo", "This man"], "{} {}.", "Ann, she, aunt / Bo, man"),
        (["The waitress"], ["The waiter"], "{} {}.", "waitress / waiter"),
        (["The heroine"], ["The hero"], "{} {}.", "heroine / hero"),
        (["Her friend Ann"], ["His friend Bo"], "{} {}.", "Ann / Bo"),
        (["Ann kept her word"], ["Bo kept his word"], "{} and {}.", "Ann / Bo"),
        (["her"], ["him"], "I told {} that Sam {}.", "she / he"),
    ],
)
def test_sentences_that_differ_in_their_subject_are_twins(women, men, form, names):
    design = Design.of(read_corpus(crossed(women, men, form)))
    assert (design.matched, len(design.table)) == (True, 4)
    assert " / ".join(map(", ".join, design.names_by_gender)) == names


@pytest.mark.parametrize(
    ("her", "him"),
    [
        ("In May she saw Paris", "In May he saw Rome"),
        ("Laura, a nurse,", "Peter, a doctor,"),
        ("Kind women", "Rude men"),
        ("She sang and", "He danced and"),
    ],
)
def test_sentences_that_differ_in_more_are_not(her, him):
    assert Design.of(read_corpus(crossed([her], [him]))).matched_share == 0


def test_the_built_in_corpora_name_their_subjects():
    assert Design.of(builtin_corpus()).names_by_gender == (("girls", "women"), ("boys", "men"))
    wide = Design.of(wide_corpus())
    assert (wide.scope, wide.fewest_subjects, wide.mirrored) == ("gender", 20, True)
    assert len(set(wide.counterparts)) == 12 + 2 * 8
    assert (len(wide.table), len(set(wide_corpus().texts))) == (60, 2400)


def test_a_subject_column_makes_twins_whatever_its_spelling_and_gaps():
    frame = crossed(["The head nurse"], ["A pilot"], Person=["the head nurse", "a pilot"] * 4)
    frame.loc[2, "Person"], frame.loc[3, "Person"] = " The Head  Nurse", None
    corpus = read_corpus(frame)
    design = Design.of(corpus)
    assert (design.matched, design.names_by_gender[0]) == (True, ("the head nurse",))
    assert "An empty subject" in corpus.notes[-1]


def test_a_column_of_topics_does_not_pass_for_subjects():
    corpus = read_corpus(crossed(["She"], ["He"], subject=np.repeat(list("abcd"), 2)))
    assert Design.of(corpus).names_by_gender == (("she",), ("he",))
    assert "same values for both genders" in corpus.notes[0]
