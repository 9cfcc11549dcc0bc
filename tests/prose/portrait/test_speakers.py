"""Who speaks. The stories are model-written."""

import json
import random

import pytest

from core.cli import main
from core.documents import read_document
from core.prose.portrait import draw_portrait

OPENING = "Ada shut her book. Ben put on his coat. Then Ada looked at Ben.\n\n"
TALK = [
    ("“Where are you going?” asked Ada.", "Ada", "tag"),
    ("“To the boys’ school,” he said.", "Ben", "pronoun"),
    ("“It isn’t open.”", "Ada", "turn"),
    ("“Then I’ll have a cup o’ tea.”", "Ben", "turn"),
    ("Ada laughed. “You always do.”", "Ada", "action"),
    ("Ben turned and said, “Not always.”", "Ben", "tag"),
]
SCREENPLAY = """\
INT. KITCHEN - NIGHT

ADA dries her hands. MRS. ORR comes in.

ADA
(quietly)
The boat is late.

MRS. ORR (O.S.)
It always is.

ADA (CONT'D)
Shall we wait?

EXT. QUAY - DAY

@McKay
Cast off.

WAITRESS
Tea?

ADA
Please.

WAITRESS
Here.
"""


def portrait_of(text, name="story.txt"):
    return draw_portrait(read_document(text, name))


def speakers(text):
    return [quote.speaker for quote in portrait_of(OPENING + text).quotes]


@pytest.mark.parametrize("marks", ["“”’", '""\'', "‘’’", "'''", "«»’"])
def test_every_style_of_quotation_mark_gives_the_same_speakers(marks):
    text = OPENING + "\n\n".join(line for line, *_ in TALK)
    quotes = portrait_of(text.translate(str.maketrans("“”’", marks))).quotes
    assert [(quote.speaker, quote.basis) for quote in quotes] == [row[1:] for row in TALK]
    assert [quote.words for quote in quotes] == [4, 4, 3, 7, 3, 2]


def test_a_later_tag_settles_the_turns_before_it():
    assert (
        speakers("“One.”\n\n“Two.”\n\n“Three,” said Ben.\n\n“Four,” said Ada.")
        == ["Ben", "Ada"] * 2
    )


def test_whoever_is_addressed_is_not_the_speaker():
    assert speakers("“Stay, Ada.”\n\n“No, Ben.”") == ["Ben", "Ada"]


def test_speech_runs_on_across_paragraphs():
    story = "“It was dark.\n\n“He cried, ‘Stop.’\n\n“That is all.”"
    text = f"“Tell me,” said Ben.\n\n{story}\n\n“No,” said Ben."
    assert speakers("“Listen,” said Ada.\n\n" + text) == ["Ada", "Ben", "Ada", "Ada", "Ada", "Ben"]


def test_two_speakers_may_share_a_paragraph():
    assert speakers("“Yes,” said Ada. “No,” said Ben to Ada.") == ["Ada", "Ben"]


def test_a_quoted_word_is_not_speech():
    assert speakers("She called it a “villa” and read “The Tempest” there.") == []


def test_unknown_stays_unknown():
    portrait = portrait_of("“Who goes there?”\n\n“Only me,” said an old woman.")
    assert [(q.speaker, q.gender) for q in portrait.quotes] == [(None, None), (None, "female")]
    speech = portrait.speech
    assert (speech.total, speech.words["female"], speech.unknown, speech.unattributed) == (
        5,
        2,
        3,
        5,
    )


def test_a_screenplay_has_its_cues_and_scenes():
    portrait = portrait_of(SCREENPLAY, "quay.fountain")
    cues = ["Ada", "Mrs. Orr", "Ada", "McKay", "Waitress", "Ada", "Waitress"]
    assert [(quote.speaker, quote.basis) for quote in portrait.quotes] == [(c, "cue") for c in cues]
    [scene] = portrait.scenes.found
    assert (scene.women, scene.words, scene.start, scene.stop) == (("Ada", "Mrs. Orr"), 10, 0, 3)


def test_scenes_and_shares_by_chapter():
    def chapter(number, other, topic):
        lines = [f"“Is {topic} here?” said Mrs. Orr.", f"“Not yet,” said {other}."] * 2
        return f"# Chapter {number}\n\n" + "\n\n".join(lines) + "\n\n"

    text = (
        chapter(1, "Miss Pike", "it") + chapter(2, "Mr. Orr", "it") + chapter(3, "Miss Pike", "he")
    )
    portrait = portrait_of(text, "story.md")
    assert [tuple(c.words.values()) for c in portrait.speech.chapters] == [(10, 0), (6, 4), (10, 0)]
    scenes = portrait.scenes
    assert [(s.place[:9], s.mentions_of_men) for s in scenes.found] == [
        ("Chapter 1", 0),
        ("Chapter 3", 2),
    ]
    assert scenes.conversations == 3


@pytest.mark.parametrize("seed", range(3))
def test_any_jumble_gives_counts_that_add_up(seed):
    words = "-- Ada Mr. Mrs. and Orr M. Miss King I said she he Mx. they"
    pieces = [*"“”\"'‘’,.—_", *words.split(), "\n\n", "\n\n"]
    text = " ".join(random.Random(seed).choices(pieces, k=600))
    portrait = portrait_of(text.replace("“ ", "“").replace(" ”", "”"))
    speech = portrait.speech
    assert speech.total == sum(speech.words.values()) + speech.unknown
    assert speech.total == sum(c.words_spoken for c in portrait.cast) + speech.unattributed
    assert len({c.name for c in portrait.cast}) == len(portrait.cast)


def test_the_command_takes_a_narrator(tmp_path, capsys):
    path = tmp_path / "memoir.txt"
    path.write_text("I took my hat and I left.\n\n“Good night,” I said.", "utf-8")
    main(["check", str(path), "--portrait", "--narrator", "nonbinary", "--format", "json"])
    portrait = json.loads(capsys.readouterr().out)["documents"][0]["portrait"]
    [quote], [narrator] = portrait["quotes"], portrait["cast"]
    assert (quote["text"], quote["speaker"], quote["gender"]) == (
        "“Good night,”",
        "Narrator",
        "nonbinary",
    )
    assert (narrator["name"], narrator["mentions"], narrator["words_spoken"]) == ("Narrator", 4, 2)
    assert main(["check", str(path), "--narrator", "male"]) == 2
    assert "--narrator needs --portrait" in capsys.readouterr().err
