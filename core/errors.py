"""Errors whose text is one sentence that gives a user the cause and the remedy."""


class SlantwiseError(Exception):
    """Base of every error that a user can act on."""


class UsageError(SlantwiseError):
    """A setting or an argument is not valid."""


class ModelError(SlantwiseError):
    """A model is missing and could not be fetched or loaded."""


class DocumentError(SlantwiseError):
    """A file could not be read as a manuscript."""


class PasswordError(DocumentError):
    """The file opens with a password, and none or a wrong one was given."""


class LimitError(DocumentError):
    """The file is past one of the stated limits."""


class DamagedError(DocumentError):
    """The file claims a format whose structure it does not have."""

    def __init__(self, kind: str) -> None:
        super().__init__(
            f"This {kind} file is damaged or incomplete; save or export it again and use the copy."
        )


class DecisionsError(SlantwiseError):
    """A decisions file is damaged, or is from a newer version."""


class StyleError(SlantwiseError):
    """A house style has a mistake in it, or is from a newer version."""


class TableError(SlantwiseError):
    """A file could not be read as a table, or a cell in it is missing or ambiguous."""


class DataError(SlantwiseError):
    """The data were read, but cannot answer the question: a group is empty, for example."""


class ServiceError(SlantwiseError):
    """A remote service refused a request or did not answer."""


def import_failure(error: ImportError) -> str:
    """What to tell a user when a library cannot be imported."""
    if "DLL load failed" in str(error):
        return (
            f"A library could not be loaded ({error}); install the latest Microsoft Visual C++ "
            "runtime from https://aka.ms/vs/17/release/vc_redist.x64.exe, and start again."
        )
    return f"A library could not be loaded ({error}); install Slantwise's requirements again."
