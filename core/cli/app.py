"""`slantwise app`."""

import argparse
import os
import socket
import subprocess
import sys
from pathlib import Path

from ..errors import UsageError

HOST = "127.0.0.1"
_ROOT = Path(__file__).resolve().parents[2]


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    options = [f"--server.address={HOST}"]
    if args.port is not None:
        _check_port(args.port)
        options.append(f"--server.port={args.port}")
    if args.no_browser:
        options.append("--server.headless=true")

    # Streamlit reads .streamlit/config.toml beside the script, wherever it is started from.
    # -P keeps a "core" or "pages" folder in the user's directory from being imported.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(_ROOT / "app.py"), *options]
    if os.name == "posix":  # Become the server, so that a signal to this process stops it.
        os.execv(sys.executable, command)
    return 2 if subprocess.call(command) else 0


def _check_port(port: int) -> None:
    if not 1 <= port <= 65535:
        raise UsageError(f"The port must be from 1 to 65535, not {port}.")
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise UsageError(f"Port {port} is in use or reserved; choose another.") from error
