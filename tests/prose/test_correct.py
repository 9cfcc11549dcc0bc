import codecs
import html
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from core.documents import FORMATS, join_documents, read_document
from core.errors import UsageError
from core.prose import Decisions, Finding, Review, check, correct, is_correctable


def accepting(document, changes):
    """A review that accepts each (sentence, start, end, words)."""
    found = (
        (at, Finding("a.b", "a", "male", start, end, "", decision="accepted", replacement=words))
        for at, start, end, words in changes
    )
    return Review(document, "editor", {}, ()).holding(found)


def corrected(source, *pairs, name="a.md", **options):
    document = read_document(source, name, **options)
    changes = []
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        at, text = next((at, s.text) for at, s in enumerate(document.sentences) if old in s.text)
        changes.append((at, text.index(old), text.index(old) + len(old), new))
    return correct(accepting(document, changes), source)


@pytest.mark.parametrize(
    ("source", "old", "new", "wanted"),
    [
        ("The **chairman** left.", "chairman", "chair", "The **chair** left."),
        ("The chair*man* left.", "chairman", "chairperson", "The chair*person* left."),
        ("The chair*man* left.", "chairman", "chair", "The *chair* left."),
        ("The *fire*man left.", "fireman", "fire crew", "The *fire* crew left."),
        ("Ask [the chairman](a.md).", "chairman", "chair", "Ask [the chair](a.md)."),
        ("So he *makes* it.", "he makes", "they make", "So they *make* it."),
        ("So *he* makes it.", "he makes", "he or she makes", "So *he or she* makes it."),
        ("> So he\r\n> makes it.", "he makes", "they make", "> So they\r\n> make it."),
        ("> Ask a lady\n> lawyer now.", "lady lawyer", "lawyer", "> Ask a\n> lawyer now."),
        ("- Ask him or\n  her now.", "him or her", "them", "- Ask them\n  now."),
        ("Go and ask him or\nher.", "him or her", "them", "Go and ask\nthem."),
        ("Ask (him or\nher) now.", "him or her", "them", "Ask (them) now."),
        ("Ask a\nlady\nlawyer now.", "lady", "", "Ask a\nlawyer now."),
        ("Ask `a`\nlady\n`b` now.", "lady", "", "Ask `a`\n`b` now."),
        ("The fire[wo](u)man left.", "firewoman", "crew", "The [crew](u) left."),
        ("So\n*a b* *c d*\nends.", "a b c d", "", "So\nends."),
        ("So he is *it*.", "he is it", "then he goes", "So then he *goes*."),
        ("Ask a lady lawyer.", "lady", "", "Ask a lawyer."),
        ("Ask a ***lady*** lawyer.", "lady", "", "Ask a lawyer."),
        ("Ask a ~~lady~~ lawyer.", "lady", "", "Ask a lawyer."),
        ("Ask a *good lady* lawyer.", "lady", "", "Ask a *good* lawyer."),
        ("Ask a *lady lawyer* now.", "lady", "", "Ask a *lawyer* now."),
        ("Ask a [lady](a.md) lawyer.", "lady", "", "Ask a [](a.md) lawyer."),
        ("# Lady lawyers", "Lady", "", "# lawyers"),
        ("Sit down, dear.", ", dear", "", "Sit down."),
        ("Sit down, my dear, now.", "dear", "", "Sit down, my, now."),
        ("It rained. *Men* lie. So.", "Men lie.", "", "It rained. So."),
        ("The poetess left.", "ess", "", "The poet left."),
        ("So he[^1] makes it.\n\n[^1]: A note.", "he makes", "they make", None),
        ("So he <!-- x y --> makes it.", "he makes", "they make", None),
        ("So he `x  y` makes it.", "he makes", "they make", None),
        ("| a | b |\n|-|-|\n| he | it |", "he", "a | b", "| a | b |\n|-|-|\n| a \\| b | it |"),
        ("The man&rsquo;s job.", "man’s", "person’s", "The person&rsquo;s job."),
        ("The ﬁreman left.", "ireman", "ire crew", "The ﬁre crew left."),
        ("The cafe\u0301 man left.", "café man", "café host", "The cafe\u0301 host left."),
        ("The chairman left.", "chairman", "*[x]*", "The \\*\\[x\\]\\* left."),
        ("The chairman left.", "chairman", "new\n\nchair", "The new chair left."),
    ],
)
def test_markdown_keeps_its_markup(source, old, new, wanted):
    wanted = wanted or source.replace("he", "they").replace("makes", "make")
    marked = corrected(source, old, new)
    assert (marked.data.decode(), marked.warnings) == (wanted, ())


def notebook(markdown):
    cell = {"cell_type": "markdown", "source": markdown.splitlines(keepends=True)}
    return json.dumps({"cells": [cell]}, indent=1)


# How each format sets off a word, writes "R&D", and wraps a paragraph.
SPELLINGS = {
    "text": ("_%s_", "R&D", str),
    "markdown": ("**%s**", "R&D", str),
    "notebook": ("*%s*", "R&D", notebook),
    "latex": ("\\emph{%s}", "R\\&D", str),
    "fountain": ("*%s*", "R&D", str),
    "html": ("<i>%s</i>", "R&amp;D", "<html><p>{}</p></html>".format),
}


@pytest.mark.parametrize("kind", [name for name, kind in FORMATS.items() if kind.is_text])
def test_every_plain_text_format_is_corrected(kind):
    marked_up, escaped, wrap = SPELLINGS[kind]
    source = wrap(f"So then he\n{marked_up % 'makes'} a good\nlady\nlawyer of the chairman.")
    wanted = wrap(f"So then they\n{marked_up % 'make'} a good\nlawyer of the {escaped} head.")
    changes = ("he makes", "they make", "lady", "", "chairman", "R&D head")
    marked = corrected(source.encode(), *changes, name=f"a{FORMATS[kind].suffixes[0]}")
    assert (marked.data.decode(), marked.warnings) == (wanted, ())


def test_a_word_that_was_hyphenated_moves_to_one_line():
    source = "We wrote twice to the chair-\nman of the board, and had no\nreply from him."
    marked = corrected(source, "chairman", "chair", name="a.txt")
    assert marked.data.decode() == source.replace(" chair-\nman", "\nchair")


@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_the_encoding_and_mixed_line_ends_stay(bom, encoding, name):
    source = "The café shut.\r\n\r\nIts “chairman” left.  \n\rIt rained.\r"
    marked = corrected(bom + source.encode(encoding), "chairman", "maître d’", name=name)
    assert marked.data == bom + source.replace("chairman", "maître d’").encode(encoding)


def test_words_that_the_encoding_lacks_are_not_written():
    source = "The café’s chairman paid his bill.".encode("cp1252")
    marked = corrected(source, "chairman", "przewodnicząca", "his", "the")
    assert marked.data == source.replace(b"his", b"the")
    [warning] = marked.warnings
    assert all(part in warning for part in ("line 1", "“chairman”", "“ą”", "UTF-8"))


def test_of_two_changes_that_overlap_the_longer_is_written():
    marked = corrected("Ask a lady lawyer now.", "a lady", "a", "lady lawyer", "solicitor")
    assert marked.data == b"Ask a solicitor now."
    [warning] = marked.warnings
    assert "“a lady” to “a” was not made: it overlaps" in warning
    assert not corrected("Ask a man.", "man", "person", "man", "person").warnings


def test_markup_that_a_change_upsets_is_reported():
    [warning] = corrected("Ask the *chair*man now.", "chair", "(head)").warnings
    assert "look at it" in warning


def test_only_accepted_wording_is_written():
    text = "Every pilot must renew his licence. Each tenant must pay his rent. Men never cry."
    review = check(text)
    pilot, tenant, men = review.everything()
    decisions = Decisions().accept(review, *pilot, "their").dismiss(review, *tenant)
    marked = correct(decisions.accept(review, *men).apply(review), text)
    assert marked.data.decode() == text.replace("his", "their", 1)


def test_other_text_and_other_formats_are_refused(manuscripts):
    document = read_document("The chairman left.")
    with pytest.raises(UsageError, match="not the text that was checked"):
        correct(accepting(document, [(0, 4, 12, "chair")]), "So the chairman left.")
    pdf = (manuscripts / "pdf_running_header.pdf").read_bytes()
    assert is_correctable(document)
    for other in (read_document(pdf), join_documents([document])):
        assert not is_correctable(other)
        with pytest.raises(UsageError):
            correct(accepting(other, []), pdf)


WORDS = st.sampled_from(["he", "makes", "chairman", "café", "lady", "it", "man’s", "😀s"])
WORDING = st.lists(st.sampled_from(["they", "he", "chair", "naïve", "R&D", "it"]), max_size=3)


def spans(data, length):
    """Ranges that do not overlap, of a sequence this long."""
    edges = sorted(data.draw(st.lists(st.integers(0, length), max_size=8)))
    return sorted({(a, b) for a, b in zip(edges[::2], edges[1::2], strict=False) if a < b})


@settings(max_examples=100)
@given(st.data(), st.sampled_from(["a.txt", "a.md"]), st.sampled_from(["utf-8-sig", "utf-16"]))
def test_any_replacements_change_only_their_spans(data, name, encoding):
    """Spans start and end anywhere, and the result is that of slicing a string."""
    lines = data.draw(st.lists(st.lists(WORDS, min_size=1, max_size=6), min_size=1, max_size=3))
    lines = [f"So {' '.join(words)}." for words in lines]
    source = "\r\n\r\n".join(lines).encode(encoding)
    changes = []
    for at, line in enumerate(lines):
        for start, end in reversed(spans(data, len(line))):
            if line[start:end] == line[start:end].strip():
                words = " ".join(data.draw(WORDING)) or "x"
                lines[at] = lines[at][:start] + words + lines[at][end:]
                changes.append((at, start, end, words))
    marked = correct(accepting(read_document(source, name), changes), source)
    assert (marked.data, marked.warnings) == ("\r\n\r\n".join(lines).encode(encoding), ())


@settings(max_examples=100)
@given(st.data())
def test_a_span_may_be_empty_or_end_in_a_space(data):
    source = "So the ﬁrst *man* &amp; a\n[lady](u)  went, “he” said."
    document = read_document(source, "a.md")
    meant = document.blocks[0].text
    edges = sorted(data.draw(st.sets(st.integers(0, len(meant)), max_size=4)), reverse=True)
    changes = []
    for start, limit in zip(edges, [len(meant), *edges], strict=False):
        end = data.draw(st.integers(start, limit))
        changes.append((0, start, end, data.draw(st.sampled_from(["", "x", " x", "x y "]))))
        meant = meant[:start] + changes[-1][3] + meant[end:]
    marked = correct(accepting(document, changes), source)
    shown = html.unescape(re.sub("<.*?>", "", MarkdownIt().render(marked.data.decode())))
    assert marked.warnings or "".join(shown.replace("ﬁ", "fi").split()) == "".join(meant.split())


@settings(max_examples=200)
@given(st.data(), st.sampled_from(["", "> ", "> > "]), st.sampled_from(["\n", "\r\n"]))
def test_any_replacements_leave_the_markup_working(data, prefix, line_end):
    """A renderer shows the words that were meant, in one paragraph, with every link."""
    forms = st.sampled_from(["{}", "{}", "*{}*", "**{}**", "_{}_", "[{}](u)", "<b>{}</b>"])
    phrases = st.tuples(forms, st.lists(WORDS.filter(str.isalpha), min_size=1, max_size=3))
    gaps = st.sampled_from([" ", " ", "  ", line_end + prefix])
    source, words = f"{prefix}So", []
    for form, phrase in data.draw(st.lists(phrases, min_size=1, max_size=5)):
        source += data.draw(gaps) + form.format(data.draw(gaps).join(phrase))
        words += phrase
    source += data.draw(gaps) + "ends."
    meant, changes = list(words), []
    for first, stop in reversed(spans(data, len(words))):
        meant[first:stop] = new = data.draw(WORDING)
        start, end = (len(" ".join(["So", *words[:at]])) for at in (first, stop))
        changes.append((0, start + 1, end, " ".join(new)))
    marked = correct(accepting(read_document(source, "a.md"), changes), source)
    result = marked.data.decode()
    page = MarkdownIt().render(result)
    assert re.sub("<.*?>", "", page).replace("&amp;", "&").split() == ["So", *meant, "ends."]
    assert (page.count("<p>"), page.count("<a "), marked.warnings) == (1, source.count("(u)"), ())
    assert result.count("<b>") == source.count("<b>")
    assert all(line.startswith(prefix) for line in result.split(line_end))
    old = f"So {' '.join(words)}"
    if all(len(new.split()) >= len(old[start:end].split()) for _, start, end, new in changes):
        markup = re.compile(r"[*_\[\]()<>/\r\n]")
        assert markup.findall(result) == markup.findall(source)
