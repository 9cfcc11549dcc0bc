import io
import random
import re
from dataclasses import replace
from itertools import pairwise
from unicodedata import normalize

import docx
import pytest
from lxml import etree

from core.documents import read_document
from core.documents.marks import Mark, write_marks
from core.documents.marks.docx_package import encrypt
from core.documents.ole import decrypt_office
from core.errors import PasswordError
from tests.documents.marks.oracles import (
    assert_word_would_open,
    attribute,
    comments,
    letters,
    name,
    on,
    random_marks,
    rejected,
    revisions,
    roots,
    words_of,
)
from tests.documents.office_files import MANUSCRIPTS, OFFICE, PASSWORD, unzipped, zipped
from tests.documents.test_docx import NAMESPACES, relationships

SAMPLES = [*sorted(MANUSCRIPTS.glob("docx_*.docx")), OFFICE / "harbour.docx", OFFICE / "mill.docx"]
THEIRS = 'w:author="Ada" w:date="2020-01-01T00:00:00Z"'


def r(text, look=""):
    return f'<w:r>{look and f"<w:rPr>{look}</w:rPr>"}<w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def part(tag, content):
    return f"<w:{tag} {NAMESPACES}>{content}</w:{tag}>"


def box(*forms):
    drawings = (f"<w:pict><w:txbxContent>{form}</w:txbxContent></w:pict>" for form in forms)
    choices = "<x:Choice>{}</x:Choice><x:Fallback>{}</x:Fallback>".format(*drawings)
    return f"<w:r><x:AlternateContent>{choices}</x:AlternateContent></w:r>"


def file(body, **parts):
    members = {
        "_rels/.rels": relationships(officeDocument="/text/main.xml"),
        "text/main.xml": part("document", f"<w:body>{body}<w:sectPr/></w:body>"),
        "text/_rels/main.xml.rels": relationships(**{k: v[0] for k, v in parts.items()}),
    }
    return zipped(members | {f"text/{n}": c for n, c in parts.values() if c})


def mark(data, *changes):
    """Mark each (words, replacement), and check what must hold for every marked file."""
    document = read_document(data)
    marked = write_marks(data, document, [on(document, old, "Why.", new) for old, new in changes])
    assert_word_would_open(marked.data)
    assert rejected(marked.data) == rejected(data)
    return marked


def text(data):
    return " ".join(sentence.text for sentence in read_document(data).sentences)


def tidy(words):
    """Without the spaces that a deletion may take with it."""
    return re.sub(r" (?=[.,;:!?)\]”])|(?<=[(\[“‘]) ", "", " ".join(words.split()))


def outline(data):
    """The first paragraph's children, with their text."""
    paragraph = roots(data, "document")[0].find(".//{*}p")
    return [f"{name(child)} {''.join(child.itertext())}".strip() for child in paragraph]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_each_comment_covers_its_words_and_nothing_else_changes(path):
    data = path.read_bytes()
    document = read_document(data)
    marks = random_marks(document, 60)
    marked = write_marks(data, document, marks)

    assert marked.warnings == ()
    assert_word_would_open(marked.data)
    assert rejected(marked.data) == rejected(data)
    found = comments(marked.data)
    assert len(found) == len(marks)
    for note, covered in found:
        aside, _, number = note.rpartition("\n")
        words = words_of(document, marks[int(number)])
        if aside:
            assert words[:80] in aside
            assert covered.startswith("†") == ("note:" in aside)
        else:
            covered = covered.replace("†", "").replace("HIDDEN", "")  # Hidden by a style.
            assert letters(covered) == letters(words)

    before, after = unzipped(data), unzipped(marked.data)
    assert {name for name in before if before[name] != after[name]} <= {
        "[Content_Types].xml",
        "word/document.xml",
        "word/comments.xml",
        "word/styles.xml",
        "word/_rels/document.xml.rels",
    }
    again = read_document(marked.data)
    assert again.sentences == document.sentences
    assert write_marks(marked.data, again, marks).data == marked.data


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_accepting_gives_the_new_text_and_rejecting_the_old(path):
    data = path.read_bytes()
    document = read_document(data)
    for seed in range(4):
        rng = random.Random(seed)
        texts, marks = [sentence.text for sentence in document.sentences], []
        for one in {one.sentence: one for one in random_marks(document, 20, seed)}.values():
            words = [rng.choice((word, word, "<&>")) for word in words_of(document, one).split()]
            new = " ".join(rng.choice((words, words[1:], [*words, "too"], ["So", *words])))
            old = texts[one.sentence]
            texts[one.sentence] = old[: one.start] + new + old[one.end :]
            marks.append(replace(one, replacement=new))
        marked = write_marks(data, document, marks)
        assert marked.warnings == ()
        assert_word_would_open(marked.data)
        assert tidy(text(marked.data)) == tidy(" ".join(texts))
        assert rejected(marked.data) == rejected(data)


WORDINGS = [
    "",
    " ",
    "a",
    '<w:b/> & "c" ]]>',
    "👩🏽‍🔬",
    "e\u0301 שלום",
    " both sides ",
    "so on " * 300,
]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_any_wording_can_go_anywhere_and_many_times_in_a_sentence(path):
    data = path.read_bytes()
    document = read_document(data)
    for seed in range(3):
        rng, marks, texts = random.Random(seed), [], []
        for index, sentence in enumerate(document.sentences):
            old = sentence.text
            cuts = sorted({0, len(old), *rng.choices(range(len(old)), k=8)})
            for start, end in pairwise(cuts):
                new = rng.choice([None, None, *WORDINGS])
                texts.append(old[start:end] if new is None else new)
                marks.append(Mark(index, start, end, "Why.", new))
            texts.append(" ")
        marked = write_marks(data, document, marks)
        assert marked.warnings == ()
        assert_word_would_open(marked.data)
        assert rejected(marked.data) == rejected(data)
        accepted = " ".join(block.text for block in read_document(marked.data).blocks)
        assert tidy(accepted) == tidy(normalize("NFC", "".join(texts)))


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([("old", "")], " old"),
        ([("maid", "")], " maid"),
        ([("Very", ""), ("old", "")], "Very old "),
        ([("Very ", "So "), ("old", "")], "Veryold "),
        ([(" old", ""), ("maid", "")], " old maid"),
        ([(" ", ""), ("old", "")], " old"),
        ([("lady", "")], "lady "),
        ([("girl", "")], "girl "),
        ([("Madam", "")], "Madam"),
    ],
)
def test_deleted_words_take_one_space_but_no_tab(changes, expected):
    tab = "<w:r><w:tab/></w:r>"
    body = p(r("Very old "), r("maid, (lady cook)"), tab, r("girl cook"), tab, r("Madam"))
    found = revisions(mark(file(body), *changes).data)
    assert "".join(change[1:] for change in found if change[0] == "-") == expected


def test_words_added_after_a_power_are_not_raised():
    data = file(p(r("Add 9 m"), r("2", '<w:vertAlign w:val="superscript"/>')))
    [root] = roots(mark(data, ("9 m²", "9 m² more")).data, "document")
    assert root.find(".//{*}ins//{*}vertAlign") is None


def test_a_long_rewrite_is_one_change_between_what_is_kept():
    old, new = "so on " * 200, "and forth " * 5_000
    marked = mark(file(p(r(f"Then {old}he left."))), (f"Then {old}he", f"Then {new}he"))
    assert revisions(marked.data) == [f"-{old.strip()}", f"+{new.strip()}"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("👩", "👩‍🔬", ["-👩", "+👩‍🔬"]), ("left", "ran\toff\r\nhome", ["-left", "+ran off home"])],
)
def test_an_emoji_is_changed_whole_and_a_typed_break_is_a_space(old, new, expected):
    assert revisions(mark(file(p(r("The 👩 left."))), (old, new)).data) == expected


@pytest.mark.parametrize("citation", [r("³"), r("3", '<w:vertAlign w:val="superscript"/>')])
def test_a_citation_among_the_old_words_follows_the_new(citation):
    marked = mark(file(p(r("An old"), citation, r(" maid left."))), ("old maid", "aunt"))
    assert outline(marked.data)[2:5] in (["del old", "ins aunt", f"r {n}"] for n in "3³")
    assert text(marked.data) == "An aunt left."


def styles_used(data):
    uses = (root.iter("{*}pStyle", "{*}rStyle") for root in roots(data, "document", "comments"))
    return {attribute(use, "val") for found in uses for use in found}


def test_the_styles_of_comments_are_defined_once():
    draft, saved = docx.Document(), io.BytesIO()
    draft.add_paragraph("He left.")
    draft.save(saved)
    data = write_marks(saved.getvalue(), read_document(saved.getvalue()), [Mark(0, 0, 2, "A")]).data
    data = write_marks(data, read_document(data), [Mark(0, 3, 7, "B")]).data
    defined = [style.style_id for style in docx.Document(io.BytesIO(data)).styles]
    assert {key: defined.count(key) for key in styles_used(data)} == {
        "CommentReference": 1,
        "CommentText": 1,
    }


def test_a_files_own_comment_styles_are_used_and_one_without_styles_names_none():
    own = {"Kommentarzeichen": "annotation reference", "Kommentartext": "annotation text"}
    styles = (f'<w:style w:styleId="{k}"><w:name w:val="{v}"/></w:style>' for k, v in own.items())
    data = file(p(r("He left.")), styles=("styles.xml", part("styles", "".join(styles))))
    marked = mark(data, ("He", None)).data
    assert styles_used(marked) == set(own)
    assert unzipped(marked)["text/styles.xml"] == unzipped(data)["text/styles.xml"]
    assert styles_used(mark(file(p(r("He left."))), ("He", None)).data) == set()


def test_python_docx_reads_the_comment():
    data = (MANUSCRIPTS / "docx_dialogue.docx").read_bytes()
    marked = write_marks(data, read_document(data), [Mark(0, 0, 3, "Reason.\nTry “this”.")])
    [comment] = docx.Document(io.BytesIO(marked.data)).comments
    assert (comment.author, comment.text) == ("Slantwise", "Reason.\nTry “this”.")


def test_a_strict_file_gets_a_strict_relationship():
    data = (MANUSCRIPTS / "docx_strict.docx").read_bytes()
    marked = write_marks(data, read_document(data), [Mark(0, 0, 3, "Why.")])
    kind = b"http://purl.oclc.org/ooxml/officeDocument/relationships/comments"
    assert kind in unzipped(marked.data)["word/_rels/document.xml.rels"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("the old chairman", "the old chair", ["-chairman", "+chair"]),
        ("old chairman", "new chair", ["-old chairman", "+new chair"]),
        ("he said he", "they said they", ["-he", "+they", "-he", "+they"]),
        ("said", "said twice", ["+ twice"]),
        ("said", "then said", ["+then "]),
        ("old ", "", ["-old "]),
        ("said", "said", []),
    ],
)
def test_only_the_words_that_differ_are_changed(old, new, expected):
    sentence = "To the old chairman he said he agreed."
    marked = mark(file(p(r(sentence))), (old, new))
    assert revisions(marked.data) == expected
    assert text(marked.data) == sentence.replace(old, new)
    assert comments(marked.data) == [("Why.", new)]


def test_new_words_are_formatted_like_the_old_without_their_history():
    look = f'<w:b/><w:rPrChange w:id="0" {THEIRS}><w:rPr/></w:rPrChange>'
    marked = mark(file(p(r("The chair", look), r("man left."))), ("chairman", "chair"))
    [root] = roots(marked.data, "document")
    assert [name(one) for one in root.find(".//{*}ins/{*}r/{*}rPr")] == ["b"]
    ids = [attribute(one, "id") for one in root.iter("{*}rPrChange")]
    assert len(set(ids)) == len(ids) == 2


def test_white_space_goes_with_the_words_but_a_note_reference_stays():
    between = '<w:tab/><w:footnoteReference w:id="2"/><w:t>  </w:t><w:br/>'
    body = p(f"<w:r><w:t>An old</w:t>{between}<w:t>maid</w:t></w:r>", r("."))
    notes = ("footnotes.xml", part("footnotes", f'<w:footnote w:id="2">{p(r("So."))}</w:footnote>'))
    marked = mark(file(body, footnotes=notes), ("old maid", "aunt"))
    assert text(marked.data) == "An aunt. So."


def test_a_change_inside_an_insertion_splits_it():
    body = p(f'<w:ins w:id="1" {THEIRS}>{r("The chairman left.")}</w:ins>')
    marked = mark(file(body), ("chairman", "chair"))
    assert outline(marked.data) == ["ins The chairman", "ins chair", "ins  left.", "r"]
    assert text(marked.data) == "The chair left."


@pytest.mark.parametrize("wrapper", ["ins", "moveTo"])
@pytest.mark.parametrize("new", ["chair", "dear chairman", "chairman too"])
def test_a_change_at_the_edges_of_an_insertion_leaves_it_whole(wrapper, new):
    body = p(r("The "), f'<w:{wrapper} w:id="1" {THEIRS}>{r("chairman")}</w:{wrapper}>', r("."))
    marked = mark(file(body), ("chairman", new))
    assert text(marked.data) == f"The {new}."
    assert unzipped(marked.data)["text/main.xml"].count(b'"Ada"') == 1


def test_a_change_stays_in_its_link_and_the_reference_comes_after():
    body = p(f'<w:hyperlink w:anchor="a">{r("The chairman left")}</w:hyperlink>', r("."))
    marked = mark(file(body), ("chairman", "chair"))
    assert outline(marked.data) == ["hyperlink The chairmanchair left", "r", "r ."]


def test_the_reference_comes_after_a_field_that_word_may_refill():
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    field = f"{begin}{separate}{r('So he left')}{begin}{end}{end}"
    marked = mark(file(p(field, r("."), begin, end)), ("he", None))
    [reference] = roots(marked.data, "document")[0].iter("{*}commentReference")
    assert "".join(reference.getparent().getnext().itertext()) == "."


def test_touching_changes_keep_their_order_and_overlapping_ones_are_reported():
    changes = ("He", "They"), (" is", " are"), ("is bossy", "leads"), ("He", "They")
    marked = mark(file(p(r("He is bossy."))), *changes)
    assert text(marked.data) == "They are bossy."
    assert comments(marked.data)[-1][0] == "Why.\nAccepted: change to “leads”."
    assert "(1) overlap" in marked.warnings[0]


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_a_note_is_changed_in_place_and_commented_at_its_reference(kind):
    call = f'<w:{kind}Reference w:customMarkFollows="1" w:id="2"/>'
    body = p(f"<w:r><w:t>See</w:t>{call}</w:r>", r("*"), r(" here."))
    notes = part(f"{kind}s", f'<w:{kind} w:id="2">{p(r("The chairman left."))}</w:{kind}>')
    marked = mark(file(body, **{f"{kind}s": ("notes.xml", notes)}), ("chairman", "chair"))
    assert comments(marked.data) == [(f"In the {kind}: “chairman”\nWhy.", "†*")]
    assert text(marked.data) == "See here. The chair left."


def test_both_copies_of_a_text_box_are_changed():
    inside = p(r("The chairman left."))
    marked = mark(file(p(r("Before."), box(inside, inside))), ("chairman", "chair"))
    assert revisions(marked.data) == ["-chairman", "+chair"] * 2
    assert comments(marked.data) == [("In the text box: “chairman”\nWhy.", "")]


def control(setting):
    content = f"<w:sdtContent>{r('The chairman left.')}</w:sdtContent>"
    return p(f"<w:sdt><w:sdtPr>{setting}</w:sdtPr>{content}</w:sdt>")


@pytest.mark.parametrize(
    "body",
    [
        control("<w:dataBinding/>"),
        control('<w:lock w:val="contentLocked"/>'),
        p('<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>', r("c")) + p(r("hairman left.")),
        p(box(p(r("The chairman left.")), p(r("The chair"), r("man left.")))),
        p('<w:r><w:pict><x:textpath string="chairman"/></w:pict></w:r>'),
    ],
    ids=["bound", "locked", "drop cap", "unlike copies", "WordArt"],
)
def test_a_change_that_word_cannot_hold_is_given_in_the_comment(body):
    marked = mark(file(body), ("chairman", "chair"))
    assert revisions(marked.data) == []
    assert comments(marked.data)[0][0].endswith("Accepted: change to “chair”.")
    assert len(marked.warnings) == 1


@pytest.mark.parametrize("after", ["", p("<w:pPr/>", r("Next."))])
def test_the_reference_stays_out_of_a_control_that_libreoffice_would_empty(after):
    data = file(f"<w:sdt><w:sdtContent>{p(r('So he left.'))}</w:sdtContent></w:sdt>{after}")
    marked = write_marks(data, read_document(data), [Mark(0, 3, 5, "Why.")])
    assert_word_would_open(marked.data)
    assert comments(marked.data) == [("Why.", "he")]
    _, paragraph, _ = roots(marked.data, "document")[0][0]
    assert paragraph[1 if after else 0].find("{*}commentReference") is not None


def test_a_ligature_is_changed_whole_or_not_at_all():
    data = file(p(r("The ﬁreman left.")))
    assert revisions(mark(data, ("fireman", "firefighter")).data) == ["-ﬁreman", "+firefighter"]
    assert revisions(mark(data, ("ireman", "ighter")).data) == []


def test_smartart_is_commented_at_its_drawing():
    body = p(r("Before."), '<w:r><w:drawing><x:relIds r:dm="data"/></w:drawing></w:r>')
    model = f"<x:dataModel {NAMESPACES}><a:p><a:r><a:t>A chairman</a:t></a:r></a:p></x:dataModel>"
    marked = mark(file(body, data=("data.xml", model)), ("chairman", "chair"))
    assert comments(marked.data)[0][0].startswith("In the diagram: “chairman”\nWhy.\nAccepted")
    assert unzipped(marked.data)["text/data.xml"] == model.encode()


@pytest.mark.parametrize(
    ("body", "covered"),
    [(p(r("Read on.")) + "{}", "on."), ("{}" + p(r("So.")), "S"), ("{}<w:p/>", ""), ("{}", "")],
)
def test_embedded_text_is_commented_nearby(body, covered):
    data = file(body.format('<w:altChunk r:id="c"/>'), c=("c.html", "<p>The chairman left.</p>"))
    document = read_document(data)
    marks = [on(document, "chairman")]
    marked = write_marks(data, document, marks)
    assert_word_would_open(marked.data)
    assert comments(marked.data) == [("In the embedded text near here: “chairman”\nWhy.", covered)]
    assert "embedded text" in marked.warnings[0]
    assert name(roots(marked.data, "document")[0][0][-1]) == "sectPr"
    assert write_marks(marked.data, read_document(marked.data), marks).data == marked.data


def test_existing_comments_stay_and_no_number_is_used_twice():
    theirs = f'<w:comment w:id="0" {THEIRS}>{p(r("Why."))}</w:comment>'
    body = p(
        '<w:bookmarkStart w:id="1" w:name="b"/><w:commentRangeStart w:id="0"/>',
        r("The chairman left."),
        '<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>',
    )
    data = file(
        body,
        comments=("remarks.xml", part("comments", theirs)),
        commentsExtended=("extended.xml", "<commentsEx  />"),
        header=("header.xml", part("hdr", p('<w:bookmarkStart w:id="2" w:name="h"/>'))),
    )
    marked = mark(data, ("chairman", None))
    old, new = roots(marked.data, "comments")[0]
    assert etree.tostring(old) == etree.tostring(roots(data, "comments")[0][0])
    assert attribute(new, "id") == "3"
    assert unzipped(marked.data)["text/extended.xml"] == b"<commentsEx  />"


def test_a_link_to_comments_that_are_missing_is_replaced():
    marked = mark(file(p(r("He left.")), comments=("gone.xml", None)), ("He", None))
    [link] = etree.fromstring(unzipped(marked.data)["text/_rels/main.xml.rels"])
    assert link.get("Target") == "comments.xml"


def test_a_second_marking_adds_only_what_is_new():
    data = mark(file(p(r("He left. So he did."))), ("He", None)).data
    marked = write_marks(
        data, read_document(data), [Mark(0, 0, 2, "Why.", "They"), Mark(1, 3, 5, "Why.")]
    )
    assert comments(marked.data) == [("Why.", "They"), ("Why.", "he")]


def test_characters_that_xml_forbids_are_left_out():
    data = file(p(r("He left.")))
    marks = [Mark(0, 0, 2, "a\x00<b>\ud800&\x0b😀", "T\x01hey\uffff")]
    marked = write_marks(data, read_document(data), marks)
    assert comments(marked.data) == [("a<b>&\n😀", "They")]


def test_a_locked_file_comes_back_locked():
    data = (OFFICE / "locked.docx").read_bytes()
    document = read_document(data, password=PASSWORD)
    marked = write_marks(data, document, [Mark(0, 0, 3, "Why.")], password=PASSWORD)
    with pytest.raises(PasswordError):
        read_document(marked.data)
    assert read_document(marked.data, password=PASSWORD).sentences == document.sentences
    assert len(comments(decrypt_office(marked.data, PASSWORD))) == 1


def test_a_very_small_file_can_be_locked():
    data = file(p(r("He left.")))
    assert unzipped(decrypt_office(encrypt(data, "a"), "a")) == unzipped(data)


def test_a_broken_signature_is_reported():
    data = zipped(unzipped(file(p(r("He left.")))) | {"_xmlsignatures/sig1.xml": "<Signature/>"})
    assert "signature" in mark(data, ("He", None)).warnings[0]
