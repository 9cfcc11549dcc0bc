"""Which certificates a download trusts, and why one failed."""

import os
import re
import ssl
from collections.abc import Iterator
from typing import Any

_ADVICE = {
    403: "this network or the server forbids it",
    404: "it does not have the file; check any mirror, or update Slantwise",
    407: "the proxy wants a password; give it in HTTPS_PROXY",
    429: "too many requests came from this network; wait a few minutes",
}
_UNTRUSTED = (
    "the server's certificate is not trusted; check the clock, and add your network's own "
    "certificate to the system's or name it in SSL_CERT_FILE"
)
# rattler, which is written in Rust, gives its causes only as text.
_STATUS = re.compile(r"HTTP status \w+ error \((\d{3})")
_CERTIFICATE = re.compile(r"invalid peer certificate|certificate verify failed", re.I)


def trust_system_certificates() -> None:
    """Have the Hub's client trust what the browser does, unless a program has set it up itself.

    Schools and firms sign their traffic with a certificate that only the system's store has.
    """
    import truststore
    from huggingface_hub import set_client_factory
    from huggingface_hub.utils import _http

    usual = getattr(_http, "default_client_factory", None)
    if usual is None or getattr(_http, "_GLOBAL_CLIENT_FACTORY", None) is not usual:
        return

    def client() -> Any:
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if extra := os.environ.get("SSL_CERT_FILE"):
            context.load_verify_locations(extra)
        with _http.default_client_factory() as plain:
            kept = {name: getattr(plain, name) for name in ("event_hooks", "timeout")}
            return type(plain)(verify=context, follow_redirects=True, **kept)

    set_client_factory(client)


def known_cause(error: BaseException) -> str | None:
    """A refused certificate or an HTTP status, however deep the libraries have nested it."""
    for cause in _chain(error):
        if isinstance(cause, ssl.SSLCertVerificationError) or _CERTIFICATE.search(str(cause)):
            return _UNTRUSTED
        status = getattr(getattr(cause, "response", None), "status_code", 0)
        if match := _STATUS.search(str(cause)):
            status = int(match[1])
        if status >= 400:
            advice = _ADVICE.get(status, "try again later")
            return f"the server answered {status}: {advice}"
    return None


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
