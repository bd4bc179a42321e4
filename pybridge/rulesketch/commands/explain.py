"""`rulesketch explain`."""

import json
from argparse import ArgumentParser, Namespace

from . import add_vocabulary_option, load_theory, say
from .outputs import check_picture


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
    from ..reporting.explanation import MOST_PANELS, explain

    output = arguments.output
    if output:
        inputs = [arguments.image, arguments.theory, arguments.vocabulary]
        check_picture(output, inputs, arguments.json)
    theory = load_theory(arguments.theory, arguments.vocabulary)
    explanation = explain(theory, arguments.image, name=arguments.name, rule=arguments.rule)
    if output:
        explanation.save(output)
        if len(explanation.verdicts) > MOST_PANELS:
            say(f"{output} shows the first {MOST_PANELS} rules listed; --rule N draws any other")
    if output != "-":
        print(json.dumps(explanation.to_json()) if arguments.json else explanation)
    return int(any(verdict.witness.accepted is None for verdict in explanation.verdicts))
