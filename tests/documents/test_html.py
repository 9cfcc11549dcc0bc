import pytest

from core.documents.html import read_html
from core.errors import LimitError
from tests.documents.office_files import texts

CASES = {
    "loose": ("<P>One<p>Two<li>Three</body></html><p>Four", ["One", "Two", "Three", "Four"]),
    "inline": ("<p>un<b>bro</b><!-- x -->ken<br>line</p>", ["unbroken line"]),
    "hidden": ('<p hidden>x</p><p style="DISPLAY: none">x</p>A', ["A"]),
    "visibility": ('<p style="visibility:hidden">x<b style="visibility:visible">A</b></p>', ["A"]),
    "selectors": (
        "<style>div > .a, #b i {display:none} .c {display:none} p.c {display:block}</style>"
        '<div><p class="a">x</p><p><b class="a">A</b></p></div><p id="b"><b><i>x</i></b></p>'
        '<p class="c">B</p>',
        ["A", "B"],
    ),
    "conditional rules": (
        "<style>@media print {p {display:none}} p::after {display:none}</style><p>A</p>",
        ["A"],
    ),
    "a brace in a string": (
        '<style>q {content: "}"; display: none} @media screen {.a {display: none}}</style>'
        '<q>x</q><p class="a">x</p><p>A</p>',
        ["A"],
    ),
    "code": ("<script>x</script><pre><code>x</code></pre><pre>x</pre><p>A b c</p>", ["A b c"]),
    "all preformatted": ("<pre>A text\nfile.</pre>", ["A text file."]),
    "changes": ("<p><del>x</del><ins>A</ins></p>", ["A"]),
    "navigation": ('<nav>x</nav><div role="doc-toc">x</div>A', ["A"]),
    "contents by class": (
        '<body class="toc"><p class="toc"><a href="#a">x</a></p><p>A b c</p>',
        ["A b c"],
    ),
    "page markers": (
        '<p>A <span class="pagenum">[Pg 12]</span>b<span role="doc-pagebreak">xi</span></p>'
        '<p class="page-break">Kept.</p>',
        ["A b", "Kept."],
    ),
    "ruby": ("<ruby>base<rp>(</rp><rt>x</rt><rp>)</rp></ruby>", ["base"]),
    "drop caps": (
        '<div class="dropcap">W</div>\n<p>ater.</p><p><img alt="F">ire.</p>',
        ["Water.", "Fire."],
    ),
    "nested table": (
        "<table><tr><td>A<table><tr><td>B</table><td>C</table>",
        ["cell: A", "cell: B", "cell: C"],
    ),
    "hidden note": (
        '<p>A<a role="doc-noteref" href="#n">1</a>.</p><p>B</p><aside id="n" hidden>N</aside>',
        ["A.", "note: N", "B"],
    ),
    "numbered link": ('<p>See part <a href="#n">2</a>.</p><p id="n">B</p>', ["See part 2.", "B"]),
    "form": ("<form><p>A</p><button>x</button></form>", ["A"]),
    "nothing": ("", []),
}


@pytest.mark.parametrize(("markup", "expected"), CASES.values(), ids=CASES)
def test_structures(markup, expected):
    assert texts(read_html(markup.encode())) == expected


@pytest.mark.parametrize(
    ("text", "declared", "actual"),
    [
        ("Привет", "windows-1251", "cp1251"),
        ("It’s", "iso-8859-1", "cp1252"),
        ("It’s", "iso-8859-1", "utf-8"),
        ("It’s", "rot13", "cp1252"),
        ("It’s", "utf-16", "utf-16"),
    ],
)
def test_encodings(text, declared, actual):
    assert texts(read_html(f'<meta charset="{declared}"><p>{text}'.encode(actual))) == [text]


@pytest.mark.parametrize("depth", [900, 50_000])
def test_deep_nesting(depth):
    with pytest.raises(LimitError, match="nested"):
        read_html(b"<div>" * depth + b"A")
