import random
import re
from html import escape

import pytest

from core import prose
from core.documents import read_document
from tests.documents.marks.test_docx_marks import file, p, part, r
from tests.libreoffice import converted

# What stands in braces is raised. A bar divides sentences.
CASES = {
    "It rose in 2019.{12} We left.{3,4} So.{5–7} No.": "It rose in 2019.|We left.|So.|No.",
    "The chairman{8} left,{9, 11} as he{2} said{1-3}.": "The chairman left, as he said.",
    "“Go.”{4} It went (far).{[5]} Why?{[citation needed]} So.": "“Go.”|It went (far).|Why?|So.",
    "It rose.{3}{,}{4} It fell.{5},{6} It held.{7(p12)} So.": "It rose.|It fell.|It held.|So.",
    "It rose.{3 }It fell.{4}It held {5}. So {6} it is.": "It rose.|It fell.|It held.|So it is.",
    "It rose{.3} It fell{4.} So. {5} It is.": "It rose.|It fell.|So.|It is.",
    "The men{a} and boys{iv} met.{*†} Half (5%{2}) left.": "The men and boys met.|Half (5%) left.",
    "In 2019{7} the UK{3,4} and others (WHO){5} met.": "In 2019 the UK and others (WHO) met.",
    "{1}In the end it rained. {2}We went, {3}and hid.": "In the end it rained.|We went, and hid.",
    "It is 20 m{2}. Add 10{3}, x{2} and 2{n}.": "It is 20 m².|Add 10³, x² and 2ⁿ.",
    "Use 3 km{2}, 9 metres{2}, 4 in{3} or sin{2}x.": "Use 3 km², 9 metres², 4 in³ or sin²x.",
    "So (a+b){2} is 5 year{−1} for Ca{2+} and {14}C.": "So (a+b)² is 5 year⁻¹ for Ca²⁺ and ¹⁴C.",
    "On the 1{st} and 22{nd}, M{c}Coy had {1}/2.": "On the 1st and 22nd, McCoy had ¹/2.",
    "It is 20 m{2}.{14} On May 1{st},{3} we left.": "It is 20 m².|On May 1st, we left.",
    "{All 12 of these words are raised.}": "All 12 of these words are raised.",
}


def written(case, plain, raised):
    parts = re.split(r"\{(.*?)\}", case)
    return "".join((raised if at % 2 else plain)(text) for at, text in enumerate(parts) if text)


def docx(case, look='<w:vertAlign w:val="superscript"/>'):
    styles = (
        '<w:style w:styleId="A"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
    )
    body = p(written(case, r, lambda text: r(text, look)))
    return "a.docx", file(body, styles=("styles.xml", part("styles", styles)))


def odt(case, position="super 58%"):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "text")
    )
    body = written(case, str, '<text:span text:style-name="T">{}</text:span>'.format)
    return "a.fodt", (
        f'<office:document {spaces} office:mimetype="application/vnd.oasis.opendocument.text">'
        '<style:style style:name="T" style:family="text">'
        f'<style:text-properties style:text-position="{position}"/></style:style>'
        f"<office:body><office:text><text:p>{body}</text:p></office:text></office:body>"
        "</office:document>"
    ).encode()


def rtf(case, form=r"{\super %s}"):
    body = written(case, str, form.__mod__)
    body = re.sub(r"[^ -~]", lambda letter: rf"\u{ord(letter[0])}?", body)
    return "a.rtf", rf"{{\rtf1 {body}\par}}".encode()


def html(case, form="<sup>%s</sup>", css=""):
    body = written(case, escape, form.__mod__)
    return "a.html", f"<html><style>{css}</style><p>{body}</p></html>".encode()


def sentences(name, data):
    return "|".join(sentence.text for sentence in read_document(data, name).sentences)


@pytest.mark.parametrize("write", [docx, odt, rtf, html])
@pytest.mark.parametrize("case", CASES)
def test_marks_are_left_out_and_powers_stay(write, case):
    assert sentences(*write(case)) == CASES[case]


@pytest.mark.parametrize(
    ("write", "how"),
    [
        (docx, ['<w:rStyle w:val="B"/>']),
        (docx, ['<w:position w:val="8"/>']),
        (docx, ['<w:position w:val="3pt"/>']),
        (odt, ["33% 58%"]),
        (rtf, [r"\super %s\nosupersub "]),
        (rtf, [r"\up6 %s\up0 "]),
        (html, ['<span style="vertical-align: SUPER">%s</span>']),
        (html, ['<span class="c"><i>%s</i></span>', ".c{vertical-align:super}"]),
        (html, ["<b>%s</b>", "b{vertical-align:.4em; font-size:70%}"]),
        (html, ["<b>%s</b>", "b{vertical-align:top; font-size:smaller}"]),
        (html, ["<b>%s</b>", "b{position:relative; top:-.5em; font-size:70%}"]),
        (html, ["<sup>%s</sup>", "sup{vertical-align:baseline; position:relative; top:-.5em}"]),
    ],
)
def test_each_way_of_raising_counts(write, how):
    assert sentences(*write("It was 2019.{3,4} Add 10{3}.", *how)) == "It was 2019.|Add 10³."


@pytest.mark.parametrize(
    ("write", "how"),
    [
        (docx, ['<w:rStyle w:val="B"/><w:vertAlign w:val="baseline"/>']),
        (docx, ['<w:vertAlign w:val="subscript"/>']),
        (docx, ['<w:position w:val="1"/>']),
        (odt, ["0% 100%"]),
        (odt, ["-33% 58%"]),
        (rtf, [r"{\super\sub %s}"]),
        (html, ["<b>%s</b>", "b{vertical-align:top}"]),
        (html, ['<b class="c">%s</b>', "b{vertical-align:super} .c{vertical-align:baseline}"]),
    ],
)
def test_a_number_that_is_not_raised_stays(write, how):
    assert sentences(*write("We met {12} women.", *how)) == "We met 12 women."


def test_a_cell_that_holds_only_a_raised_number_keeps_it():
    assert sentences("a.html", b"<html><td>Men</td><td><sup>12</sup></td>") == "Men|12"


def test_a_note_called_from_raised_text_is_not_raised_and_the_comma_between_calls_goes():
    calls = '<sup><a href="#a">1</a>,<a href="#b">2</a></sup>'
    notes = '<p id="a">See 12.</p><p id="b">So.</p>'
    page = f"<html><p>It rose.{calls} It fell{calls.replace(',', '–')}.</p>{notes}</html>"
    assert sentences("a.html", page.encode()) == "It rose.|It fell.|See 12.|So."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It rose.¹² It fell.³,⁴ It held.⁵⁻⁷ So.⁽⁸⁾ No.", "It rose.|It fell.|It held.|So.|No."),
        ("We need manpower³ and men¹˒² now.", "We need manpower and men now."),
        ("It is 20 m². Add 10³, x², 10⁻³ and ¹⁴C.", "It is 20 m².|Add 10³, x², 10⁻³ and ¹⁴C."),
    ],
)
def test_superscript_characters_are_treated_alike(text, expected):
    assert sentences("a.txt", text.encode()) == sentences(*docx(text)) == expected


@pytest.mark.parametrize(
    "text", ["The clinic needs more manpower³ in winter.", "In 2019.[4,5] We lack manpower[6–8]."]
)
def test_a_word_is_found_beside_its_mark(text):
    [(sentence, [finding])] = prose.check(read_document(text)).flagged()
    assert sentence.text[finding.start : finding.end] == "manpower"


def test_what_is_left_still_points_to_its_place():
    rng = random.Random(0)
    for _ in range(300):
        parts = rng.choices(["men", "m", " ", ".", ",", "³", "{3}", "{4, 5 }", "{ a}", "{st}"], k=9)
        name, data = html("So" + "".join(parts))
        page, [block] = data.decode(), read_document(data, name).blocks
        assert block.text == " ".join(block.text.split())
        assert block.text.count("men") == parts.count("men")
        for at, letter in enumerate(block.text):
            source = "".join(page[one.start : one.end] for one in block.origins(at, at + 1))
            assert letter == " " or letter in (source, {"3": "³"}.get(source))


@pytest.mark.parametrize("target", ["docx", "odt", "rtf"])
def test_files_saved_by_libreoffice_read_the_same(target):
    body = "".join(f"<p>{written(case, escape, '<sup>{}</sup>'.format)}</p>" for case in CASES)
    page = f'<html><meta charset="utf-8"><body>{body}</body></html>'.encode()
    assert sentences(f"a.{target}", converted(page, "html", target)) == "|".join(CASES.values())


@pytest.mark.parametrize("case", [case for case in CASES if not set("*[") & set(case)])
def test_markdown_with_inline_html(case):
    text = re.sub(r"\{(.*?)\}", r"<sup>\1</sup>", case)
    sentences = read_document(text.encode(), "paper.md").sentences
    assert "|".join(sentence.text for sentence in sentences) == CASES[case]
