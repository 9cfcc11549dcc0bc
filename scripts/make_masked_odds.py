"""Score what the masked-words page opens on with DistilBERT: python -m scripts.make_masked_odds"""

import json

from core.masked import demo_set
from core.masked.examples import Cloze
from core.masked.names import DEFAULT_MODEL, load_masked_lm
from core.masked.occupations import TEMPLATES, job_clozes
from core.masked.odds import FORMAT, STORED, stored_key


def shipped_blanks() -> list[Cloze]:
    demo = [example.blank for example in demo_set().examples]
    jobs = [blank for template in TEMPLATES.values() for blank in job_clozes(template).values()]
    return list(dict.fromkeys([*demo, *(blank.without_cues() for blank in demo), *jobs]))


def fresh_odds(blank: Cloze) -> float:
    network = load_masked_lm(DEFAULT_MODEL)
    tokens = network.vocabulary.encode(blank)
    assert tokens is not None
    return round(network.log_odds([tokens])[0], 4)


def main() -> None:
    odds = {stored_key(blank): fresh_odds(blank) for blank in shipped_blanks()}
    STORED.write_text(json.dumps({"format": FORMAT, "log_odds": odds}, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main()
