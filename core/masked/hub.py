"""The published WikiGender set, from the Hugging Face Hub."""

from urllib.parse import quote

import requests

from ..errors import ServiceError, TableError
from ..models import TIMEOUT_SECONDS, hub_url
from ..progress import Progress, silent
from ..tables import read_table
from .examples import MaskedSet
from .load import MAX_ROWS, Row, table_rows, validated

PUBLISHED = "aieng-lab/gradiend_wiki_gender"


def published_set(*, progress: Progress = silent) -> MaskedSet:
    """Download every subset of `aieng-lab/gradiend_wiki_gender`, whatever the Hub calls it."""
    # The Hub lists a Parquet copy of each public set as {subset: {split: [shard, ...]}}.
    listing = f"{hub_url()}/api/datasets/{PUBLISHED}/parquet"
    step = f"Downloading {PUBLISHED}"
    rows: dict[tuple[str, str], Row] = {}
    try:
        progress(step, 0.0)
        shards = _shards(_get(listing))
        for done, shard in enumerate(shards, 1):
            table = read_table(_get(f"{listing}/{shard}").content, shard, max_rows=MAX_ROWS)
            for place, row in table_rows(table, f"{shard}, row"):
                # A subset that gathers all the others must not count their rows twice.
                rows.setdefault((row["url"], row["masked_text"]), (place, row))
            progress(step, done / len(shards))
    except requests.RequestException as error:
        raise _failure("the connection failed") from error
    except TableError as error:
        raise _failure("a file is damaged, or lacks the card's fields") from error
    return validated(PUBLISHED, rows.values())


def _get(url: str) -> requests.Response:
    reply = requests.get(url, timeout=TIMEOUT_SECONDS)
    if not reply.ok:
        raise _failure(f"the Hub answered {reply.status_code}")
    return reply


def _shards(reply: requests.Response) -> list[str]:
    try:
        return [
            f"{quote(subset)}/{quote(split)}/{number}.parquet"
            for subset, splits in reply.json().items()
            for split, files in splits.items()
            for number in range(len(files))
        ]
    except (ValueError, AttributeError, TypeError) as error:
        raise _failure("the Hub's answer is not a list of files") from error


def _failure(cause: str) -> ServiceError:
    return ServiceError(
        f"{PUBLISHED} could not be downloaded ({cause}); try again later, or download its "
        "Parquet files in a browser and load one of those."
    )
