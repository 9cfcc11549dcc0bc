"""The settings that the tabs share. Adult's are kept in the URL, and a visitor's own are not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import floor, log10
from typing import Any, Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import tabular
from core.errors import SlantwiseError
from core.tabular import FEATURES, MITIGATIONS, OFFERED, QUICK, RACE, SLOW, Audit
from core.tabular.present import export
from core.tabular.present.wording import GAPS

from ..exhibits import download_menu
from ..state import in_url


@dataclass(frozen=True)
class AuditControls:
    audit: Callable[[], Audit]
    """A function, so that the first screen need not wait for an audit that it does not show."""
    prefix: str = ""
    """Starts the keys of a visitor's own table."""

    @property
    def is_adult(self) -> bool:
        return not self.prefix

    @property
    def bind(self) -> Literal["query-params"] | None:
        return "query-params" if self.is_adult else None

    def key(self, name: str) -> str:
        return self.prefix + name

    def kept(self, name: str) -> dict[str, Any]:
        """The options of a widget that keeps its value while its tab is closed."""
        return {"key": self.key(name), "bind": self.bind, "persist_state": "session"}

    def model(self) -> str:
        if len(models := self.audit().models) == 1:
            return models[0]
        return str(
            st.selectbox(
                "Model", models, format_func=tabular.title, width=280, **self.kept("model")
            )
        )

    def threshold(self, *, disabled: bool = False) -> float:
        audit = self.audit()
        low, high = audit.score_range
        if low == high or (audit.sample.given and audit.sample.given.decisions is not None):
            return audit.threshold
        box, slider = self.key("cutoff"), self.key("cutoff-slider")
        step = 10.0 ** floor(log10((high - low) / 50))
        # The box holds the threshold, since no slider reaches every number. The slider follows it.
        place = st.container(width=280)
        chosen = st.number_input(
            "Threshold",
            min_value=low if audit.design else None,
            max_value=high if audit.design else None,
            value=audit.threshold,
            step=step,
            format="%g",
            disabled=disabled,
            width=150,
            **self.kept("cutoff"),
        )
        st.session_state[slider] = min(max(chosen, low), high)
        place.slider(
            f"{'Flag' if audit.adverse else 'Choose'} those who score at least",
            low,
            high,
            step=step,
            format="%g",
            disabled=disabled,
            key=slider,
            on_change=lambda: st.session_state.update({box: st.session_state[slider]}),
        )
        return float(chosen)

    def reference(self) -> str:
        sample = self.audit().sample
        return choose_reference(sample.groups.names, sample.reference(None), self.kept("reference"))

    def gap(self) -> str:
        options = {"format_func": GAPS.get, "width": 280, **self.kept("measure")}
        return str(st.selectbox("Gap", tuple(GAPS), **options))

    def models(self) -> tuple[str, ...]:
        slow = st.toggle("Add ExponentiatedGradient (slow)", **self.kept("slow"))
        return tuple(MITIGATIONS) if slow else QUICK

    def second_column(self) -> str | None:
        if self.is_adult:
            return RACE
        audit = self.audit()
        others = [name for name in audit.table.columns if name != audit.sample.groups.column]
        label = "Divide each group by"
        return st.selectbox(label, others, index=None, width=280, **self.kept("by"))

    def show_downloads(self) -> None:
        """A download is made on another thread, so the settings are read here and now."""
        settings = ("model", "cutoff", "reference", "slow", "by")
        model, cutoff, reference, slow, by = (st.session_state.get(self.key(n)) for n in settings)

        def write(form: Callable[[tabular.AuditReport], str]) -> str:
            audit = self.audit()
            models = [name for name in audit.models if slow or name not in SLOW]
            chosen: dict[str, Any] = {"model": model, "threshold": cutoff, "reference": reference}
            make = partial(tabular.make_report, audit, models, **chosen, study=self.is_adult)
            try:
                return form(make(by=RACE if self.is_adult else by))
            except SlantwiseError:  # The tab has already said why that column makes no groups.
                return form(make())

        files = {
            "Report (HTML)": (".html", partial(write, export.to_html)),
            "Models (CSV)": (".csv", partial(write, export.to_csv)),
            "Groups' rates (CSV)": ("-groups.csv", partial(write, export.to_groups_csv)),
            "Everything (JSON)": (".json", partial(write, export.to_json)),
        }
        download_menu("slantwise-audit", files)


def choose_reference(names: Sequence[str], largest: str, kept: dict[str, Any]) -> str:
    about = "Each group is compared with this one. At first it is the largest."
    label = "Reference group"
    return str(st.selectbox(label, names, names.index(largest), help=about, width=220, **kept))


def adult_controls(heading: DeltaGenerator) -> AuditControls:
    with heading.popover("Features", icon=":material/tune:"), st.container(width=420):
        st.caption("For the fuller model of the tabs from Proxies to Sex by race.")
        chosen = st.pills(
            "What the model sees",
            OFFERED,
            selection_mode="multi",
            default=FEATURES,
            help="With none chosen, it sees all but race.",
            **in_url("features"),
        )
        seed = st.number_input("Seed of the split", 0, 9999, **in_url("split"))
    features = [name for name in OFFERED if name in chosen] or FEATURES
    return AuditControls(partial(tabular.adult_audit, features=features, seed=seed))
