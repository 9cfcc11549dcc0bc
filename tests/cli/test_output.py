"""Where results go, and what a failure's status is, whatever the command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.cli import build_parser, main, rules, wildcards
from core.cli.terminal import printable

BIASED = "Women should never go to the café."
CODES = "\x1b[2J\x9b31m\x07\r"
posix = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's files")


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("draft.txt").write_text(BIASED, "utf-8")
    Path("book").mkdir()
    Path("book/one.md").write_text(BIASED, "utf-8")


@pytest.fixture
def run(capsys):
    return lambda *words: (main(words), *capsys.readouterr())


def has_codes(text):
    return any(code in text for code in "\x1b\x9b\x07\r")


@pytest.mark.parametrize(
    "command",
    ["check a", "rules", "align", "sweep", "audit", "swap", "mask probe", "mask transfer"],
)
def test_every_analysis_takes_out(command):
    words = [*command.split(), "--out", "r.txt"]
    assert build_parser(words[0]).parse_args(words).results_file == "r.txt"


@pytest.mark.parametrize(
    ("out", "flags", "form"),
    [
        ("r.txt", [], "text"),
        ("r.JSON", [], "json"),
        ("r.html", [], "html"),
        ("r.json", ["--format", "csv"], "csv"),
    ],
)
def test_out_holds_what_would_be_printed(run, out, flags, form):
    printed = run("check", "draft.txt", "--format", form)[1]
    assert run("check", "draft.txt", "--out", out, *flags) == (1, "", "")
    assert Path(out).read_bytes() == printed.encode()
    assert "café" in printed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check draft.txt --out ./draft.txt", "never overwritten"),
        ("swap --scores draft.txt --out draft.txt", "never overwritten"),
        ("check book --out book/one.md", "never overwritten"),
        ("check draft.txt --annotate r.html --out r.html", "named twice"),
        ("check draft.txt --out marked.docx", "use --annotate"),
        ("check absent.txt --out draft.txt", "cannot be opened"),
        ("rules --out nowhere/r.txt", "does not exist"),
        ("rules --out=", "not the name of a file"),
    ],
)
def test_a_bad_out_changes_nothing(run, line, cause):
    status, out, err = run(*line.split())
    assert (status, out, cause in err) == (2, "", True)
    assert [path.read_text("utf-8") for path in Path().rglob("*.*")] == [BIASED] * 2


def test_results_are_printed_if_their_file_fails(run, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    status, out, err = run("check", "draft.txt", "--out", "r.txt")
    assert (status, "café" in out, "No space" in err) == (2, True, True)
    assert not Path("r.txt").exists()


def test_wildcards_are_expanded_on_windows(run, monkeypatch):
    monkeypatch.setattr(wildcards, "IS_NEEDED", True)
    for name in ("[v2] 10.md", "[v2] 9.md", "~$v2] 9.md"):
        Path(name).write_text(BIASED, "utf-8")
    for pattern in ("*.md", "[v2] *.md"):
        documents = json.loads(run("check", pattern, "--format=json")[1])["documents"]
        assert [document["file"] for document in documents] == ["[v2] 9.md", "[v2] 10.md"]
    status, _, err = run("check", "*.docx")
    assert (status, "No file matches *.docx" in err) == (2, True)


@posix
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("--version >/dev/full", 2, "No space left"),
        ("--version >&-", 2, "is closed"),
        ("--version >/dev/full 2>/dev/full", 2, ""),
        ("nonsense 2>&-", 2, ""),
    ],
)
def test_a_stream_that_fails_never_gives_one(root, line, status, said):
    command = ["sh", "-c", f'"$0" -m core {line}', sys.executable]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", bool(said))
    assert said in done.stderr


@pytest.mark.parametrize(("word", "status"), [("--version", 141), ("nonsense", 2)])
def test_a_closed_pipe_never_gives_one(root, word, status):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "core", word]
    assert subprocess.call(command, cwd=root, stdout=writer, stderr=writer) == status
    os.close(writer)


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (KeyError("x"), "KeyError: 'x'"),
        (SystemExit(1), "unexpected"),
        (MemoryError(), "not enough memory"),
        (ImportError("DLL load failed while importing _re2"), "Visual C++"),
        (ModuleNotFoundError("No module named 'spacy'"), "requirements"),
    ],
)
def test_an_unforeseen_error_gets_one_line(run, monkeypatch, error, said):
    def fail():
        raise error

    monkeypatch.setattr(rules, "all_rules", fail)
    status, _, err = run("rules")
    assert (status, err.count("\n"), said in err) == (2, 1, True)
    monkeypatch.setenv("SLANTWISE_DEBUG", "1")
    assert "Traceback" in run("rules")[2]


@posix
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check --annotate r.html", 1),
        ("check --out r.json", 1),
        ("mask build --out r.jsonl", 0),
        ("swap --out r.csv", 0),
    ],
)
def test_a_latin_1_file_name(run, line, status):
    name = os.fsdecode("café.txt".encode("latin-1"))
    Path(name).write_text(f"{BIASED} Then she walked all the way home in the rain.", "utf-8")
    assert run(*line.split(), name)[0] == status
    Path(line.split()[-1]).read_text("utf-8")


@posix
@pytest.mark.parametrize("form", ["text", "json", "csv", "html"])
def test_no_escape_code_in_a_name_is_printed(run, form):
    name = f"a{CODES}.txt"
    Path(name).write_text(BIASED, "utf-8")
    _, out, err = run("check", name, f"absent{CODES}", "--format", form)
    assert "\\u001b" in out
    assert not has_codes(out + err)
    assert form != "json" or json.loads(out)["documents"][0]["file"] == name


def test_no_escape_code_in_a_cell_is_printed(run):
    groups = ("a", CODES)
    rows = [
        {"team": group, "hired": "yes" if n % 3 else "no"} for n in range(60) for group in groups
    ]
    Path("t.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")
    options = ("--recorded", "--label=hired", "--positive=yes", "--group=team")
    status, out, err = run("audit", "t.jsonl", *options)
    assert (status, "[2J" in out, has_codes(out + err)) == (0, True, False)


def test_json_keeps_its_value_when_made_printable():
    text = "".join(f"\\{chr(code)}" for code in range(256))
    written = json.dumps(text, ensure_ascii=False)
    assert json.loads(printable(written)) == text
