import traceback

import pytest

from core.errors import ServiceError
from core.models import RefusedError, Service

KEY = "sk-test-secret"


class Stopped(BaseException):
    pass


def ask(waiting=lambda step: None):
    service = Service(api_key=KEY)
    with service.client("m") as client:
        return service.ask(
            lambda: client.embeddings.create(model="m", input=["a"]).data[0],
            waiting,
            expected="a vector",
        )


def unfunded(code):
    return 429, {"error": {"message": KEY, "type": "insufficient_quota", "code": code}}


@pytest.mark.parametrize(
    ("step", "requests", "cause"),
    [
        (401, 1, "did not accept the API key"),
        (402, 1, "no credit"),
        (unfunded("insufficient_quota"), 1, "no credit"),
        (unfunded("credit_balance_exhausted"), 1, "no credit"),
        (404, 1, "does not know the model"),
        (429, 4, "rate limit"),
        ((429, {}, 3_600_000), 1, "rate limit"),
        (501, 1, "does not offer"),
        (503, 4, "status 503"),
        ("a page of text", 1, "other than a vector"),
    ],
)
def test_only_a_failure_that_may_pass_is_retried(openai_mock, step, requests, cause):
    openai_mock.script = [step] * 9
    with pytest.raises(ServiceError, match=cause) as raised:
        ask()
    assert [request["key"] for request in openai_mock.requests] == [KEY] * requests
    assert KEY not in "".join(traceback.format_exception(raised.value))
    assert not isinstance(raised.value, RefusedError)


@pytest.mark.parametrize("step", [400, 413, 422, (500, {"error": {"message": "too large"}})])
def test_a_refusal_of_the_content_is_told_apart(openai_mock, step):
    openai_mock.script = [step]
    with pytest.raises(RefusedError):
        ask()


def test_a_rate_limit_is_waited_out(openai_mock):
    openai_mock.script = [429, 500]
    assert len(ask().embedding) == 8


@pytest.mark.parametrize(("step", "said"), [("hang", "Waiting"), ((429, {}, 50_000), "again in")])
def test_a_wait_can_be_stopped(openai_mock, step, said):
    def stop(message):
        if said in message and openai_mock.requests:
            raise Stopped

    openai_mock.script = [step]
    with pytest.raises(Stopped):
        ask(stop)
    assert len(openai_mock.requests) == 1
