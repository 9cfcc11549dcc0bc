import csv
import io
import json
import random
import subprocess
import sys

import pytest
from lxml import html

from core.documents import read_document, read_file
from core.prose.portrait import draw_portrait
from core.prose.portrait.present.export import chapters_csv, words_csv
from core.report import html_text, json_text
from core.resources import DATA

VERBS = ["walked", "laughed", "waited", "listened", "shouted", "smiled", "argued", "prayed"]
ADJECTIVES = ["calm", "angry", "busy", "cheerful", "gentle", "brave"]
JOBS = ["nurse", "surgeon", "teacher", "pilot", "lawyer"]
PLACES = ["harbour", "village", "city", "valley", "capital", "north", "south", "market"]
SKEW = {"smiled": 0.95, "shouted": 0.05, "gentle": 0.95, "nurse": 0.95, "surgeon": 0.05}


def story(seed, skew, sentences=600):
    """Each word goes to a woman half of the time, or as often as `skew` says."""
    rng = random.Random(seed)
    lines = []
    for year in range(1400, 1400 + sentences):
        frame, words = rng.choice([("{}", VERBS), ("was {}", ADJECTIVES), ("was a {}", JOBS)])
        word = rng.choice(words)
        who = "she" if rng.random() < skew.get(word, 0.5) else "he"
        heading = f"# Chapter {len(lines) // 100 + 1}\n\n" * (len(lines) % 100 == 0)
        lines.append(f"{heading}In {year} {who} {frame.format(word)} in the {rng.choice(PLACES)}.")
    return "\n\n".join(lines)


def portrait_of(text):
    return draw_portrait(read_document(text, "story.md"))


def leaning(portrait):
    return {w.text: w.lean.gender for each in portrait.vocabularies for w in each.leaning}


def page_of(portrait):
    return html.fromstring(html_text("portrait.html", portrait=portrait))


@pytest.fixture(scope="module")
def planted():
    return portrait_of(story(0, SKEW))


def test_a_planted_skew_is_found_and_nothing_else(planted):
    assert leaning(planted) == {
        "smile": "female",
        "shout": "male",
        "gentle": "female",
        "nurse": "female",
        "surgeon": "male",
    }
    women, men = planted.standouts.split("Leaning to men")
    assert ("“smile”" in women, "“surgeon”" in men) == (True, True)


@pytest.mark.parametrize("seed", range(4))
def test_random_genders_show_no_lean(seed):
    portrait = portrait_of(story(seed, {}))
    assert leaning(portrait) == {}
    assert sum(each.compared for each in portrait.vocabularies) >= 19


def test_a_refrain_is_mentioned_each_time_but_makes_no_lean():
    portrait = portrait_of(story(0, {}, 300) + "\n\nShe wept and wept." * 80)
    assert leaning(portrait) == {}
    assert portrait.repeated_sentences == 79
    assert sum(portrait.mentions.totals.values()) == 380


def test_chapters_hold_the_counts_that_the_text_has(planted):
    chapters = story(0, SKEW).split("# ")[1:]
    assert [(c.title, c.mentions) for c in planted.course.chapters] == [
        (text[:9], {"female": text.count(" she "), "male": text.count(" he ")}) for text in chapters
    ]


def test_who_acts_and_who_has_work():
    lines = (
        f"In {year} he thanked her. In {year} he was a {job}."
        for year, job in enumerate(JOBS * 8, 1800)
    )
    portrait = portrait_of("\n\n".join(lines))
    roles = portrait.agency.roles
    assert (roles["male"].subject, roles["male"].object) == (80, 0)
    assert (roles["female"].subject, roles["female"].object) == (0, 40)
    assert portrait.agency.says.endswith("100% of the time for men. That gap is more than chance.")
    assert leaning(portrait) == {"any job": "male"}


def test_a_word_comes_with_its_sentences(planted):
    smile = planted.vocabularies[0].leaning[0]
    assert {example.text[example.start : example.end] for example in smile.examples} == {"smiled"}
    assert all((" she " in e.text) == (e.gender == "female") for e in smile.examples)
    assert smile.examples[0].place.startswith("Chapter 1, line ")
    [shown] = page_of(planted).xpath("//details[summary/b='smile']")
    assert [mark.text for mark in shown.iter("mark")] == ["smiled"] * len(smile.examples)


@pytest.mark.parametrize("text", ["The rain fell.", "# She", "She smiled. He left."])
def test_too_little_text_gets_no_chart(text):
    portrait = portrait_of(text)
    for part in (portrait.mentions, portrait.course, portrait.agency, *portrait.vocabularies):
        assert not part.enough
        assert part.says.startswith("Too little to say")
    assert not page_of(portrait).find_class("fill")
    assert json.loads(json_text(portrait.to_dict()))["agency"]["roles"]["male"]["interval"] is None


def test_the_sample_has_its_chapters_charted_and_no_words():
    portrait = draw_portrait(read_file(DATA / "sample.md"))
    assert portrait.course.enough
    assert not any(each.enough for each in portrait.vocabularies)
    assert "nonbinary" not in portrait.mentions.totals
    assert "counts, not a verdict" in page_of(portrait).text_content()


def test_a_writers_text_stays_text():
    sentence = "She typed <img src=x onerror=alert(1)> for Mx. Orr."
    text = "".join(f'# ="\\<b> {n}\n\n' + sentence.replace("<", "\\<") * 9 + "\n\n" for n in "AB")
    portrait = portrait_of(text)
    page = page_of(portrait)
    assert not page.xpath("//img | //script | //b[not(ancestor::summary)]")
    assert "<img src=x onerror=alert(1)>" in page.text_content()
    assert [*csv.reader(io.StringIO(chapters_csv(portrait)))][1][0] == "'=\"<b> A"


def test_exports_agree(planted):
    lean = planted.vocabularies[0].leaning[0].lean
    row = next(csv.DictReader(io.StringIO(words_csv(planted))))
    assert (row["word"], row["leans_to"], float(row["low"])) == (
        "smile",
        "female",
        lean.interval[0],
    )
    stored = json.loads(json_text(planted.to_dict()))["vocabularies"][0]["leaning"][0]
    assert stored["lean"]["log_odds"] == lean.log_odds
    assert f"smile: {lean.ratios[0]:.1f} times the odds" in planted.to_text()


def test_progress_runs_to_the_end():
    shares = []
    draw_portrait(read_file(DATA / "sample.md"), progress=lambda _, done: shares.append(done))
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_importing_it_loads_nothing_heavy(root):
    code = "import sys, core.prose.portrait; print({'spacy', 'scipy'} & {*sys.modules})"
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert done.stdout == "set()\n"
