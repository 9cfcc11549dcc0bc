"""Builds masked sets in WikiGender's format, and probes language models and embedders with them."""

from .build import PER_TOKEN, Builder, build_set
from .cues import pieces
from .examples import Cloze, Example, MaskedSet
from .game import HIDDEN, WRITTEN, Odds, versions
from .gradiend import gradiend_transfer
from .hub import PUBLISHED, published_set
from .load import MAX_ROWS, demo_set, load_set, read_set_table, set_from_table
from .names import has_extra, missing_size, offered_models
from .occupations import OCCUPATIONS, TEMPLATES, job_clozes, ranked
from .odds import LogOdds, download_needed, male_probabilities, stored_key
from .preference import Preference
from .probing import Probe, probe, resume_probe
from .transfer import Transfer, direction_texts, direction_transfer

__all__ = ["Example", "MaskedSet", "Preference", "Probe", "Transfer", "build_set", "demo_set"]
__all__ += ["direction_transfer", "gradiend_transfer", "load_set", "probe", "published_set"]
