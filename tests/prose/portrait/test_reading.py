"""What the real parser and the word lists make of single sentences."""

import pytest

from core.documents import read_document
from core.progress import silent
from core.prose.portrait.lexicon import LISTS
from core.prose.portrait.result import ANY_JOB
from core.prose.portrait.tally import count


def read(text):
    document = read_document(text, "story.txt")
    return document, count(document, silent)


def mentions(text, gender=None):
    document, tally = read(text)
    uses = sorted(use for key, each in tally.uses.items() if key[0] == "mention" for use in each)
    return [
        document.sentences[use.sentence].text[use.start : use.end]
        + ("" if gender else f":{use.gender[0]}")
        for use in uses
        if gender in (None, use.gender)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mrs. Bennet saw Elizabeth and John.", ["Mrs. Bennet:f"]),
        ("Mr. and Mrs. Gardiner left early.", ["Mr.:m", "Mrs. Gardiner:f"]),
        ("Lady Catherine de Bourgh met Miss King.", ["Lady Catherine de Bourgh:f", "Miss King:f"]),
        ("Mr. Hall and Mrs. Street live on Queen Street.", ["Mr. Hall:m", "Mrs. Street:f"]),
        ("Her brother lost his hat.", ["Her:f", "brother:m", "his:m"]),
        ("Her ladyship was not amused.", ["ladyship:f"]),
        ("“Yes, ma’am,” said the son-in-law.", ["ma’am:f", "son:m"]),
        ("“Thank you, miss.”", ["miss:f"]),
        ("Mother said so.", ["Mother:f"]),
        ("Was it him?--or was it _her_?", ["him:m", "her:f"]),
        ("The governess met a female pilot.", ["governess:f", "female:f"]),
    ],
)
def test_pronouns_nouns_and_titles_are_mentions(text, expected):
    assert mentions(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Elizabeth, Mary and William went out with Dr. Orr and Colonel Forster.",
        "The ferry to the Isle of Man crossed a man-made channel.",
        "Miss the train and you will miss the wedding.",
        "We must man the pumps.",
        "English is my mother tongue, and this is our sister ship.",
        "Stephen King wrote to Guy and Earl.",
        "Good Lord, it took 40 ms to open MS Word.",
        "Oh boy, you guys are late.",
        "The tenant must bring his or her key.",
        "The male connector is loose.",
        "They took their coats.",
        "Everyone should help themself.",
        "A non-binary tree has more branches, and they grow.",
        "The classifier is nonbinary.",
        "Pass me ze book about Xe and the fae.",
        "Check the MX record.",
    ],
)
def test_lookalikes_are_not(text):
    assert mentions(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mx. Hale took their coat. They left.", ["Mx. Hale", "their", "They"]),
        ("Sam is nonbinary.\n\nSam lost their keys.", ["nonbinary", "Sam", "their"]),
        ("Mx. Hale sat down.\n\nThey left.", ["Mx. Hale"]),
        ("Mx. Hale found the keys and hid them.", ["Mx. Hale"]),
        ("Mx. Hale met Mrs. Orr. They talked.", ["Mx. Hale"]),
        ("Mx. Hale and Robin arrived. They were late.", ["Mx. Hale"]),
        ("Mx. Hale watched the children. They ran off.", ["Mx. Hale"]),
        ("Robin poured themself a drink. They sighed.", ["themself", "They"]),
        ("They gave Mx. Hale their keys.", ["Mx. Hale"]),
        ("Xe opened xyr book.", ["Xe", "xyr"]),
        ("My nonbinary friend sold their car.", ["nonbinary", "their"]),
        ("Sam is not nonbinary.", []),
    ],
)
def test_they_is_nonbinary_only_where_the_text_shows_it(text, expected):
    assert mentions(text, "nonbinary") == expected


def test_stand_ins_keep_offsets():
    assert all(len(a) == len(b) for forms in LISTS["neopronouns"] for a, b in forms.items())


@pytest.mark.parametrize(
    ("text", "female", "male"),
    [
        ("She thanked him.", "subject", "object"),
        ("He was thanked by Mrs. Orr.", "subject", "object"),
        ("She was delighted with his coat.", "subject", "possessive"),
        ("“Go with him,” said Miss Orr.", "subject", "other"),
        ("He looked at her.", "object", "subject"),
        ("She saw him leave.", "subject", "object"),
        ("He was gone before Mrs. Orr's party.", "possessive", "subject"),
    ],
)
def test_roles(text, female, male):
    assert read(text)[1].roles == {("female", female): 1, ("male", male): 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She rose and began to sing.", {"f does rise", "f does begin", "f does sing"}),
        ("She was rescued by a man.", {"f receives rescue", "m does rescue"}),
        ("He gave up.", {"m does give up"}),
        ("He stared at her.", {"m does stare", "f receives stare at"}),
        ("She did not smile, and he was not handsome.", set()),
        ("She was tall and good-natured.", {"f adjective tall", "f adjective good-natured"}),
        ("Her old coat was warm.", {"f has coat"}),
        (
            "The old man who sang was tired.",
            {"m adjective old", "m does sing", "m adjective tired"},
        ),
        ("She is a brilliant surgeon.", {"f adjective brilliant", "f occupation surgeon"}),
        ("He worked as a flight attendant.", {"m does work", "m occupation flight attendant"}),
        ("It was Mr. Orr, the vicar.", {"m occupation vicar"}),
        ("The nurse washed his hands.", {"m occupation nurse", "m has hand"}),
        ("She fainted. The doctor took her pulse.", {"f does faint", "f has pulse"}),
        ("Her doctor was there.", {"f has doctor"}),
        ("Xe laughed at xyr joke.", {"n does laugh", "n has joke"}),
    ],
)
def test_the_words_tied_to_a_person(text, expected):
    attributes = {
        f"{use.gender[0]} {kind} {word}"
        for (kind, word), uses in read(text)[1].uses.items()
        for use in uses
        if kind not in ("mention", "description") and word != ANY_JOB
    }
    assert attributes == expected
