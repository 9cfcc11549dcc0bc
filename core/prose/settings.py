"""The choices that the page saves and the command line reads."""

from dataclasses import dataclass

from ..errors import UsageError
from .classic import DEFAULT_THRESHOLD, Classic
from .editor import Editor
from .editor.sensitivity import Sensitivity
from .editor.style import HouseStyle
from .findings import Method


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Which method to run, the settings of both, and whether findings in dialogue count."""

    method: str = Editor.name
    sensitivity: Sensitivity = "medium"
    disabled: tuple[str, ...] = ()
    threshold: float = DEFAULT_THRESHOLD
    dialogue: bool = True

    def __post_init__(self) -> None:
        self.chosen_method()

    def chosen_method(self, style: HouseStyle | None = None) -> Method:
        """A house `style` is for the editor; the classic method takes none."""
        editor = Editor(self.sensitivity, self.disabled, style)
        methods: list[Method] = [editor, Classic(self.threshold)]
        for method in methods:
            if method.name == self.method:
                return method
        raise UsageError(f"The method must be editor or classic, not {self.method!r}.")
