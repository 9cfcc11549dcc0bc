import re
from collections import Counter

import pytest

from core.errors import DataError, UsageError
from core.prose import Editor
from core.prose.editor.patterns import shortlist
from core.prose.editor.rules import CATEGORIES, all_rules, read_rules
from core.resources import DATA

RULES = all_rules().values()


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_every_rule_flags_and_passes_its_examples(rule, judge):
    assert rule.flags
    assert rule.passes
    for text, findings in zip(rule.flags, judge(*rule.flags), strict=True):
        [finding, *_] = [f for f in findings if f.rule == rule.id] or pytest.fail(text)
        assert 0 <= finding.start < finding.end <= len(text)
        assert finding.suggestions or finding.advice
        assert finding.message.endswith(".")
    assert dict(zip(rule.passes, judge(*rule.passes), strict=True)) == dict.fromkeys(
        rule.passes, ()
    )


def test_no_term_is_listed_twice_and_each_plain_one_can_be_found():
    terms = Counter(term for rule in RULES for term in (*rule.terms, *rule.patterns))
    assert max(terms.values()) == 1
    for term in filter(re.compile(r"[a-z -]+").fullmatch, terms):
        assert term in [phrase.pattern for phrase in shortlist(f"One {term.upper()} here.")]


def test_the_docs_list_every_rule(root):
    listed = re.findall(
        r"^\| `([a-z-]+\.[a-z-]+)`", (root / "docs/editor.md").read_text("utf-8"), re.M
    )
    assert listed == list(all_rules())


@pytest.mark.parametrize("category", CATEGORIES)
def test_a_category_can_be_switched_off_alone(category, judge):
    texts = [rule.flags[0] for rule in RULES]
    left = {f.category for findings in judge(*texts, disabled=[category]) for f in findings}
    assert left == set(CATEGORIES) - {category}


def test_one_rule_can_be_switched_off(judge):
    [findings] = judge("We lack the manpower to help mankind.", disabled=["gendered-term.compound"])
    assert [finding.rule for finding in findings] == ["gendered-term.humanity"]


@pytest.mark.parametrize("settings", [{"disabled": ["gender"]}, {"sensitivity": "max"}])
def test_unknown_settings_are_refused(settings):
    with pytest.raises(UsageError):
        Editor(**settings)


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("patterns =", "paterns =", "paterns"),
        ('"hint"', '"hnit"', "severity"),
        ('kind = "terms"', 'kind = "model"', "kind"),
        ('kind = "terms"', "", "kind"),
    ],
)
def test_a_mistyped_rule_is_reported_with_its_file(tmp_path, right, wrong, named):
    path = tmp_path / "marked-role.toml"
    text = (DATA / "editor/rules" / path.name).read_text("utf-8")
    path.write_text(text.replace(right, wrong), "utf-8")
    with pytest.raises(DataError, match=rf"marked-role\.toml, rule \[\w+\]: .*{named}"):
        list(read_rules(path))
