"""Rebuilds `core/data/sample.json`, the editor method's findings on the sample manuscript."""

import json
from dataclasses import asdict

from core.prose import Editor, check
from core.prose.editor.sensitivity import THRESHOLDS
from core.prose.sample import SAMPLE_FINDINGS, sample_document

if __name__ == "__main__":
    stored = {
        sensitivity: {
            index: [asdict(finding) for finding in findings]
            for index, findings in enumerate(check(sample_document(), Editor(sensitivity)).findings)
            if findings
        }
        for sensitivity in THRESHOLDS
    }
    content = json.dumps({"format": 1, **stored}, ensure_ascii=False)
    SAMPLE_FINDINGS.write_text(content + "\n", "utf-8")
