"""What a writer does on the writing page."""

import io

import docx

from tests.browser.waiting import expect_download


def upload(place, name, data, **more):
    """`more` holds further files, by name."""
    files = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        for name, data in {name: data, **more}.items()
    ]
    place.locator("input[type=file]").first.set_input_files(files)


def click(page, name):
    page.get_by_role("button", name=name).click()


def download(page, name):
    with expect_download(page) as saving:
        click(page, name)
    return saving.value.path().read_bytes()


def word_file(text):
    document, stream = docx.Document(), io.BytesIO()
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(stream)
    return stream.getvalue()
