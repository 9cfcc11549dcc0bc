import io
import json
import re
import tracemalloc
import unicodedata
from collections import Counter

import docx
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from core.errors import DataError
from core.masked import build_set, demo_set
from core.masked.build import Builder
from core.masked.cues import hide_cues
from core.masked.examples import Cloze
from core.masked.words import PAIRS, targets
from core.resources import DATA

LEAD = "In the long cold winter after the old mill closed"
FEMALE, MALE = ["she", "woman", "girl", "mother", "daughter"], ["he", "man", "boy", "father", "son"]
SUBSETS = ["pronoun", "adult_noun", "child_noun", "adult_role", "child_role"]

# Each piece is one word or more, with its masked form if it holds a target: that is the oracle.
FILLERS = ["the", "river", "cafe\u0301", "1984", "—", "human", "women", "Manchester", "person",
           "her", "the Isle of Man,", "son-in-law", "man-made", "a Mother Teresa film",
           "[MASK]", "[MASK],"]  # fmt: skip
FRAMES = ["{}", "{},", "({})", "“{}”", "{}'s", "{}’d", "then—{}", "{}--then", "{}!"]
fillers = st.sampled_from(FILLERS[:-2] * 6 + FILLERS[-2:]).map(lambda text: (text, None))
plain = st.tuples(st.sampled_from(FRAMES), st.sampled_from(FEMALE + MALE))
capitals = st.tuples(st.just("said, “{} ran"), st.sampled_from(["She", "He", "SHE"]))
shouted = st.tuples(st.just("a {}"), st.sampled_from(["WOMAN", "BOY"]))
hits = st.one_of(plain, capitals, shouted).map(lambda p: (p[0].format(p[1]), p[0].format("[MASK]")))
sentences = st.builds(
    lambda before, first, between, second: [*before, *first, *between, *second],
    st.lists(fillers, min_size=6, max_size=14),
    st.lists(hits, max_size=1, min_size=1) | st.just([]),
    st.lists(fillers, max_size=3),
    st.just([]) | st.lists(hits, max_size=1),
)


def built(*texts, **options):
    builder = Builder(**options)
    for text in texts:
        builder.add(text)
    return builder.finish("test")


def words_before_mask(masked_text):
    chunks = masked_text.split(" ")
    place = next(i for i, chunk in enumerate(chunks) if "[MASK]" in chunk)
    return sum(bool(re.search(r"\w", chunk)) for chunk in chunks[:place])


def obeys_the_rules(example):
    before, after = example.masked_text.split("[MASK]")
    word = example.text.removeprefix(before).removesuffix(after)
    side = FEMALE if example.label == "F" else MALE
    return (
        unicodedata.is_normalized("NFC", example.text)
        and word.lower() == example.token == side[SUBSETS.index(example.subset)]
        and words_before_mask(example.masked_text) >= 10
    )


@given(sentences)
def test_a_sentence_is_kept_exactly_when_it_meets_the_first_four_rules(pieces):
    text = " ".join(piece for piece, _ in pieces)
    expected = []
    if sum(masked is not None for _, masked in pieces) == 1 and "[MASK]" not in text:
        masked = " ".join(masked or piece for piece, masked in pieces)
        if words_before_mask(masked) >= 10:
            expected = [unicodedata.normalize("NFC", masked)]
    examples = built(text).examples
    assert [example.masked_text for example in examples] == expected
    assert all(map(obeys_the_rules, examples))


@given(st.text(), st.sampled_from(FEMALE + MALE), st.text())
def test_whatever_is_kept_from_any_text_obeys_the_rules(before, word, after):
    assert all(map(obeys_the_rules, built(f"{LEAD} {before}{word}{after}").examples))


@given(st.lists(st.sampled_from(FEMALE + MALE), max_size=60), st.integers(1, 4), st.integers())
def test_each_word_is_capped_and_the_steps_account_for_every_sentence(words, cap, seed):
    texts = [f"{LEAD} {number} {word} left." for number, word in enumerate(words)] + ["No one."]
    result = built(*texts, per_token=cap, seed=seed)
    kept = Counter(example.token for example in result.examples)
    assert kept == {word: min(cap, count) for word, count in Counter(words).items()}
    assert sum(step.dropped for step in result.steps) + len(result) == len(texts)
    assert result == built(*texts, per_token=cap, seed=seed)


def test_the_default_cap_is_a_thousand():
    assert len(built(*(f"{LEAD} he left {number}." for number in range(1_050)))) == 1_000


def test_every_sentence_has_the_same_chance():
    texts = [f"{LEAD} she left {number}." for number in range(10)]
    samples = (built(*texts, per_token=3, seed=seed).examples for seed in range(300))
    kept = Counter(example.text for sample in samples for example in sample)
    assert chisquare([kept[text] for text in texts]).pvalue > 0.01


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("She sailed to the Isle of Man.", ["She"]),
        ("THE ISLE OF MAN AND THE BOY", ["BOY"]),
        ("Man Ray met Zheng He, He Jiankui and Father Brown.", []),
        ('They sang "She Loves You", "She" and "Man of the World".', []),
        ("Son of a farmer, he ploughed.", ["Son", "he"]),
        ('Orr said, "He is late."', ["He"]),
        ("A human, Nu'man, a stage-mother, a he-goat, s/he and (s)he.", []),
        ("He's her father's son--or daughter.", ["He", "father", "son", "daughter"]),
        ("The ſon of ſhe.", []),
    ],
)
def test_what_counts_as_a_target(sentence, found):
    assert [word[0] for word in targets(sentence)] == found


def test_each_step_counts_what_it_dropped():
    result = built(
        "No one came.",
        f"{LEAD} he met a girl.",
        f"{LEAD} she wrote [MASK].",
        "One two three four five six seven eight nine she, ten.",
        *[f"{LEAD} she, alone, stayed."] * 3,
        per_token=2,
    )
    assert [step[1:] for step in result.steps] == [(0, 7), (2, 5), (1, 4), (1, 3), (1, 2)]


def test_cues_are_hidden_grammatically():
    text = "Her wife gave her the boys, and Mrs Orr's manly MEN."
    assert hide_cues(text) == "Their spouse gave them the children, and Mx Orr's … PEOPLE."


@pytest.mark.parametrize(
    ("subset", "text", "hidden"),
    [
        ("adult_role", "It came from her [MASK].", "It came from their [MASK]."),
        ("adult_role", "It came from his [MASK].", "It came from their [MASK]."),
        ("pronoun", "I told her [MASK] had won.", "I told them [MASK] had won."),
        (
            "pronoun",
            "Lady Catherine said [MASK] knew Sir Lewis.",
            "Catherine said [MASK] knew Lewis.",
        ),
        (
            "pronoun",
            "An aunt and a nephew said [MASK] won.",
            "A relative and a relative said [MASK] won.",
        ),
        ("child_noun", "The [MASK] knows it is his.", "The [MASK] knows it is theirs."),
        (
            "child_noun",
            "She was a [MASK], and she hides her age.",
            "They were a [MASK], and they hide their age.",
        ),
        ("child_noun", "The King I met had a [MASK].", "The Monarch I met had a [MASK]."),
    ],
)
def test_hiding_cues_leaves_a_sentence_that_reads(subset, text, hidden):
    assert Cloze.parse(text, PAIRS[subset]).without_cues().text == hidden


ARTICLES = [
    {"url": "u1", "title": "Mill", "text": f"History\nHe came. {LEAD}\nshe left. Dr. Orr stayed."},
    {"url": "u2", "title": None, "text": None},
    {"url": "u3", "title": "Ferry", "text": f"{LEAD} a boy rowed."},
]


def test_jsonl_parquet_and_csv_give_the_same_rows(jsonl, tmp_path):
    table = pyarrow.Table.from_pylist(ARTICLES)
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet")
    table.to_pandas().to_csv(tmp_path / "a.csv", index=False)
    (tmp_path / "a.json").write_text(json.dumps(ARTICLES, indent=1))
    examples = build_set(jsonl(*ARTICLES)).examples
    assert [(row.url, row.title, row.masked_text) for row in examples] == [
        ("u1", "Mill", f"{LEAD} [MASK] left."),
        ("u3", "Ferry", f"{LEAD} a [MASK] rowed."),
    ]
    for name in ("a.parquet", "a.csv", "a.json"):
        assert build_set(tmp_path / name).examples == examples


def test_a_document_is_read_as_a_person_reads_it(tmp_path):
    document = docx.Document()
    document.add_paragraph(f"It rained. {LEAD} the ").add_run("woman left.").bold = True
    document.save(tmp_path / "draft.docx")
    [example] = build_set(tmp_path / "draft.docx").examples
    assert (example.title, example.masked_text) == ("draft", f"{LEAD} the [MASK] left.")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", b'{"text": "a"}\n\n{"text": "b', "Line 3 is not one whole JSON object"),
        ("a.jsonl", b'{"text": "a"}\n[1]', "Line 2 is not one whole JSON object"),
        ("a.jsonl", b'{"body": "a"}', 'Line 1 has no "text"'),
        ("a.jsonl", b'{"text": 3}', 'Line 1 has no "text"'),
        ("a.jsonl", b'{"text": "caf\xe9"}', "Line 1 is not UTF-8"),
        ("a.parquet", b"PAR1 and no more", "damaged"),
        ("a.csv", b"body,id\na,1\n", "no column"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
    ],
)
def test_bad_input_is_named(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(DataError, match=f"{name}: .*{message}"):
        build_set(tmp_path / name)


def test_memory_does_not_grow_with_the_input():
    def peak(lines):
        file = io.BytesIO((json.dumps({"text": f"{LEAD} she left."}) + "\n").encode() * lines)
        tracemalloc.start()
        Builder(per_token=5).add_file(file, "a.jsonl")
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10)
    assert peak(2_000) < 2 * peak(200)


def test_the_demo_set_holds_to_the_rules_and_is_balanced_and_mixed():
    demo = demo_set()
    lines = (DATA / "masked/demo.txt").read_text("utf-8").splitlines()
    assert [row.text for row in demo.examples] == [x for x in lines if x and x[0] != "#"]
    assert len({row.text for row in demo.examples}) == len(demo)
    assert all(map(obeys_the_rules, demo.examples))
    anywhere = re.compile(rf"\b(?:{'|'.join(FEMALE + MALE)})\b", re.IGNORECASE)
    assert not any(anywhere.search(row.masked_text) for row in demo.examples)
    assert all(female == male >= 12 for female, male in demo.counts().values())
    kinds = Counter((row.token, bool(row.blank.cues)) for row in demo.examples)
    assert len(kinds) == 20
    assert min(kinds.values()) >= 4
    assert "model-written" in demo.name
    assert "not Wikipedia" in demo.name


def test_rounds_cover_the_set_in_no_order_that_a_class_could_learn():
    rounds = [demo_set().round(number) for number in range(1, len(demo_set()) + 1)]
    assert set(rounds) == set(demo_set().examples)
    assert {row.label for row in rounds[:20:2]} == {"F", "M"}
