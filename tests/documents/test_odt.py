import pytest

from core.documents.odt import is_flat_odt
from core.errors import DocumentError, LimitError, PasswordError
from tests.documents.office_files import OFFICE, read_archive, texts, zipped

NAMESPACES = " ".join(
    f'xmlns:{name[0]}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "drawing")
)
STYLES = """
<s:style s:name="K" s:family="paragraph" s:default-outline-level="1"/>
<s:style s:name="P1" s:family="paragraph" s:parent-style-name="K"/>
<s:style s:name="H" s:family="paragraph"><s:text-properties t:display="none"/></s:style>
"""


def read(body, manifest=""):
    content = (
        f"<o:document-content {NAMESPACES}><o:automatic-styles>{STYLES}</o:automatic-styles>"
        f"<o:body><o:text>{body}</o:text></o:body></o:document-content>"
    )
    members = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": content,
        "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
    }
    return read_archive(zipped(members))[1]


CASES = {
    "inherited outline": ('<t:p t:style-name="P1">A</t:p>', ["heading: A"]),
    "hidden style": ('<t:p t:style-name="H">x</t:p><t:p>A</t:p>', ["A"]),
    "hidden section": ('<t:section t:display="none"><t:p>x</t:p></t:section><t:p>A</t:p>', ["A"]),
    "hidden field": ('<t:p>A<t:hidden-text t:is-hidden="true">x</t:hidden-text></t:p>', ["A"]),
    "hidden paragraph": ('<t:p>x<t:hidden-paragraph t:is-hidden="true"/></t:p><t:p>A</t:p>', ["A"]),
    "placeholder": ("<t:p>A<t:placeholder>x</t:placeholder></t:p>", ["A"]),
    "fields": ("<t:p><t:title>A</t:title> <t:date>May</t:date></t:p>", ["A May"]),
    "page break": ("<t:p>un<t:soft-page-break/>bro<!-- x -->ken</t:p>", ["unbroken"]),
    "list": ("<t:list><t:list-item><t:p>A</t:p></t:list-item></t:list>", ["A"]),
    "shape": ("<t:p>A<d:custom-shape><t:p>B</t:p></d:custom-shape>.</t:p>", ["A.", "box: B"]),
    "drop cap": (
        "<t:p><d:frame><d:text-box><t:p>W</t:p></d:text-box></d:frame>ater.</t:p>",
        ["Water."],
    ),
    "deletion in place": (
        '<t:tracked-changes><t:changed-region t:id="c"><t:deletion/></t:changed-region>'
        '</t:tracked-changes><t:p>One <t:change-start t:change-id="c"/>x</t:p>'
        '<t:p>x<t:change-end t:change-id="c"/>two.</t:p>',
        ["One two."],
    ),
}


@pytest.mark.parametrize(("body", "expected"), CASES.values(), ids=CASES)
def test_structures(body, expected):
    reading = read(body)
    assert (texts(reading), reading.warnings) == (expected, ())


def test_embedded_file_is_warned_of():
    assert "embedded" in read("<t:p>A<d:frame><d:object-ole/></d:frame></t:p>").warnings[0]


def test_encrypted_file_does_not_ask_for_a_password_that_it_cannot_use():
    with pytest.raises(DocumentError, match="password") as caught:
        read("", "<file-entry><encryption-data/></file-entry>")
    assert not isinstance(caught.value, PasswordError)


def test_only_pictures():
    with pytest.raises(DocumentError, match="scanned"):
        read("<t:p><d:frame><d:image/></d:frame></t:p>")


def test_flat_file_is_told_by_content():
    assert [path.name for path in OFFICE.iterdir() if is_flat_odt(path.read_bytes())] == [
        "mill.fodt"
    ]


def test_deep_nesting():
    with pytest.raises(LimitError, match="nested"):
        read("<t:p>" + "<t:span>" * 1500 + "A" + "</t:span>" * 1500 + "</t:p>")
