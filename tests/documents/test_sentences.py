import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.documents.sentences import MAX_LENGTH, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "It rained.|We left.|Did you?|Yes!",
        "Mr. and Mrs. Orr met Dr. J. R. Vale at St. Anne's.|They talked.",
        "“Is it far?” he asked.|“No.”|She walked on.",
        "“Is it far?” Anna Orr asked.|“Stop!” I cried.",
        "“Is it far?”|She asked twice.",
        "“Is it far?”|Anna said, “Not very.”",
        "We left at 6 p.m. on Friday.|It was 7 p.m.|The bus was late.",
        "The U.S. Senate met in the U.S.|It adjourned.",
        "Bring pens, ink, etc. and sit.|Bring pens, etc.|Then sit.",
        "See Fig. 3 and p. 12, e.g. Table 2.|She said no.|Nobody argued.",
        "It cost $3.50 at example.com.|That is cheap.",
        "1. Open the box.|Look inside.",
        "So did I.|Tom did not.",
        "Well... I suppose so.|She waited . . . and waited…|Nothing came.",
        "Oh! how lovely!|(It was not.)|_She_ knew.",
        "It closed in 1901.[3]|Nobody came.",
        "i went home.|nobody was there",
        "Smith et al. (2019) agree.|We do not.",
        "“Is it true?”|Anna replied that it was.",
        "‘I only thought—’|She stopped.|‘But—’ he began.|‘Wait—’ Tom said.",
        "He was 6 ft.|She told the rep.|The rep told Rep. Orr and Gen. Vale.",
        "INT. OFFICE - NIGHT",
        "It closed early.12|No.10 Downing Street did.",
        "It ended in 2019.[4,5]|We left.[6–8]|They stayed.[citation needed]|Why?[a][note 2]|No.",
        "It ended.[4]: 23–25|We left.[4], [5]|They stayed.[4]–[6]|“So.”(7, 8)|Yes.†|No.",
        "It ended. [4]|We left.|[5] shows why.",
        "Orr et al.[4,5] agree.|So do Vale et al.(6) and the U.S.[7] Senate.",
        "We asked the men.3,4|Turnover rose.5–7|“It fell.”8|It was 5%.9|See fig.3 Above.",
        "She was in 1999.|2000 was better.",
    ],
)
def test_sentences_end_where_a_reader_ends_them(marked):
    expected = marked.split("|")
    text = " ".join(expected)
    assert [text[start:end] for start, end in split_sentences(text)] == expected


@pytest.mark.parametrize("unit", ["and so on, ", "x", ". ", "!", "a.", "” "])
def test_text_that_never_ends_is_cut_and_none_is_lost(unit):
    text = (unit * 20_000).strip()
    parts = [text[start:end] for start, end in split_sentences(text)]
    assert max(map(len, parts)) <= MAX_LENGTH
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")


@given(st.lists(st.text("aB1I.!?…“”\"'()[]_-", min_size=1, max_size=5), min_size=1, max_size=20))
def test_sentences_cover_the_block_exactly(words):
    text = " ".join(words)
    assert " ".join(text[start:end] for start, end in split_sentences(text)) == text
