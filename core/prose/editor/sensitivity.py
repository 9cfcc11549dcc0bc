"""The three steps of the sensitivity control."""

from typing import Literal

Sensitivity = Literal["low", "medium", "high"]

THRESHOLDS: dict[Sensitivity, float] = {"low": 0.8, "medium": 0.3, "high": 0.15}
"""The least confidence at which a finding is made."""
