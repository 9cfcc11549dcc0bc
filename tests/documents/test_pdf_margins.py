"""What stands beside the text: heads, notes and line numbers."""

import pytest

from core.documents.pdf import read_pdf
from tests.documents.pdf_writer import kinds, pdf, put, stack, texts, wrap

STORY = (
    "The ferry left the quay at seven and crossed the estuary in a thin rain, while the "
    "passengers sat below and argued about the price of coal, the state of the roads and the "
    "chances of a dry harvest, until the mate came down to tell them that the tide had turned "
    "against the boat and that nobody would be ashore before noon, whereupon they fell silent "
    "and watched the grey water slide past the windows, and thought of the dinners that were "
    "going cold in the town, and of the excuses that they would have to make to the people who "
    "had cooked them, and of the long walk up the hill from the harbour, which none of them had "
    "ever been known to enjoy even in the summer, when the hedges were full of flowers and the "
    "carter could sometimes be talked into taking the heavier parcels as far as the church, for "
    "a penny each and a share of whatever news there was from the other side of the water in 1913."
)
LINES = wrap(STORY, 62)
X = 150  # The text's left edge. Its right edge is short of 470.


def paged(decorate, count):
    size = -(-len(LINES) // count)
    return [stack(LINES[size * n : size * (n + 1)], X) + decorate(n + 1) for n in range(count)]


def mirrored(n):
    return stack(["JEH", "14,3"], 50) if n % 2 else stack(["Crossing the", "estuary"], 500)


HEADS = {
    "left": lambda n: stack(["JEH", "14,3"], 50),
    "right": lambda n: stack(["Crossing the", "estuary"], 500),
    "mirrored": mirrored,
    "between two lines": lambda n: put("Harbour Board", 40, 121, size=8),
    "partly above the text": lambda n: stack(["Harbour", "Board", "Papers"], 50, 90),
    "with the page number": lambda n: (
        mirrored(n) + put(str(211 + n), 50 if n % 2 else 500, 140, font="B")
    ),
    "a number beside the first line": lambda n: put(str(211 + n), 50),
    "changing": lambda n: put(["Rain", "Coal", "Tide", "Noon"][n - 1], 50) + put(str(n), 50, 135),
    "sideways": lambda n: "".join(
        put(f"Lent by the library of the Harbour Board {part}", 590, y, 8, matrix="0 1 -1 0")
        for part, y in (("to one reader", 700), ("for one week", 480), ("and no longer", 260))
    ),
}


@pytest.mark.parametrize("count", [3, 4])
@pytest.mark.parametrize("kind", HEADS)
def test_heads_in_a_side_margin_are_dropped(kind, count):
    assert texts(*paged(HEADS[kind], count)) == [STORY]


def test_the_page_number_shows_two_different_heads_to_be_heads():
    assert texts(*paged(HEADS["with the page number"], 2)) == [STORY]


@pytest.mark.parametrize("x", [40, 490])
@pytest.mark.parametrize("y", [128, 135])
@pytest.mark.parametrize("size", [8, 12])
def test_a_side_note_follows_its_paragraph(x, y, size):
    note = stack(["Women are bad", "sailors."], x, y, step=1.2 * size, size=size)
    assert kinds(*paged(lambda n: note * (n == 2), 3)) == [
        ("paragraph", STORY),
        ("box", "Women are bad sailors."),
    ]


def test_a_side_heading_comes_before_a_paragraph_that_runs_over_the_page():
    heading = stack(["The morning", "crossing"], 50, font="B")
    assert texts(*paged(lambda n: heading * (n == 1), 2)) == ["The morning crossing", STORY]


def test_a_note_level_with_the_head_in_the_other_margin_is_kept():
    drawn = paged(lambda n: HEADS["right"](n) + put("Tides", 50) * (n == 2), 3)
    assert texts(*drawn) == [STORY, "Tides"]


def test_the_heading_of_a_narrow_first_column_is_no_head():
    def page(first):
        rows = (
            put(f"Item {first + n}", 50, 130 + 34 * n) + stack(LINES[1:3], X, 130 + 34 * n)
            for n in range(6)
        )
        return put("Chairman", 50, 110) + put("Remark", X, 110) + "".join(rows)

    assert "Chairman" in texts(page(1), page(7), page(13))


ANSWER = "She had crossed on the ferry every morning for eleven years and had never been ill"


@pytest.mark.parametrize("stop", [".", ""])
@pytest.mark.parametrize("labels", [["Chairman", "Witness"] * 2, ["Aim", "Method", "Cost", "Risk"]])
def test_labels_that_every_page_has_in_the_same_places_are_kept(labels, stop):
    page = put("Evidence", X, 80, size=16)
    for n, label in enumerate(labels):
        page += put(label, 50, 300 + 28 * n) + stack(wrap(ANSWER + stop, 50), X, 300 + 28 * n)
    found = [text for text in texts(*[page] * 3) if text != "Evidence"]
    assert found == [text for label in labels for text in (label, ANSWER + stop)] * 3


def numbered(lines, draw, first=1):
    """Double-spaced lines of Courier, whose letters are 7.2 points wide."""
    return "".join(draw(line, str(first + n), 100 + 28 * n) for n, line in enumerate(lines))


def apart(line, number, y, gap=18):
    return put(number, 90 - gap - 7.2 * len(number), y, font="M") + put(line, 90, y, font="M")


def stepping_back(line, number, y):
    """As pdfTeX does: one operation draws a line, steps back over it and draws its number."""
    back = 600 * (len(line) + len(number)) + 1000
    return f"BT /M 12 Tf 90 {792 - y} Td [({line}) {back} ({number})] TJ ET\n"


def afterwards(line, number, y):
    return put(line, 90, y, font="M") + put(number, 78 - 7.2 * len(number), y, font="M")


@pytest.mark.parametrize("first", [1, 95])
@pytest.mark.parametrize("draw", [apart, stepping_back, afterwards])
@pytest.mark.parametrize("last", ["1913.", "1913", "the end of it."])
def test_no_number_leaks_into_a_short_last_line(last, draw, first):
    lines = [*LINES[:4], last]
    assert texts(numbered(lines, draw, first)) == [" ".join(lines)]


@pytest.mark.parametrize("first", [1, len(LINES)])
def test_a_last_line_alone_on_its_page_loses_its_number(first):
    assert texts(numbered(LINES[:-1], apart), numbered(LINES[-1:], apart, first)) == [STORY]


def test_a_lone_number_takes_up_the_count_on_a_page_with_other_margins():
    last = "1 0 0 1 40 0 cm " + numbered(LINES[-1:], apart, len(LINES))
    assert texts(numbered(LINES[:-1], apart), last) == [STORY]


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_number_as_close_as_a_word_is_cut_off_and_origins_stay_true(side):
    def draw(line, number, y):
        close = number == "5"
        if side == "left":
            return put(number, 76, y, font="M") + put(line, 90 if close else 96, y, font="M")
        left = (533 if close else 520) - 7.2 * len(line)
        return put(line, left, y, font="M") + put(number, 540, y, font="M")

    blocks = read_pdf(pdf(numbered(LINES[:8], draw))).blocks
    assert " ".join(block.text for block in blocks) == " ".join(LINES[:8])
    for piece in (piece for block in blocks for piece in block.pieces):
        assert piece.end - piece.start == piece.origin.end - piece.origin.start
