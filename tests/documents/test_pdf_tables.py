"""Tables that run over several pages, whose first and last rows can look like heads and feet."""

import pytest

from tests.documents.pdf_writer import put, stack, texts, wrap

PLACES = ["canteen", "lift", "rota", "library", "car park", "night bus", "front desk", "roof"]
VERDICTS = ["is slow", "was fine", "needs work", "has improved", "is too cold", "opens late"]
REMARKS = [f"The {place} {verdict}" for verdict in VERDICTS for place in PLACES]
PROSE = (
    "The survey went to every member of staff in the spring, and the answers that came back are "
    "given below as they were written, except that the names of people have been taken out, and "
    "that a few remarks which could have come from only one person are not shown at all."
)
PER_PAGE = 16

SHAPES = {
    "a month to a page": lambda n: [f"0{1 + n // PER_PAGE}/{n + 10}/2024", REMARKS[n], "North"],
    "a score that follows the page": lambda n: [f"R{n}", REMARKS[n], "No", str(1 + n // PER_PAGE)],
    "only the figures differ": lambda n: [f"Week {n}", f"{700 + n}.25", f"{n % 7}.5"],
    "marks like page labels": lambda n: [REMARKS[n], "", f"{1 + n // PER_PAGE}/5"],
    "two columns": lambda n: [REMARKS[n], "", f"{n % 4}.0"],
    "one column": lambda n: [REMARKS[n]],
}
FURNITURE = {
    "none": lambda n: "",
    "head": lambda n: put("Staff Survey", y=24, size=10) + put(str(n), 400, 24, size=10),
    "foot": lambda n: put(f"Page {n}", 300, 780),
    "foot in columns": lambda n: row(["Harbour Board", "Quay Street", "Ferryport"], 780),
}


def row(cells, y, size=10, **style):
    placed = zip(cells, (72, 230, 400, 480), strict=False)
    return "".join(put(cell, x, y, size, **style) for cell, x in placed if cell)


def table(rows, top, step=20, **style):
    return "".join(row(cells, top + step * n, **style) for n, cells in enumerate(rows))


def paged(rows):
    return [rows[start : start + PER_PAGE] for start in range(0, len(rows), PER_PAGE)]


@pytest.mark.parametrize("top", [50, 450])
@pytest.mark.parametrize("furniture", FURNITURE)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_row_is_kept_and_the_furniture_is_not(shape, furniture, top):
    rows = [SHAPES[shape](n) for n in range(len(REMARKS))]
    drawn = [table(part, top) + FURNITURE[furniture](n) for n, part in enumerate(paged(rows), 1)]
    # The prose sets the usual distance between lines, from which the rows then stand apart.
    found = texts(*drawn, stack(wrap(PROSE), y=300, step=12, size=10))
    assert " ".join(found) == " ".join([*(cell for cells in rows for cell in cells if cell), PROSE])


def test_the_last_row_alone_at_the_top_of_a_page_is_kept():
    rows = [SHAPES["a month to a page"](n) for n in range(PER_PAGE + 1)]
    last = row(rows[-1], 50) + stack(wrap(PROSE), y=100, step=12, size=10)
    assert texts(table(rows[:-1], 50), last) == [*(cell for each in rows for cell in each), PROSE]


@pytest.mark.parametrize("font", ["R", "B"])
def test_a_header_that_every_page_repeats_is_read_once(font):
    header, rows = ["Date", "Remark", "Site"], list(map(SHAPES["a month to a page"], range(48)))
    drawn = [row(header, 40, font=font) + table(part, 60) for part in paged(rows)]
    assert texts(*drawn) == [cell for cells in [header, *rows] for cell in cells]


def test_page_numbers_go_though_they_are_far_larger_than_the_tables_type():
    rows = list(map(SHAPES["only the figures differ"], range(48)))
    drawn = [
        table(part, 100, size=8) + put(f"Page {n}", 300, 750)
        for n, part in enumerate(paged(rows), 1)
    ]
    assert texts(*drawn) == [cell for cells in rows for cell in cells]


def test_a_head_that_lines_up_with_the_table_and_keeps_its_pace_still_goes():
    rows = list(map(SHAPES["two columns"], range(48)))
    drawn = [
        table([["Staff Survey", "", str(n)], *part], 50) for n, part in enumerate(paged(rows), 1)
    ]
    assert texts(*drawn) == [cell for cells in rows for cell in cells if cell]
