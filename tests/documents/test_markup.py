"""The formats that are written as text: what is read, where it stands, and how it is escaped."""

import html
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.documents import FORMATS, read_document, read_file
from core.errors import DocumentError
from core.prose.editor.dialogue import spoken_in
from tests.documents.office_files import texts

MARKUP = Path(__file__).parents[1] / "fixtures/markup"
EXPECTED = json.loads((MARKUP / "expected.json").read_text("utf-8"))
SEEDED = settings(derandomize=True, deadline=None, max_examples=60, database=None)

MARKDOWN = {
    "admonition": (
        '!!! note "A b"\n    C d.\n\n\n    ???+ tip\n\n        E.\n\n    ```\n    x\n    ```\nF.',
        ["A b", "C d.", "E.", "F."],
    ),
    "tabs": ('=== "A"\n\n    B.\n\n=== "C"\n\tD.', ["A", "B.", "C", "D."]),
    "exclamation": ("!!! What a day.", ["!!! What a day."]),
    "wiki links": ("[[x/y|A]] [[b]] [[x/c#^x]] ![[x.png]] [[1]](x).", ["A b c [1]."]),
    "wiki link in a table": ("| A |\n|-|\n| [[x\\|B]] |", ["cell: A", "cell: B"]),
    "highlight": ('A ==**"b"** [[x|c]]== d == e == f.', ['A "b" c d == e == f.']),
    "comments": (
        "A %%x%% b. %% x\n\n# x\n\n- x %% C `%%` d.\n\nE 5%% f 6%%.",
        ["A b. C d.", "E 5%% f 6%%."],
    ),
    "comment sign in code": ("```\n%%\n```\n\nA.\n\n```\n%%\n```", ["A."]),
    "callout": ("> [!tip]- A b\n> C d. ^x1y2z3\n\n> [!NOTE]\n> E.", ["A b", "C d.", "E."]),
    "tags": ("#x #x/y\n\nThe #MeToo years.", ["The #MeToo years."]),
    "formulas": ("A $x_1$ b \\(x\\), c\n$$\nx\n- x\n=\n$$\nd.", ["A b, c d."]),
    "prices": (
        "From $5 to US$ 6, or $$ for a meal and $$$.",
        ["From $5 to US$ 6, or $$ for a meal and $$$."],
    ),
    "citations": ("A [see @x, p. 3; -@y]. B [@x]. Ask @c.", ["A. B. Ask @c."]),
    "raised numbers": ("It rose.<sup>3,4</sup> It fell.^5^", ["It rose. It fell."]),
    "templates": ("{{< x y=1 >}}\nA {{ x }} b.\n{% comment %}\nx\n{% endcomment %}", ["A b."]),
    "critic": ("A {--x--}{++b++} {~~x~>c~~} {==d==}{>>x<<}.", ["A b c d."]),
    "myst": ("(x)=\n```{note} A\n:class: x\nB {ref}`x` c.\n```\nD.", ["A", "B c.", "D."]),
    "definition": ("A\n:   B.\n\n    C.", ["A", "B.", "C."]),
    "loose links": ("[One][x] and [two](x y.md).", ["One and two."]),
    "lost subject": (
        "It ran. `x` does not. See Fig. `x` too.",
        ["It ran.", "does not. See Fig. too."],
    ),
}
PANDOC = {
    "chunk": ('A.\n```{r, fig.cap="`x`"}\nx\n```\nB `r x` c.', ["A.", "B c."]),
    "divisions": ('::: {.x title="A"}\nB\n:::\n::: x\nC\n:::', ["A", "B", "C"]),
    "attributes": ("# A {-}\n[B]{.x} [c](x){x='y z'}", ["heading: A", "B c"]),
    "references": (
        "As @x:y says in \\@ref(x), write to a@b.org.",
        ["As says in, write to a@b.org."],
    ),
    "latex": ("\\newpage\n\nA \\emph{b}\n\\begin{align}\nx\n\\end{align}\nc.", ["A b c."]),
    "figure": ("![A *b*.](x.png){#fig-x}\n\nC " + "d " * 20, ["box: A b.", "C" + " d" * 20]),
    "lettered list": ("a.  B.\n\n    C.\n(b) D.", ["B.", "C.", "D."]),
    "grid table": ("+---+---+\n| A | B |\n+===+===+\n| C | D |\n+---+---+", ["A", "B", "C", "D"]),
}
MDX = {
    "modules": ("import X from 'x'\nexport const x = {\n\n  y: 1,\n}\n\nA b.", ["A b."]),
    "prose about imports": ("import duties rose.", ["import duties rose."]),
    "components": (
        '<Tabs>\n  <Tab x={{y: "}>"}}\n    z="x"\n>\n    A b.\n</Tab>\n</Tabs>\nC <X>d</X><X/>.',
        ["A b.", "C d."],
    ),
    "expressions": ("A {x.y} b. {/* x's\n\nx */}\n\n<p style={{x: 1}}>C</p>", ["A b.", "C"]),
    "admonition": (":::tip[A b]\nC.\n:::", ["A b", "C."]),
}
LATEX = {
    "frame": (
        "\\documentclass{x}\\title{A}\\author{x}\nx\\begin{document}\\maketitle B\\end{document}x",
        ["heading: A", "B"],
    ),
    "comments": ("A% x\n  b 5\\% c\n% x\nd % x\n \nE", ["Ab 5% c d", "E"]),
    "characters": (
        r"``Caf\'e''---na\"{\i}ve Stra\ss e~\& \c c\ldots",
        ["“Café”—naïve Straße & ç…"],
    ),
    "styles": (
        r"\section*[x]{A}\label{x} {\em B} \textcolor{x}{c} \href{x%y}{d}",
        ["heading: A", "B c d"],
    ),
    "citations": (r"Yes~\citep[x][x]{x}. \citet{x} says b \autocites{x}{x}.", ["Yes.", "says b."]),
    "note": (r"A\footnote{B.} c.", ["A c.", "note: B."]),
    "formulas": (r"A $x$$y$ b \(x\) $60\%$ c \[x \text{ $x$ }.\] D", ["A b 60% c. D"]),
    "open formula": ("A $ b\n\nC $x$ d", ["A b", "C d"]),
    "code": (
        "A \\verb|%{| b\n\\begin{lstlisting}\n$ x {\n\\end{lstlisting}\nC {\\tt x} d",
        ["A b", "C d"],
    ),
    "lists": (r"\begin{description}[x=y]\item[A] B \item C\end{description}", ["A", "B", "C"]),
    "table": (
        r"\begin{tabular}{>{$}l<{$}p{2cm}}A & B\\[2pt]\cmidrule(l){1-2}\multicolumn{2}{c}{C}"
        r"\end{tabular}",
        ["cell: A", "cell: B", "cell: C"],
    ),
    "float": (
        r"A \begin{figure}[h]\includegraphics[x]{x}\caption{B.}\end{figure} c.",
        ["A c.", "note: B."],
    ),
    "switched off": (r"A \iffalse x \ifx x\fi x\else b\fi\ \todo{x}\replaced{c}{x}", ["A b c"]),
    "macros": (r"\newcommand{\cut}[1]{}\def\pair#1#2{#2 #1}A \cut{x y}\pair{c}{b}", ["A b c"]),
    "macros for formulas": (
        r"\def\be{\begin{equation}}\newenvironment{eq}{\be}{\end{equation}}"
        r"A \begin{eq}x\end{eq} b \be x \end{equation} c",
        ["A b c"],
    ),
    "endless macros": (r"\def\x{\y\y}\def\y{\x\x}A \x b", ["A b"]),
    "unknown commands": (r"A \mine[x]{big dog} \key{x:1} \vskip 2em plus 1fil b", ["A big dog b"]),
    "stray braces": (r"A} \label{b c", ["A b c"]),
}
FOUNTAIN = {
    "title page": ("Title:\n   x\nAuthor: x\n\nFADE IN:\n\nA b.", ["A b."]),
    "no title page": ("Later: a door opens.", ["Later: a door opens."]),
    "scenes": ("ext. A - DAY #1#\n\n.B\n\n...c.", ["heading: ext. A - DAY", "heading: B", "...c."]),
    "speech": (
        "X (cont'd) ^\nA b\n(c)\nd.\n#E.\n\n@McX\n~F",
        ["speech: A b d. #E.", "note: (c)", "speech: F"],
    ),
    "action in capitals": ("BANG!\nA b.\n\n!C\nD e.", ["BANG! A b.", "C D e."]),
    "not printed": ("# x\n= x\n\nA [[x\nx]] b /* x\n\n/* x */ x */ c.\n\n===\n\n> x", ["A b c."]),
    "emphasis": (r">_A **b** *c*_ ***d*** \*e\* 2 * 3<", ["A b c d *e* 2 * 3"]),
}
HTML = {
    "fragment": ("A <b>b</b>\n c > d < e<p>F</i> g</body> h", ["A b c > d < e", "F g h"]),
    "entities": ("<p title='>x'>\n A&nbsp;b &amp c&#233; &x; d&rsquo;s", ["A b & cé &x; d’s"]),
    "xhtml": ('<?xml version="1.0"?>\n<html><title/><p>A &amp;\nb</p></html>', ["A & b"]),
}
CASES = {
    f"{name}{suffix}": case
    for suffix, cases in {
        ".md": MARKDOWN,
        ".qmd": PANDOC,
        ".Rmd": PANDOC,
        ".mdx": MDX,
        ".tex": LATEX,
        ".fountain": FOUNTAIN,
        ".html": HTML,
    }.items()
    for name, case in cases.items()
}


def notebook(*sources, **options):
    cells = [{"source": s.splitlines(keepends=True), "cell_type": "markdown"} for s in sources]
    code = {"cell_type": "code", "source": "x", "outputs": [{"text": '"source": ["x"]'}]}
    return json.dumps({"cells": [code, *cells], "nbformat": 4}, indent=1, **options)


def assert_placed(source, document):
    """Every plain letter is traced to that letter in the source, and no two to the same one."""
    places = []
    for block in document.blocks:
        for at, letter in enumerate(block.text):
            if letter.isascii() and letter.isalpha():
                (origin,) = block.origins(at, at + 1)
                assert html.unescape(source[origin.start : origin.end]) == letter
                places.append(origin.start)
    assert len(places) == len(set(places))


@pytest.mark.parametrize("name", EXPECTED)
def test_everyday_files(name):
    document = read_file(MARKUP / name)
    found = [sentence.text for sentence in document.sentences]
    assert [text for text in EXPECTED[name]["contains"] if found.count(text) != 1] == []
    assert [text for text in EXPECTED[name]["absent"] if text in " ".join(found)] == []
    assert document.warnings == ()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", CASES)
def test_structures(name, line_end):
    source, expected = CASES[name]
    source = source.replace("\n", line_end)
    document = read_document(source, name)
    assert texts(document) == expected
    assert [warning for warning in document.warnings if "English" not in warning] == []
    assert_placed(source, document)


@pytest.mark.parametrize("ascii_only", [True, False])
def test_a_notebook_is_traced_to_its_json(ascii_only):
    cells = '# Café 😀\nThe "ferry" \\*was\\*\nlate. %%time', "It left.\n```\nlost", "So %%did we."
    source = notebook(*cells, ensure_ascii=ascii_only)
    document = read_document(source.encode(), "a.ipynb")
    assert texts(document) == [
        "heading: Café 😀",
        'The "ferry" *was* late. %%time',
        "It left.",
        "So %%did we.",
    ]
    assert "in cell 3" in document.warnings[0]
    assert_placed(source, document)
    (quote,) = document.blocks[1].origins(4, 5)
    assert source[quote.start : quote.end] == '\\"'


@pytest.mark.parametrize(
    ("source", "cause"),
    [(notebook(), "no Markdown"), (notebook("A")[:-9], "damaged"), ("[1]", "damaged")],
)
def test_a_notebook_without_prose_is_refused(source, cause):
    with pytest.raises(DocumentError, match=cause):
        read_document(source, "a.ipynb")


def test_words_from_a_macro_are_read_but_have_no_place():
    (block,) = read_document(r"\newcommand{\boss}{chairman}Ask the \boss.", "a.tex").blocks
    assert (block.text, block.origins(8, 16)) == ("Ask the chairman.", [])


def test_latex_that_closes_nothing_is_refused():
    with pytest.raises(DocumentError, match="never closes"):
        read_document("\\begin{figure} A " * 1000, "a.tex")


def test_a_speech_is_dialogue():
    action, speech = read_document("Rain falls.\n\nANN\nCome in.", "a.fountain").blocks
    assert (spoken_in(action), spoken_in(speech)) == ([], [(0, 8)])


@pytest.mark.parametrize(
    ("name", "source", "warning"),
    [
        ("a.rst", "The ferry was late.", "reStructuredText, so this file was read as plain text"),
        ("a.ADOC", "The ferry was late.", "AsciiDoc"),
        ("a.tex", "The ferry was late. \\input one \\include{two}", "were not read"),
        ("a.fountain", "The ferry was late.\n\n/* It was.", "never closed"),
    ],
)
def test_warnings(name, source, warning):
    (given,) = read_document(source, name).warnings
    assert warning in given


def test_a_web_page_keeps_its_declared_encoding_and_its_paragraphs():
    page = '<!-- x --><html><meta charset="shift_jis">\n<p>The ferry\nto 東京 was late.'
    (sentence,) = read_document(page.encode("shift_jis"), "page", lines=True).sentences
    assert (sentence.text, sentence.line) == ("The ferry to 東京 was late.", 2)


SIGNS = [*"\\{}[]()$&#%_^~*`<>|@=\"'-!:/;", "%%", "==", "--", "[[", "]]", "/*", "*/", "&amp;"]
WORDS = st.lists(st.sampled_from([*SIGNS, "word", "é", "1", " a "]), min_size=1, max_size=8)


@pytest.mark.parametrize("suffix", [".md", ".qmd", ".mdx", ".ipynb", ".tex", ".fountain", ".html"])
@SEEDED
@given(WORDS.map("".join))
def test_escaped_words_are_read_back_as_they_are(suffix, words):
    frame = notebook("Ask HERE now.") if suffix == ".ipynb" else "Ask HERE now."
    (kind,) = (kind for kind in FORMATS.values() if suffix in kind.suffixes)
    document = read_document(frame.replace("HERE", kind.escape(words)), f"a{suffix}")
    assert texts(document) == [" ".join(f"Ask {words} now.".split())]


COMMANDS = r"\begin{x} \end{x} \begin{table} \end{table} \def\q \q \item \' \emph \note #1 <X <p>"
FRAGMENTS = [*SIGNS, *COMMANDS.split(), "word ", " ", "\n", "\r\n", "\n\n", "\n!!! note", ":::"]


@pytest.mark.parametrize("suffix", [".md", ".qmd", ".mdx", ".tex", ".fountain", ".html"])
@SEEDED
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_markup_is_read_and_traced(suffix, markup):
    source = f"Start\n\n{markup}"
    for block in read_document(source, f"a{suffix}").blocks:
        assert not set(block.text) & set("\u2e0f\u2e10\u2e11")
        for start, end, origin in block.pieces:
            if "word" in (text := block.text[start:end]):
                assert source[origin.start : origin.end] == text
