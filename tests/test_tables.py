import codecs
import csv
import gzip
import io
import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msoffcrypto.format.ooxml import OOXMLFile

from core.errors import TableError
from core.tables import read_table, read_table_file, sheet_names

HEADER = ["name", "sex", "pay"]
ROWS = [["Zoë, the elder", "F", 1200.5], ['Al "Red" Roy', "M", 7], ["None", "F", 0.125]]


def read(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_table(data, "table", **{"max_rows": 1000, **options})


def refusal(data, **options):
    with pytest.raises(TableError) as caught:
        read(data, **options)
    return str(caught.value)


def delimited(rows=(HEADER, *ROWS), separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **options).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def zipped(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def members_of(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def ods(rows, *, repeats=1, end=""):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'
        return f'<table:table-cell office:value-type="float" office:value="{value}">'

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">'
        + "".join(cell(value) + "</table:table-cell>" for value in row)
        + "</table:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="One">{body}{end}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def parquet(columns, **options):
    pq.write_table(pa.table(columns), out := io.BytesIO(), **options)
    return out.getvalue()


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FRAME = pd.DataFrame(RECORDS)
SAME = {
    "csv": delimited(),
    **{f"separator {s!r}": delimited(separator=s) for s in "\t;|^~: "},
    "sep line": "sep=!\r\n" + delimited(separator="!"),
    "all quoted": delimited(quoting=csv.QUOTE_ALL),
    "old Mac lines": delimited(lineterminator="\r"),
    "doubled returns": delimited(lineterminator="\r\r\n"),
    **{code: delimited().encode(code) for code in ("utf-8-sig", "utf-16", "cp1252")},
    "sep line after a mark": codecs.BOM_UTF8 + ("sep=;\n" + delimited(separator=";")).encode(),
    "decimal commas": delimited(separator=";").replace(".", ",").replace("1200", "1.200"),
    "thousands": delimited().replace("1200.5", '"$1,200.50"'),
    "titles": "Pay\nMade by A, B\n\n" + delimited(),
    "title with the separator": "Pay, by sex, 2024\n\n"
    + delimited([[*row, "x"] for row in (HEADER, *ROWS)]),
    "comment": "# made by A, B, C, D\n" + delimited(),
    "padded titles": "Pay,,\nYear:,2024,\n,,\n" + delimited(),
    "blank rows": delimited().replace("\r\n", "\r\n \r\n,,\r\n--,-,\r\n") + "\x1a",
    "empty columns": delimited([["", row[0], "", *row[1:], ""] for row in (HEADER, *ROWS)]),
    "separators at the end": delimited([HEADER, *([*row, ""] for row in ROWS)]),
    "repeated header": delimited([HEADER, ROWS[0], ["\ufeffNAME", "Sex", "pay"], *ROWS[1:]]),
    "spaces": delimited(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "header's case": delimited([[" NAME", "Sex\u00a0", "Pay "], *ROWS]),
    "a column twice": delimited([[*row, row[1]] for row in (HEADER, *ROWS)]),
    "Qualtrics": delimited(
        [HEADER, ["Name?", "Sex?", "Pay?"], [f'{{"ImportId":"QID{n}"}}' for n in "123"], *ROWS]
    ),
    "SurveyMonkey": delimited([HEADER, ["", "Response", "Open-Ended Response"], *ROWS]),
    "saved index": FRAME.to_csv(),
    "jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "jsonl with mixed keys": "\n".join(map(json.dumps, RECORDS)).replace("sex", "Sex", 1),
    "jsonl with old Mac lines": "\r".join(["// Pay", *map(json.dumps, RECORDS)]),
    "json": json.dumps(RECORDS, indent=2),
    "wrapped json": json.dumps({"version": 1, "data": RECORDS}),
    "xlsx": workbook(One=[HEADER, *ROWS]),
    "xlsx with titles": workbook(One=[["Pay"], [], *([None, *row] for row in (HEADER, *ROWS))]),
    "ods": ods(
        [HEADER, *ROWS],
        end='<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>',
    ),
    "parquet": FRAME.to_parquet(),
    "parquet with an index": FRAME.astype({"sex": "category"}).set_axis([9, 2, 5]).to_parquet(),
}


@pytest.mark.parametrize("kind", SAME)
def test_every_way_of_saving_gives_the_same_table(kind):
    table = read(SAME[kind])
    columns = table.column("name"), table.categories("sex"), table.numbers("pay")
    assert [list(row) for row in zip(*columns, strict=True)] == ROWS
    assert len(table.columns) == 3 + (kind in ("saved index", "title with the separator"))


def test_xls(root):
    table = read_table_file(root / "tests/fixtures/tables/pay.xls", max_rows=10)
    assert table.name == "pay.xls"
    assert table.numbers("pay").to_dict() == {2: 1200.5, 3: 7, 4: 0.125}


@pytest.mark.parametrize(
    ("data", "numbers"),
    [
        ('Title\n\na,b\n"two\nlines",x\n\ny,z', [4, 6]),
        (workbook(One=[[], [], [None, "a", "b"], [None, "x", "y"], [], [None, 1, 2]]), [4, 6]),
        ('\n{"a": 1}\n\n{"a": 2}\n', [2, 4]),
        ('[\n{"a": 1},\n\n{"a": 2}]', [1, 2]),
        ('{"a": 1} {"a": 2}\r\r{"a": 3}', [1, 2, 3]),
    ],
    ids=["csv", "xlsx", "jsonl", "json", "two on a line"],
)
def test_rows_have_the_numbers_that_the_user_sees(data, numbers):
    assert read(data).frame.index.tolist() == numbers


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "empty"),
        ("a,b\n", "no rows"),
        ("[]", "no rows"),
        ("a,b,A \nx,y,z", "Columns 1 and 3 are both named “A”, and their cells differ"),
        ("a,b\nx,y\nx,y,z\nx,y", "Row 3 has “z” beyond the last column, “b”"),
        ("a,b\nx,y\nw,x,y,z\nw,x,y,z\nx,y", "Row 3 has “y” beyond the last column, “b”"),
        ("a,b,c\nx,y,z\nx,y\nx,y,z", "Row 3 ends before column “c”"),
        ('a,b\nx,y\nx,"y\nx,y', "Column “b”, row 3: a quote is not closed"),
        ('a,b\n"x,y\n"x, x",y', "Column “a”, row 2: a quote is not closed"),
        ('a\tb\n"x ""y"""\ty\nx\t"y\nx\ty', "Column “b”, row 3: a quote is not closed"),
        ('"a,b\nx,y', "Row 1: a quote"),
        ("39, Male, <=50K\n50, Male, >50K\n38, Female, <=50K", "Row 1 holds values, not names"),
        ('{"a": 1}\n{"a": }\n', "Row 2 is not valid JSON"),
        ('{"a": 1}\n[1]\n', "Row 2 is not an object"),
        ('{"a": 1, "a": 2}', "Row 1 has “a” twice"),
        ('[{"a": 1}, {"a": 2}', "without its ]"),
        ('{"a": "\\ud83d"}', "surrogate"),
        ('{"a": ' + "[" * 100_000, "Row 1 is not valid JSON"),
        ('{"a": ' + "[" * 900 + "]" * 900 + "}", "Row 1 is n"),
        ("%PDF-1.7\n1,2", "not a kind of table"),
        ("<html><table>", "not a kind of table"),
        (bytes(range(256)), "not a kind of table"),
        (gzip.compress(b"a,b\n1,2"), "unpack it"),
        (zipped({"a.csv": "a,b\n1,2"}), "not an XLSX or ODS workbook"),
        (SAME["xlsx"][:-200], "damaged"),
        (SAME["parquet"][:-200], "damaged"),
        (parquet({"a": pa.array([b"\xff"]).view(pa.string())}), "damaged"),
        (workbook(One=[]), "empty"),
    ],
    ids=lambda value: ascii(value)[:12] if isinstance(value, str) else "bytes",
)
def test_a_fault_is_named(data, message):
    assert message in refusal(data)


def test_a_missing_file_or_column_is_named(tmp_path):
    with pytest.raises(TableError, match="could not be opened"):
        read_table_file(tmp_path / "none.csv", max_rows=1)
    table = read("Hours per-week,b\n1,2")
    assert table.column("hours_per_week").name == "Hours per-week"
    with pytest.raises(TableError, match="no column “age”; its columns are “Hours per-week”, “b”"):
        table.column("age")


def test_a_tsv_with_no_quoting_keeps_its_quotes_and_rows():
    table = read('text\tn\n"Go home.\t1\nNow."\t2\n"No," she said.\t3')
    assert table.column("text").tolist() == ['"Go home.', 'Now."', '"No," she said.']
    assert "row 2" in table.notes[0]


def test_a_repeated_header_may_hold_any_characters():
    header = '"Größe\n(cm)",a+b* #1 [\\\n'
    assert read(f"{header}x,y\n{header.lower()}z,w").frame.index.tolist() == [2, 4]


def test_one_column_is_not_split():
    texts = ["Well, then", "No more", "Yes", "Perhaps so"]
    assert read("\n".join(["text", *texts])).column("text").tolist() == texts


def test_what_was_skipped_or_assumed_is_noted():
    assert read(SAME["csv"]).notes == read(SAME["utf-16"]).notes == ()
    assert "Row 4 was read as the header" in read(SAME["titles"]).notes[0]
    assert "row 3" in read(SAME["repeated header"]).notes[0]
    assert "Windows-1252" in read(SAME["cp1252"]).notes[0]
    assert "2 and 4 are both named “sex”" in read(SAME["a column twice"]).notes[0]
    assert "Rows 2 and 3 describe the columns" in read(SAME["Qualtrics"]).notes[0]
    assert "“raw”" in read(parquet({"a": [1], "raw": [b"\xff"]})).notes[0]


ANSWERS = [[f"R_{n}", "FM"[n % 2], 20 + n, ["Yes", "No"][n % 3 % 2]] for n in range(9)]


@pytest.mark.parametrize(
    ("header", "second", "is_skipped"),
    [
        ("ResponseId,Q1,Q2,Q3", "Response ID,Your gender,Your age,Promoted", True),
        ("V1,sex,age,up", "ResponseID,What is your gender?,How old are you?,Promoted?", True),
        ("ResponseId,Q1,Q2,added", "Response ID,Your gender,Your age,Yes", True),
        ("id,sex,age,up", "R_x,X,unknown,Maybe", False),
        ("id,sex,age,up", "R_x,Why ask?,unknown,Yes", False),
        ("id,sex,age,up", "Total,Both sexes?,216,Why?", False),
        ("id,sex,age,up", "?,?,?,?", False),
    ],
)
def test_a_second_header_is_skipped_and_an_odd_first_row_is_not(header, second, is_skipped):
    rows = [header.split(","), second.split(","), *ANSWERS]
    for data in (delimited(rows), workbook(One=rows)):
        table = read(data)
        assert (len(table), len(table.notes)) == (10 - is_skipped, is_skipped)


def test_a_question_names_the_columns_of_its_options():
    table = read(
        "Respondent ID,Collector ID,Which apply?,,,Gender\n"
        ",,Carer,Student,Other (please specify),Response\n"
        "1,7,Carer,,,Woman\n2,7,Carer,Student,Pilot,Man\n"
    )
    assert table.columns[2:4] == ("Which apply? - Carer", "Which apply? - Student")
    assert table.column("gender").to_dict() == {3: "Woman", 4: "Man"}
    assert read("Pay,,\n,Response,Sex\n0,Yes,F").columns == ("Column 1", "Response", "Sex")


def test_a_workbook_with_a_password():
    OOXMLFile(io.BytesIO(SAME["xlsx"])).encrypt("secret", locked := io.BytesIO())
    assert "has a password" in refusal(locked.getvalue())


def test_sheets():
    rows = [["a", "b"], [1, 2]]
    data = workbook(hidden=rows, About=[["Read me"], ["first"]], Pay=[HEADER, *ROWS], Other=rows)
    assert sheet_names(data) == ("About", "Pay", "Other")
    assert read(data).notes == ("Sheet “Pay” was read; the workbook also has “About”, “Other”.",)
    assert read(data, sheet="other").columns == ("a", "b")
    assert "it has “About”, “Pay”, “Other”" in refusal(data, sheet="Costs")
    assert "not a workbook" in refusal("a\n1", sheet="Costs")


@pytest.mark.parametrize("kind", ["csv", "jsonl", "xlsx", "ods", "parquet"])
def test_limits(kind):
    assert len(read(SAME[kind], max_rows=3, max_cells=9)) == 3
    assert "more than 2 rows" in refusal(SAME[kind], max_rows=2)
    assert "more than 8 cells" in refusal(SAME[kind], max_cells=8)


def test_small_files_that_unfold_meet_the_limits_first(monkeypatch):
    monkeypatch.setattr("core.tables.grid.MAX_BYTES", 1_000_000)
    members = members_of(SAME["xlsx"])
    sheet = "xl/worksheets/sheet1.xml"
    far = members[sheet].replace(b'"C4"', b'"CA1000000"')
    assert "row 1,000,000 and column 79" in refusal(zipped({**members, sheet: far}))
    assert "more than 1 MB" in refusal(zipped({**members, "pad": bytes(2_000_000)}))
    shared = {
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
        sheet: "<worksheet><sheetData><row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>",
    }
    assert "more than 1 MB" in refusal(zipped(members | shared))
    assert "row 50,000,000" in refusal(ods([[1]], repeats=50_000_000))
    assert "more than 1 MB" in refusal(ods([["x" * 30_000]], repeats=100))
    assert "more than 1 MB" in refusal(parquet({"a": ["x" * 30_000] * 100}))
    assert "more than 1 MB" in refusal(parquet({"a": [[0.0] * 300_000]}))


def column_of(cells, separator=";"):
    return read(delimited([["id", "n"], *(["x", cell] for cell in cells)], separator))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["0.125", "1.234"], [0.125, 1.234]),
        (["1\u202f234,5", "1 000"], [1234.5, 1000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["−3", "(4)", "+5", "1e-3", ".5", "6."], [-3, -4, 5, 0.001, 0.5, 6]),
        (["0.5-", "2"], [-0.5, 2]),
        (["12 €", "-$3", "50%"], [12, -3, 0.5]),
        (["?", "", "NA", "n/a", "#N/A", "null", "2"], [np.nan] * 6 + [2]),
        (["?"], [np.nan]),
        (["２４０", "٣"], [240, 3]),
    ],
)
def test_numbers(cells, numbers):
    np.testing.assert_array_equal(column_of(cells).numbers("n"), numbers)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["7", "1,234"], "row 3: “1,234” may have a decimal mark or a thousands mark"),
        (["7", "1.234"], "row 3: “1.234” may have"),
        (["1.5", "2.5", "3,5"], "row 4: “3,5” has another decimal mark"),
        (["7", "7", "4O"], "row 4: “4O” is not a number"),
        (["1,2,3"], "row 2: “1,2,3” is not a number"),
        (["1", "2", "1,2"], "row 4: “1,2” may be a list of codes or a decimal"),
        (["1e999"], "row 2: the number is infinite"),
    ],
)
def test_a_doubtful_number_is_never_guessed(cells, message):
    with pytest.raises(TableError, match=f"Column “n”, {message}"):
        column_of(cells).numbers("n")


@pytest.mark.parametrize(
    ("data", "number"),
    [
        ("n,m\n1.234,x", 1.234),
        ("n;m\n1.234;0,5", 1234),
        ("n;m\n1,234;0,5", 1.234),
        ('n,m\n"1,234",0.5', 1234),
        (workbook(One=[["n", "m"], [1.234, "0,5"]]), 1.234),
        (workbook(One=[["n", "m"], ["1.234", "0,5"]]), 1234),
    ],
    ids=range(6),
)
def test_the_rest_of_the_table_settles_a_mark(data, number):
    assert read(data).numbers("n").tolist() == [number]


def test_a_slip_does_not_turn_numbers_into_categories():
    assert column_of([*range(20, 40), "4O", "?"]).is_numeric("n")
    assert not column_of([0] * 50 + [1, 2, "3+"]).is_numeric("n")
    assert not column_of(["?", ""]).is_numeric("n")


@pytest.mark.parametrize(
    ("cells", "is_numeric"),
    [
        ("1 2 3 1,2 2,3", False),
        ("1 2 3 4 1,2 1,3 2,3 3,4 4,1 1,2,3", False),
        ("1,2 1,4 2,3 11,12", False),
        ("1 1,5 2 2,5 4,5 5", True),
        ("1,0 1,3 1,7 2,3", True),
        ("1 2 3 1,2 2,2", True),
        ("1,62 1,75 1,81", True),
    ],
)
def test_ticked_options_are_not_decimals(cells, is_numeric):
    assert column_of(cells.split()).is_numeric("n") == is_numeric


def test_a_word_for_missing_can_be_kept():
    assert column_of(["NA", "EU", "?"]).categories("n", keep=["na"]).count() == 2


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ([" >50K", ">50K.", ">50k", ">50K", "<=50K."], [">50K"] * 4 + ["<=50K"]),
        (["1", "1.0", "1,00", "10", "1.5", "1,000"], ["1", "1", "1", "10", "1.5", "1,000"]),
        (["?", "", "nan", "NA", "-", "U.S.", "U.S."], [None] * 5 + ["U.S."] * 2),
        (["+", "-"], ["+", "-"]),
        (["None", "Some", "NA"], ["None", "Some", None]),
        (["None", "True", "1"], [None, "True", "1"]),
        (["Café", "Café", "cafe\u0301"], ["Café"] * 3),
        (["?"], [None]),
    ],
)
def test_categories(cells, values):
    column = column_of(cells).categories("n")
    assert [None if pd.isna(value) else value for value in column] == values
    assert set(column.cat.categories) == set(values) - {None}


def test_a_typed_value_finds_its_category():
    table = read(parquet({"n": [1.0, None, 0.0], "ok": [True, False, None], "v": [[1], [1], None]}))
    assert table.category("n", 1) == table.category("n", "1.0") == "1"
    assert table.category("ok", "TRUE") == "true"
    assert table.categories("v").isna().tolist() == [False, False, True]
    with pytest.raises(TableError, match="no value “2”; it has “0”, “1”"):
        table.category("n", 2)


cell = st.text('ab1 ,;|"\né', max_size=6).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(cell, cell, cell), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_whatever_the_csv_module_writes_is_read_back(rows, separator):
    table = read(delimited([HEADER, *rows], separator))
    assert list(table.frame.itertuples(index=False, name=None)) == rows


@settings(max_examples=150)
@given(st.sampled_from(["csv", "json", "jsonl", "xlsx", "ods", "parquet"]), st.data())
def test_a_damaged_file_is_read_or_refused(kind, draws):
    data = bytearray(SAME[kind].encode() if isinstance(SAME[kind], str) else SAME[kind])
    for _ in range(3):
        data[draws.draw(st.integers(0, len(data) - 1))] = draws.draw(st.integers(0, 255))
    try:
        table = read(bytes(data))
    except TableError as error:
        message = str(error)
    else:
        assert all(len(table.categories(name)) == len(table) for name in table.columns)
        return
    assert "\n" not in message
