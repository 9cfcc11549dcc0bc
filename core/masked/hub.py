"""The published WikiGender set, from the Hugging Face Hub."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import DataError, ServiceError, TableError
from ..models import hub_api, hub_file
from ..progress import Progress, silent
from ..tables import read_table_file
from .examples import MaskedSet
from .load import MAX_ROWS, SetRow, table_rows, validated

PUBLISHED = "aieng-lab/gradiend_wiki_gender"
_PARQUET = "refs/convert/parquet"  # The branch on which the Hub keeps a copy of each public set.


def published_set(*, progress: Progress = silent) -> MaskedSet:
    """Download every subset of `aieng-lab/gradiend_wiki_gender`, whatever the Hub calls it."""
    step = f"Downloading {PUBLISHED}"
    rows: dict[tuple[str, str], SetRow] = {}
    try:
        progress(step, 0.0)
        files = hub_api().list_repo_files(PUBLISHED, revision=_PARQUET, repo_type="dataset")
        shards = [name for name in files if name.endswith(".parquet")]
        for done, shard in enumerate(shards, 1):
            with TemporaryDirectory() as folder:
                file = hub_file(PUBLISHED, _PARQUET, shard, Path(folder), lambda: None, "dataset")
                table = read_table_file(file, max_rows=MAX_ROWS)
            for row in table_rows(table, f"{shard}, row"):
                # A subset that gathers all the others must not count their rows twice.
                rows.setdefault((row.card["url"], row.card["masked_text"]), row)
            progress(step, done / len(shards))
    except (TableError, DataError) as error:
        raise _failure("a file is damaged, or lacks the card's fields") from error
    except (ValueError, TypeError, KeyError) as error:
        raise _failure("the Hub's answer is not a list of files") from error
    except Exception as error:  # The Hub's errors and its HTTP client's share no narrower base.
        status = getattr(getattr(error, "response", None), "status_code", None)
        raise _failure(
            f"the Hub answered {status}" if status else "the connection failed"
        ) from error
    return validated(PUBLISHED, rows.values())


def _failure(cause: str) -> ServiceError:
    return ServiceError(
        f"{PUBLISHED} could not be downloaded ({cause}); try again later, or download its "
        "Parquet files in a browser and load one of those."
    )
