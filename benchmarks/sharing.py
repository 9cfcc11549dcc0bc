"""One visitor's small sweep, alone and then beside another's heavy one.

    python -m benchmarks.sharing

Exits 1 unless it takes at most three times as long beside the heavy one. It needs two cores. Both
times include starting a worker, as they do on a server that has been quiet for half a minute.
"""

import os
import sys
import tempfile
import time

from core.embeddings import embed_corpus
from core.skew import Job, Settings, make_plan, pool

SMALL = Settings(classifiers=("logistic",), first_seed=100)
HEAVY = Settings(classifiers=("boosting",), points=41, seeds=20, trees=500, depth=8, first_seed=1)
LEAD_SECONDS = 8


def timed(job: Job) -> float:
    started = time.perf_counter()
    job.run(pool.local_workers(None, lambda: True))
    return time.perf_counter() - started


def main() -> int:
    data = embed_corpus()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SLANTWISE_CACHE"] = cache
        small, heavy = make_plan(data, SMALL), Job(make_plan(data, HEAVY))
        alone = timed(Job(small, refit=True))
        heavy.start(lambda: True)
        time.sleep(LEAD_SECONDS)
        beside = timed(Job(small, refit=True))
        went_on, left = heavy.is_running, heavy.seconds_left
        started = time.perf_counter()
        heavy.stop()
        stopping = time.perf_counter() - started
    print(f"{len(small.fits)} fits alone     {alone:6.2f} s")
    print(f"beside a heavy one {beside:6.2f} s  {beside / alone:.2f} times as long")
    print(f"the heavy one, with {left / 3600:.1f} hours to go, stopped in {stopping:.2f} s")
    return int(not (went_on and beside <= 3 * alone))


if __name__ == "__main__":
    sys.exit(main())
