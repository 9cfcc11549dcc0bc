"""Numbers as they are written in a sentence."""

from collections.abc import Iterable


def signed(value: float, digits: int = 2) -> str:
    """
    >>> signed(0.256), signed(-0.0234, 3), signed(-0.001)
    ('+0.26', '−0.023', '0.00')
    """
    text = f"{abs(value):.{digits}f}"
    return text if not float(text) else ("−" if value < 0 else "+") + text


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "text"), counted(1200, "text")
    ('1 text', '1,200 texts')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def quoted(value: object) -> str:
    """A user's text, short enough for a message."""
    text = " ".join(str(value).split())
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"


def listed(values: Iterable[object], limit: int = 8) -> str:
    shown = [quoted(value) for value in values]
    return ", ".join(shown[:limit]) + (f" and {len(shown) - limit:,} more" * (len(shown) > limit))
