import csv
import io
import re

import pytest

from core.documents import read_document
from core.prose.portrait import CastCorrections, draw_portrait
from core.prose.portrait.present.export import cast_csv, quotes_csv
from tests.prose.portrait.ferry import DAYS, FERRY
from tests.prose.portrait.test_portrait import page_of


@pytest.fixture(scope="module")
def ferry():
    return draw_portrait(read_document(FERRY, "ferry.txt"))


def spoken_by(name):
    return sum(len(said.split()) for said in re.findall(f"“([^”]*)” said {name}", FERRY))


def test_speech_is_shown_by_character_and_gender_with_what_is_unknown(ferry):
    rows = page_of(ferry).xpath("//details[@name='portrait-speech']")
    shown = {row.findtext("summary/b"): int(row.find_class("figures")[0].text) for row in rows}
    words = {name: spoken_by(name) for name in ("Agnes", "Mrs. Reid", "Mr. Lamb", "Birdie", "Sam")}
    assert shown == words | {
        "No speaker found": 0,
        "Women": words["Agnes"] + words["Mrs. Reid"],
        "Men": words["Mr. Lamb"],
        "Gender unknown": words["Birdie"] + words["Sam"],
    }
    assert {each.text for each in rows[-1].find_class("who")} <= {"Birdie", "Sam"}
    assert "Give me 4 of those" in rows[-1].text_content()


def test_scenes_are_listed_with_their_lines(ferry):
    first = page_of(ferry).xpath("//details[@name='portrait-scene']")[0]
    assert "Agnes" in first.findtext("summary/b")
    assert "The ferry is late for the 4th time" in first.text_content()
    assert ferry.scenes.says in ferry.to_text()


def test_what_is_uncounted_is_said_until_the_narrator_is_set(ferry):
    assert str(5 * DAYS) in page_of(ferry).find_class("uncounted")[0].text
    assert ferry.narration.says in ferry.to_text()
    told = ferry.corrected(CastCorrections().set_narrator("nonbinary"))
    assert not page_of(told).find_class("uncounted")


def test_a_name_stays_text_everywhere(ferry):
    name = "=<img src=x>"
    renamed = ferry.corrected(CastCorrections().rename("Agnes", name).remove("Nobody"))
    assert not page_of(renamed).xpath("//img")
    assert f"{name} (woman)" in renamed.to_text()
    assert "no such name: Removed “Nobody”" in renamed.to_text()
    for table, column in ((cast_csv, "name"), (quotes_csv, "speaker")):
        assert f"'{name}" in {row[column] for row in csv.DictReader(io.StringIO(table(renamed)))}
