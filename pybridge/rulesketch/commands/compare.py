"""`rulesketch compare`."""

import json
from argparse import ArgumentParser, Namespace

from . import add_vocabulary_option, load_theory, say, say_undrawn
from .outputs import check_picture


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("theories", nargs=2, metavar="THEORY", help="clauses, or what Aleph or Popper printed")
    add("-o", "--output", metavar="FILE", help="a sheet as .svg, .png or .pdf")
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same bytes")
    add_vocabulary_option(parser)
    add("--json", action="store_true", help="write the pictures' elements to standard output")


def run(arguments: Namespace) -> int:
    from ..assess import compare

    if arguments.output:
        check_picture(arguments.output, [*arguments.theories, arguments.vocabulary], arguments.json)
    first, second = (load_theory(path, arguments.vocabulary) for path in arguments.theories)
    comparison = compare(first, second, seed=arguments.seed)
    if arguments.output:
        comparison.save(arguments.output)
    cases = (*comparison.differences, *comparison.overlaps)
    if arguments.json:
        print(json.dumps(comparison.to_json()))
    elif arguments.output != "-":
        print(comparison)
        if not arguments.output and any(case.picture for case in cases):
            say("add -o compare.png (or .svg, .pdf) to see the pictures")
    for theory in (first, second):
        say_undrawn(theory, arguments.vocabulary)
    return int(any(case.status == "unknown" for case in cases))
