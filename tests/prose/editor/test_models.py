"""The stored weights, checked on corpus rows that they were not trained on."""

import re
from dataclasses import replace

import numpy as np
import pytest

from core.gender import swap_genders
from core.models import ROBERTA, ensure_model
from core.prose.editor.encoder import load_encoder
from core.prose.editor.rules import CATEGORIES
from core.prose.editor.scoring import score
from core.prose.editor.weights import load_weights
from scripts.editor.pool import read_labels, read_sources
from scripts.editor.targets import targets
from scripts.editor.written import fingerprint, probe_work, read_corpus, read_passages

CORPUS = read_corpus()
HELD_OUT = [row for row in CORPUS if row.is_held_out][::2]
CODE = re.compile(r"[ncf]|\??[GDOXHS]|\??T=\S+")


@pytest.fixture(scope="module")
def encoder():
    return load_encoder(ensure_model(ROBERTA))


@pytest.fixture(scope="module")
def findings(judge):
    return judge(*(row.text for row in HELD_OUT))


def test_the_corpus_is_well_formed():
    assert {row.label for row in CORPUS} <= {*CATEGORIES, "none"}
    assert all((row.kind == "biased") == (row.label != "none") for row in CORPUS)
    assert len({row.text for row in CORPUS}) == len(CORPUS)


def test_every_label_has_known_codes_and_a_credited_source():
    labels, sources = read_labels(), read_sources()
    assert labels.keys() == sources.keys()
    assert all(source["licence"] and source["commit"] for source in sources.values())
    real = [codes for work in labels.values() for codes in work.values()]
    written = [codes for work in read_passages() for codes in work.codes.values()]
    assert len(real) > 10_000
    assert all(codes and all(map(CODE.fullmatch, codes)) for codes in (*real, *written))


@pytest.mark.parametrize("stage", ["screen", "encoder", "calibration"])
def test_the_weights_were_made_from_these_labels(stage):
    assert load_weights(stage)["data"] == fingerprint(), "see docs/editor-training.md"


def test_the_8_bit_graph_gives_the_answers_of_transformers(encoder):
    work, stored = probe_work(), load_weights("encoder")
    found = encoder.read(work.segments, targets(work)).values()
    ours = [*(logits.stereotype for logits in found), *(c for logits in found for c in logits.cues)]
    errors = np.abs(ours - np.r_[stored["probe_segments"][:, 0], stored["probe_cues"]])
    assert np.std(ours) > 2
    assert errors.mean() < 0.25  # Processors round 8-bit products differently.
    assert errors.max() < 0.8


def test_words_for_anyone_are_told_from_others_in_held_out_passages(encoder):
    pairs = []
    for work in (work for work in read_passages() if work.is_held_out):
        scores = score(work.segments, encoder.read, work.codes)
        for at, target in targets(work).items():
            generic = scores[work.segments[at].sentence].generic
            if (wanted := max(target.cues)) in (0, 1):
                pairs.append((wanted == 1, max(generic.values()) >= 0.5))
    wanted, found = np.array(pairs).T
    assert wanted.sum() > 40
    assert found[wanted].mean() > 0.8
    assert wanted[found].mean() > 0.8


def test_recall_and_false_alarms_on_held_out_rows(findings):
    is_flagged = np.array([bool(group) for group in findings])
    is_biased = np.array([row.label != "none" for row in HELD_OUT])
    assert is_flagged[is_biased].mean() > 0.75
    assert is_flagged[~is_biased].mean() < 0.06


def test_a_sentence_and_its_twin_get_the_same_verdict(judge, findings):
    twins = judge(*(swap_genders(row.text) for row in HELD_OUT))

    def verdicts(groups):
        return np.array([any(f.category == "generalization" for f in group) for group in groups])

    ours, theirs = verdicts(findings), verdicts(twins)
    assert (ours | theirs).sum() > 100
    assert (ours == theirs).mean() >= 0.94
    # Agreeing on harmless rows is easy, so the flagged ones are also counted alone. They differ
    # chiefly where "a man" is read as "a person".
    assert (ours == theirs)[ours | theirs].mean() >= 0.8


def test_each_step_of_sensitivity_adds_to_the_last(judge, findings):
    texts, findings = [row.text for row in HELD_OUT[::3]], findings[::3]
    low, high = (judge(*texts, sensitivity=step) for step in ("low", "high"))
    steps = [{i for i, group in enumerate(groups) if group} for groups in (low, findings, high)]
    assert steps[0] < steps[1] < steps[2]


def test_a_verdict_does_not_depend_on_the_other_lines(judge, findings):
    def unnumbered(groups):
        return [[replace(finding, chain=None) for finding in group] for group in groups]

    assert unnumbered(judge(row.text)[0] for row in HELD_OUT[::25]) == unnumbered(findings[::25])


def test_pronoun_spans_are_mostly_only_the_pronoun_and_its_verb(findings):
    spans = [
        row.text[f.start : f.end]
        for row, group in zip(HELD_OUT, findings, strict=True)
        for f in group
        if f.category == "generic-pronoun" and f.suggestions
    ]
    assert len(spans) > 10
    assert all(re.search(r"\b(s?he|him|his|hers?|h\w+self)\b", span, re.I) for span in spans)
    assert np.quantile([len(span.split()) for span in spans], 0.8) <= 3
