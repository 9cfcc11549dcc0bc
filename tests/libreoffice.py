"""Opens files in LibreOffice Writer. Without it a test skips, except in CI."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from lxml import etree


class Opened(NamedTuple):
    """What Writer shows. A comment is its author, its note and the words that it covers."""

    paragraphs: list[str]
    comments: list[tuple[str, str, str]]
    deleted: list[str]
    inserted: list[str]


def converted(data, suffix, target):
    """The file as Writer saves it under another extension, or again under its own."""
    program = next(filter(None, map(shutil.which, ("lowriter", "soffice"))), None)
    if program is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No LibreOffice: put soffice on PATH to run the tests that open files in it.")
    with tempfile.TemporaryDirectory() as scratch:
        source, out = Path(scratch, f"file.{suffix}"), Path(scratch, "out")
        source.write_bytes(data)
        # With a profile of its own, it leaves alone any LibreOffice that is already open.
        profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", target, "--outdir", out, source]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        return next(out.iterdir()).read_bytes()


def opened_in_libreoffice(docx):
    """The paragraphs and the covered words read as with every change accepted."""
    body = etree.fromstring(converted(docx, "docx", "fodt")).find("{*}body/{*}text")
    regions = {_attribute(one, "id"): one[0] for one in body.iter("{*}changed-region")}
    ranges, inside, paragraphs = {}, set(), []
    deleting = {key for key, change in regions.items() if _name(change) == "deletion"}
    for event in _events(body):
        if isinstance(event, str):
            is_deleted = bool(inside & deleting)
            for key in inside & deleting if is_deleted else inside:
                ranges[key] += event
            paragraphs[-1] += "" if is_deleted else event
        elif _name(event) in ("p", "h"):
            paragraphs.append("")
        elif key := _attribute(event, "change-id") or _attribute(event, "name"):
            if _name(event).endswith("-end"):
                inside.discard(key)
            elif _name(event) in ("annotation", "change-start"):
                inside.add(key)
                ranges[key] = ""

    def changes(kind):
        # Deleted words stand either in the text or in the record of the change.
        found = ((key, change) for key, change in regions.items() if _name(change) == kind)
        return [ranges.get(key) or _note(change) for key, change in found]

    comments = [
        (one.findtext("{*}creator"), _note(one), ranges.get(_attribute(one, "name"), ""))
        for one in body.iter("{*}annotation")
    ]
    return Opened(paragraphs, comments, changes("deletion"), changes("insertion"))


def _events(element, in_paragraph=False):
    """The elements and the text inside an element, in order, less what stands in the margin."""
    in_paragraph |= _name(element) in ("p", "h")
    if in_paragraph and element.text:
        yield element.text
    for child in element:
        yield child
        if _name(child) in ("s", "tab"):
            yield " " * int(_attribute(child, "c") or 1)
        elif _name(child) not in ("annotation", "tracked-changes", "note"):
            yield from _events(child, in_paragraph)
        if in_paragraph and child.tail:
            yield child.tail


def _note(element):
    lines = (_events(paragraph) for paragraph in element.findall("{*}p"))
    return "\n".join("".join(one for one in line if isinstance(one, str)) for line in lines)


def _name(element):
    return etree.QName(element).localname


def _attribute(element, name):
    return next((v for k, v in element.items() if etree.QName(k).localname == name), None)
