"""Reading text, and writing files so that none is ever left half written."""

import os
import secrets
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

from .errors import InputError, OutputError

type PathLike = str | os.PathLike[str]

MEGABYTE = 1 << 20


def source_name(path: PathLike) -> str:
    """What messages call a file."""
    return "<stdin>" if path == "-" else printable(os.fspath(path))


def printable(name: str) -> str:
    """A file's name with any bytes that are not UTF-8 spelt out, since Prolog cannot take them."""
    return name.encode(errors="backslashreplace").decode()


def read_text(path: PathLike, max_megabytes: int) -> str:
    """The text of a UTF-8 file, or of standard input for `-`, with every line ending as `\\n`."""
    name = source_name(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
            data = stream.read(max_megabytes * MEGABYTE + 1)
    except OSError as error:
        raise InputError.at(name, f"cannot be read: {error.strerror}") from None
    if len(data) > max_megabytes * MEGABYTE:
        raise InputError.at(name, f"is larger than the limit of {max_megabytes} MB")
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError.at(name, "is not UTF-8 text; save it as UTF-8", line) from None


def write_file(path: PathLike, content: str | bytes) -> None:
    """Replaces a file in one step. `-` is standard output."""
    data = content.encode() if isinstance(content, str) else content
    if path == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A device or a pipe must not be replaced.
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise OutputError(f"{os.fspath(path)}: cannot be written: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".rulesketch-{secrets.token_hex(6)}")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def make_folder(path: PathLike) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{os.fspath(path)}: cannot be made: {error.strerror}") from None
    return Path(path)
