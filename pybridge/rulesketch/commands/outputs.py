"""Refusing an output before the work, which may be long."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError, OutputError


def check_output(output: str, inputs: Iterable[str | None] = ()) -> None:
    """It must have a folder to go in, and must not be one of the inputs under any name."""
    if output == "-":
        return
    # Unlike those of Path, these tests never raise.
    if os.path.isdir(Path(output)):  # noqa: PTH112
        raise OutputError(f"{output}: cannot be written: it is a folder")
    if not os.path.isdir(Path(output).parent):  # noqa: PTH112
        raise OutputError(f"{output}: cannot be written: its folder does not exist")
    files = (name for name in inputs if name and os.path.isfile(name))  # noqa: PTH113
    if os.path.isfile(output) and any(map(Path(output).samefile, files)):  # noqa: PTH113
        raise OutputError(f"{output}: is one of the inputs, and would be overwritten")


def check_picture(output: str, inputs: Iterable[str | None], with_json: bool) -> None:
    """As `check_output`, for a picture, which `--json` may not share standard output with."""
    from ..render import check_suffix

    if output == "-" and with_json:
        raise InputError("--json and -o - cannot share standard output")
    check_suffix(output)
    check_output(output, inputs)
