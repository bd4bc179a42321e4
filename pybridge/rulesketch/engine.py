"""The one module that imports janus: Python's way into `library(rulesketch)`."""

import threading
from functools import cache
from pathlib import Path
from typing import Any

import janus_swi as janus

from .errors import InputError

LIBRARY = (Path(__file__).parent / "prolog").resolve()

_thread = threading.local()


class _Engine:
    """Keeps a Prolog engine attached for as long as its thread lives."""

    def __init__(self) -> None:
        self._owner = threading.get_ident()
        janus.attach_engine()

    def __del__(self) -> None:
        # At exit, the main thread clears away what daemon threads have left.
        if threading.get_ident() == self._owner:
            janus.detach_engine()


@cache
def _load(module: str) -> str:
    path = str(LIBRARY / "rulesketch" / f"{module}.pl")
    janus.query_once("load_files(Path, [if(not_loaded), imports([])])", {"Path": path})
    return f"rulesketch_{Path(module).name}"


def call(module: str, predicate: str, *arguments: object) -> Any:
    """Calls a predicate of `prolog/rulesketch/<module>.pl` once, and gives its last argument.

    The file's module is `rulesketch_<module>`. A failure gives None. An error
    `error(rulesketch(_), _)` becomes an `InputError`, in the words of its Prolog message.
    """
    if threading.current_thread() is not threading.main_thread() and not vars(_thread):
        _thread.engine = _Engine()
    try:
        return janus.apply_once(_load(module), predicate, *arguments, fail=None)
    except janus.PrologError as error:
        _load("messages")
        text = janus.apply_once("rulesketch_messages", "user_error_text", error.term, fail=None)
        if text is None:
            raise
        raise InputError(text) from None


def interact() -> None:
    """Prolog's toplevel, until the user leaves it."""
    janus.prolog()
