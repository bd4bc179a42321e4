"""`rulesketch explain`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from . import add_vocabulary_option, load_theory, say


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("theory", metavar="THEORY", help="clauses, or what Aleph or Popper printed; - for stdin")
    add("image", metavar="IMAGE|FACTS.pl", help="an image, or its facts")
    add("-o", "--output", metavar="FILE", help="the witnesses over the image: .svg, .png or .pdf")
    add("--rule", type=int, metavar="N", help="explain this rule alone, counting from 1")
    add("--name", metavar="IMAGE", help="which image of a facts file")
    add("--json", action="store_true", help="write one JSON object")
    add_vocabulary_option(parser)


def run(arguments: Namespace) -> int:
    from ..errors import InputError
    from ..render import check_suffix
    from ..reporting.explanation import MOST_PANELS, explain

    output = arguments.output
    if output == "-" and arguments.json:
        raise InputError("--json and -o - cannot share standard output")
    if output:
        check_suffix(output)
        if _is_same_file(output, arguments.image):
            raise InputError.at(output, "is the image itself; give the picture another name")
    theory = load_theory(arguments.theory, arguments.vocabulary)
    explanation = explain(theory, arguments.image, name=arguments.name, rule=arguments.rule)
    if output:
        explanation.save(output)
        if len(explanation.verdicts) > MOST_PANELS:
            say(f"{output} shows the first {MOST_PANELS} rules listed; --rule N draws any other")
    if output != "-":
        print(json.dumps(explanation.to_json()) if arguments.json else explanation)
    return int(any(verdict.witness.accepted is None for verdict in explanation.verdicts))


def _is_same_file(first: str, second: str) -> bool:
    return Path(first).exists() and Path(second).exists() and Path(first).samefile(second)
