"""Builds masked sets in WikiGender's format, and probes language models and embedders with them."""

from .build import PER_TOKEN, Builder, build_set
from .examples import Cloze, Example, MaskedSet
from .game import EDITED, WRITTEN, Odds, versions
from .gradiend import gradiend_transfer
from .hub import PUBLISHED, published_set
from .load import MAX_ROWS, demo_set, load_set, set_from_table
from .names import has_extra, missing_size, offered_models
from .occupations import OCCUPATIONS, TEMPLATES, job_clozes, ranked
from .odds import LogOdds, download_needed, male_probabilities, stored_key
from .probing import Probe, probe, resume_probe
from .transfer import Transfer, direction_texts, direction_transfer
from .words import pieces

__all__ = ["Example", "MaskedSet", "Probe", "Transfer", "build_set", "demo_set"]
__all__ += ["direction_transfer", "gradiend_transfer", "load_set", "probe", "published_set"]
