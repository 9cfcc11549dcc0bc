import random
from collections import defaultdict

import pytest
from scipy.stats import fisher_exact

from core.documents import read_document
from core.prose.portrait import draw_portrait
from core.prose.portrait.tally import Occurrence
from core.prose.portrait.themes import KINDS, THEME_OF, compare_themes
from core.resources import load_toml
from tests.prose.portrait.test_portrait import leaning, page_of

WORDS = defaultdict(list)
for key, theme in THEME_OF.items():
    WORDS[theme].append(key)
PLAIN = ("does", "walk")
LOOKS = ["beautiful", "pretty", "slender", "lovely", "tall"]


def leans_of(paragraphs):
    """Each paragraph is a gender and its words."""
    uses = defaultdict(list)
    for at, (gender, words) in enumerate(paragraphs):
        for word in words:
            uses[word].append(Occurrence(at, 0, 0, gender, None))
    return compare_themes(uses, lambda index: index)


def dealt(seed, shares, longest):
    """A fifth of the paragraphs dwell on one theme. Genders are dealt to paragraphs at random."""
    rng = random.Random(seed)
    for gender in rng.choices([*shares], [*shares.values()], k=300):
        pool = rng.choice([*WORDS.values()]) if rng.random() < 0.2 else [PLAIN]
        yield gender, rng.choices(pool, k=rng.randint(1, longest))


def test_no_word_is_in_two_themes():
    themes = load_toml("themes.toml").values()
    words = [(kind, w) for theme in themes for kind in KINDS for w in theme.get(kind, "").split()]
    assert len(words) == len(THEME_OF)


@pytest.mark.parametrize("longest", [1, 8])
@pytest.mark.parametrize(
    "shares",
    [{"female": 1, "male": 1}, {"female": 1, "male": 6}, {"female": 5, "male": 4, "nonbinary": 1}],
)
def test_random_genders_rarely_make_a_theme_lean(shares, longest):
    results = [leans_of(dealt(seed, shares, longest)) for seed in range(60)]
    assert sum(map(len, results)) > 3 * len(results)
    assert sum(any(leans.values()) for leans in results) <= 3


def test_independent_words_get_fishers_p_corrected():
    counts = {("female", WORDS["home"][0]): 30, ("female", PLAIN): 470}
    counts |= {("male", WORDS["home"][0]): 3, ("male", PLAIN): 497}
    leans = leans_of((gender, [word]) for (gender, word), n in counts.items() for _ in range(n))
    p_value = fisher_exact([[30, 470], [3, 497]], alternative="greater").pvalue
    assert leans["home"].q_value == pytest.approx(2 * p_value)


def test_one_long_description_makes_no_lean():
    rest = [(gender, [PLAIN]) for gender in ("female", "male") for _ in range(200)]
    assert leans_of([*rest, ("female", WORDS["looks"][:30])]) == {"looks": None}
    assert leans_of([*rest, *(("female", [word]) for word in WORDS["looks"][:30])])["looks"]


@pytest.fixture(scope="module")
def planted():
    lines = [f"In {year} she waited, and he waited." for year in range(1700, 1800)]
    lines += [f"In {year} she was {word}." for year, word in enumerate(LOOKS * 4, 1800)]
    lines += ["The sun fell on her hair and cheeks.", "The sun fell on his hair and the road."]
    return draw_portrait(read_document("\n\n".join(lines), "story.txt"))


def test_a_theme_leans_where_no_single_word_does(planted):
    looks = planted.themes.found[0]
    assert leaning(planted) == {}
    assert (looks.lean.gender, looks.counts) == ("female", {"female": 22, "male": 1})
    assert planted.themes.says.endswith("said of women is about “looks and body”.")
    assert "Looks and body: women 22, men 1; " in planted.to_text()


def test_a_theme_opens_its_sentences(planted):
    [theme] = page_of(planted).find_class("theme")
    assert {mark.text for mark in theme.iter("mark")} == {*LOOKS, "hair", "cheeks"}


def test_a_lean_that_is_one_characters_says_so():
    lines = [f"In {year} Mrs. Orr waited, and Mr. Lamb waited." for year in range(1700, 1800)]
    lines += [f"In {year} Mrs. Reid was {word}." for year, word in enumerate(LOOKS * 4, 1800)]
    portrait = draw_portrait(read_document("\n\n".join(lines), "story.txt"))
    assert portrait.themes.found[0].most_of == "Mrs. Reid"


def test_a_first_description_is_the_narrators_and_no_passing_feeling():
    lines = [
        "“Mrs. Reid is stingy,” said Mr. Lamb.",
        "Mrs. Reid was glad.",
        "Mrs. Reid was tall and thin.",
        "Mrs. Reid was clever.",
        "Mr. Lamb waited. Mr. Lamb left.",
    ]
    portrait = draw_portrait(read_document("\n\n".join(lines), "story.txt"))
    reid, lamb = portrait.first_descriptions
    assert (reid.name, reid.phrases, reid.line.text) == ("Mrs. Reid", ("tall and thin",), lines[2])
    assert (lamb.name, lamb.line) == ("Mr. Lamb", None)


@pytest.mark.parametrize(
    ("sentence", "phrases"),
    [
        ("Mrs. Reid was a woman of great patience.", ("a woman of great patience",)),
        ("Mrs. Reid, a stout widow, opened the door.", ("a stout widow",)),
        ("Mrs. Reid closed her grey eyes.", ("her grey eyes",)),
        ("Mrs. Reid had red hair.", ("red hair",)),
        ("Mrs. Reid closed her eyes.", ()),
        ("Mrs. Reid was ready.", ()),
        ("Mrs. Reid was not tall.", ()),
        ("Mrs. Reid was kind enough to come.", ()),
    ],
)
def test_what_counts_as_a_description(sentence, phrases):
    portrait = draw_portrait(read_document(f"Mrs. Reid came. {sentence}", "story.txt"))
    assert portrait.first_descriptions[0].phrases == phrases
