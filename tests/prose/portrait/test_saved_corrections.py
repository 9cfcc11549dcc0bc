import json
from dataclasses import replace

import pytest

from core.cli import main
from core.documents import read_document
from core.errors import DecisionsError
from core.prose import (
    Decisions,
    Kept,
    Manuscripts,
    Settings,
    check,
    read_decisions,
    write_decisions,
)
from core.prose.portrait import CastCorrections
from tests.prose.portrait.ferry import FERRY

NONE = CastCorrections()
MERGED = NONE.merge("Birdie", into="Agnes")
SAVED = (
    MERGED.rename("Agnes", "Agnès Orr")
    .set_gender("Sam", "nonbinary")
    .remove("Leith")
    .set_narrator("male")
)


@pytest.fixture(scope="module")
def version_2(root):
    """Never regenerate this file: writers have files like it."""
    return root / "tests/fixtures/decisions/version_2.json"


def test_version_2_is_read_for_ever(version_2):
    assert read_decisions(version_2.read_bytes()) == Decisions(cast=SAVED)


@pytest.mark.parametrize(
    ("cast", "version"), [(NONE, 1), (NONE.set_narrator("female"), 2), (MERGED, 2), (SAVED, 2)]
)
def test_only_a_file_with_corrections_needs_version_2(cast, version):
    text = write_decisions(Decisions(cast=cast))
    assert (json.loads(text)["version"], "cast" in json.loads(text)) == (version, version == 2)
    assert read_decisions(text).cast == cast


def test_no_wrong_correction_gets_past_the_reader(version_2):
    whole = json.loads(version_2.read_bytes())
    for holder in (whole["cast"], whole["cast"]["edits"][0], whole["cast"]["edits"][2]):
        for key, right in list(holder.items()):
            for holder[key] in (1.5, "\x1b[2J", " ", [[]], {"a": 1}):
                with pytest.raises(DecisionsError, match="cast"):
                    read_decisions(json.dumps(whole))
            holder[key] = right


@pytest.mark.parametrize(
    ("own", "other", "both"),
    [
        (NONE, SAVED, SAVED),
        (SAVED, SAVED, SAVED),
        (MERGED, SAVED, SAVED),
        (SAVED, NONE.set_narrator("female").set_gender("Sam", "male"), SAVED),
        (MERGED, NONE.remove("Birdie").remove("Leith"), MERGED.remove("Leith")),
    ],
)
def test_corrections_already_made_stand_against_a_file(own, other, both):
    assert Decisions(cast=own).merged(Decisions(cast=other)).cast == both


def test_corrections_are_undone_and_follow_their_own_manuscript():
    document, manuscripts = read_document(FERRY, "ferry.txt"), Manuscripts()
    manuscripts.open(document)
    history = manuscripts.current
    history.judged(replace(check("It rained."), document=document, findings=()))
    history.correct_cast(MERGED, "Merged")
    history.correct_cast(SAVED, "More")
    history.undo()
    assert (history.decisions.cast, manuscripts.has_unsaved) == (MERGED, True)

    later = Manuscripts(kept=[Kept("key", "ferry.txt", read_decisions(history.file(Settings())))])
    later.open(read_document("Another book begins with the rain.", "other.txt"))
    assert not later.current.decisions.cast
    later.open(read_document(f"{FERRY}\n\nThe end came at last.", "ferry 2.txt"))
    assert later.current.decisions.cast == MERGED


@pytest.mark.parametrize(
    ("flags", "narrator"), [([], "male"), (["--narrator", "female"], "female")]
)
def test_the_command_applies_them_and_a_flag_wins(version_2, tmp_path, capsys, flags, narrator):
    (book := tmp_path / "ferry.txt").write_text(FERRY, "utf-8")
    main(["check", str(book), "--portrait", "--format=json", f"--decisions={version_2}", *flags])
    portrait = json.loads(capsys.readouterr().out)["documents"][0]["portrait"]
    assert {each["name"]: each["gender"] for each in portrait["cast"]} == {
        "Narrator": narrator,
        "Agnès Orr": "female",
        "Mrs. Reid": "female",
        "Mr. Lamb": "male",
        "Sam": "nonbinary",
    }
    assert [edit["name"] for edit in portrait["unapplied"]] == ["Leith"]
