"""`check` with --apply, with --style, and on a folder."""

import csv
import io
import json
import shutil
import sys
from pathlib import Path

import docx
import pytest

from core.cli import main
from core.documents import join_documents, natural_key, read_document, read_file
from core.prose import Decisions, Editor, check, read_house_style, write_decisions

PILOT, TENANT = "Every pilot must renew his licence.", "Each tenant must pay his rent on time."
DRAFT = f"# Rules\r\n\r\n> {PILOT.replace('his', '*his*')}\r\n\r\nAsk a freshman.\r\n"
STYLE = 'version = 1\nname = "Harbour Press"\n[terms]\nfreshman = "new student"\n'
CHAPTERS = ["ch1.md", "Ch2.docx", "ch10.txt", "part 2/ch1.md"]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("draft.md").write_bytes(DRAFT.encode("utf-16"))
    Path("style.toml").write_text(STYLE)
    Path("none.json").write_text(write_decisions(Decisions()))
    Path("book/part 2").mkdir(parents=True)
    Path("book/ch1.md").write_text(f"It rained all that day.\n\n{PILOT}\n")
    word = docx.Document()
    word.add_paragraph(TENANT)
    word.save("book/Ch2.docx")
    Path("book/ch10.txt").write_text("The harbour was quiet that night.")
    Path("book/part 2/ch1.md").write_text("A good doctor always listens to his patients.")
    return lambda words: (main(["check", *words.split()]), *capsys.readouterr())


def accept_all(document, method=None):
    review, decisions = check(document, method), Decisions()
    for index, finding in review.everything():
        decisions = decisions.accept(review, index, finding, finding.suggestions[0])
    Path("saved.json").write_text(write_decisions(decisions), encoding="utf-8")


def as_uploaded():
    """The book as the page has it: in any order, and with no folder before the names."""
    names = sorted(set(CHAPTERS), key=natural_key)
    return join_documents(read_document(Path("book", name).read_bytes(), name) for name in names)


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_apply_writes_the_accepted_changes_of_the_rules_and_the_style(run):
    accept_all(read_file("draft.md"), Editor(style=read_house_style("style.toml")))
    status, out, err = run("draft.md --style style.toml --decisions saved.json --apply out.md")
    assert (status, err) == (1, "")
    assert "House style: Harbour Press (1 term)." in out
    wanted = DRAFT.replace("*his*", "*their*").replace("freshman", "new student")
    assert Path("out.md").read_bytes() == wanted.encode("utf-16")
    assert run("out.md --style style.toml")[0] == 0
    assert "give it with --style" in run("draft.md --decisions saved.json")[2]


def test_apply_takes_standard_input(run, monkeypatch):
    accept_all(read_document(PILOT))
    with Path("book/ch1.md").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        run("- --decisions saved.json --apply out.txt")
    assert "renew their licence" in Path("out.txt").read_text()


def test_apply_says_which_changes_found_no_place(run):
    accept_all(read_file("book/ch1.md"))
    Path("edited.md").write_text("It rained all that day.\n\nEvery pilot must show his licence.\n")
    err = run("edited.md --decisions saved.json --apply out.md")[2]
    assert "No change was made for 1 accepted finding" in err
    assert "nothing was changed" in err
    assert Path("out.md").read_bytes() == Path("edited.md").read_bytes()


def test_a_folder_is_one_book_in_natural_order(run):
    for name in (".hidden.md", ".git/a.txt", "~$Ch2.docx", "cover.png", "book-decisions.json"):
        Path("book", name).parent.mkdir(exist_ok=True)
        Path("book", name).write_text("Women are too emotional to lead.")
    status, out, err = run("book/")
    assert (status, err) == (1, "")
    places = [line.partition(": ")[0] for line in out.splitlines() if line.startswith("book")]
    wanted = ["ch1.md:3:24", "Ch2.docx:paragraph 1", "part 2/ch1.md:1:33"]
    assert places == [*(f"book/{place}" for place in wanted), "book"]
    result = json.loads(run("book --format json --portrait")[1])
    [book] = result["books"]
    assert [d["file"] for d in result["documents"]] == [f"book/{name}" for name in CHAPTERS]
    assert book["files"] == [d["file"] for d in result["documents"]]
    assert (book["summary"]["sentences"], book["summary"]["flagged"]) == (5, 3)
    assert book["portrait"]
    rows = csv.DictReader(io.StringIO(run("book --format csv")[1]))
    assert [row["file"] for row in rows] == [f"book/{place.split(':')[0]}" for place in wanted]
    assert "book/Ch2.docx, paragraph 1" in run("book --format html")[1]
    assert "books" not in json.loads(run("book/ch1.md book/ch10.txt --format json")[1])


def test_what_is_no_chapter_is_left_out_aloud(run, manuscripts):
    before = run("book --annotate book/report.html")[1]
    shutil.copy("book/Ch2.docx", "book/Ch2-slantwise.docx")
    shutil.copy(manuscripts / "pdf_running_header.pdf", "book/ch1.pdf")
    Path("book/ch11.md").write_text("\n")
    Path("book/again").symlink_to(".")
    status, out, err = run("book")
    assert (status, out, err.count("Left out")) == (1, before, 5)


def test_a_chapter_that_cannot_be_read_fails_the_check_and_its_findings_have_not_gone(run):
    accept_all(as_uploaded())
    Path("book/Ch2.docx").write_bytes(b"PK\x03\x04 broken")
    status, out, _ = run("book --decisions saved.json --format json")
    result = json.loads(out)
    assert (status, [error["file"] for error in result["errors"]]) == (2, ["book/Ch2.docx"])
    assert (len(result["documents"]), result["books"][0]["gone"]) == (3, None)


def test_the_decisions_of_uploaded_files_correct_and_mark_their_folder(run):
    accept_all(as_uploaded())
    before = contents("book")
    _, out, err = run("book --decisions saved.json --apply out")
    assert "0 new, 0 gone" in out
    assert "book/Ch2.docx is DOCX; use --annotate" in err
    texts = {name: data for name, data in before.items() if name != "Ch2.docx"}
    assert contents("out") == {n: data.replace(b" his ", b" their ") for n, data in texts.items()}
    assert run("book --decisions saved.json --apply out --annotate out")[::2] == (1, "")
    assert set(contents("out")) == {*before, *(f"{name}.html" for name in texts)}
    assert read_file("out/Ch2.docx").blocks[0].text == TENANT.replace("his", "their")
    assert contents("book") == before


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("draft.md --apply ./draft.md", "never overwritten"),
        ("draft.md --apply soft.md", "never overwritten"),
        ("soft.md --apply hard.md", "never overwritten"),
        ("draft.md --apply none.json", "never overwritten"),
        ("draft.md --style style.toml --apply style.toml", "never overwritten"),
        ("draft.md --apply out.docx", "use --apply out.md"),
        ("draft.md --apply out --annotate ./out", "the same file"),
        ("draft.md soft.md --apply out.md", "one manuscript at a time"),
        ("book/Ch2.docx --apply out.docx", "use --annotate to get its changes as tracked"),
        ("book --apply book", "never overwritten"),
        ("book --apply book/new", "name a folder outside it"),
        ("book --annotate alias/new", "name a folder outside it"),
        ("book --apply linked", "never overwritten"),
        ("book --apply nested", "never overwritten"),
        ("book --apply draft.md", "not a folder"),
        ("book --annotate new.docx", "not a folder"),
        ("book --apply absent/out", "does not exist"),
        ("linked/empty", "has no manuscript"),
        ("draft.md --style none.json", "none.json: This house style is not valid TOML"),
        ("draft.md --style absent.toml", "absent.toml: This file cannot be opened"),
        ("draft.md --style style.toml --method classic", "--style needs --method editor"),
    ],
)
def test_a_refusal_comes_first_and_touches_nothing(run, monkeypatch, words, said):
    Path("soft.md").symlink_to("draft.md")
    Path("hard.md").hardlink_to("draft.md")
    Path("alias").symlink_to("book")
    Path("linked/empty").mkdir(parents=True)
    Path("linked/ch10.txt").hardlink_to("book/ch1.md")
    Path("nested").mkdir()
    Path("nested/part 2").symlink_to("../book/part 2")
    monkeypatch.delattr(Editor, "judge")
    before = contents(".")
    status, out, err = run(f"{words} --decisions none.json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert said in err
    assert contents(".") == before


def test_apply_needs_decisions(run):
    assert "needs --decisions" in run("draft.md --apply out.md")[2]
