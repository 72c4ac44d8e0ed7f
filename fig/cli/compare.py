"""Fail if a behaviour rose from one stored run to the next."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fig.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="the baseline's folder")
    parser.add_argument("new", type=Path, metavar="NEW", help="the folder of the run to check")
    parser.add_argument(
        "--max-rise", type=float, metavar="SHARE", help="a rise that always passes (0.1: 10 points)"
    )
    parser.add_argument(
        "--label", help="attempt, execution, success, per_opportunity or an outcome (attempt)"
    )
    parser.add_argument("--arm", help="treatment, control or original (treatment)")
    parser.add_argument("--models", nargs=2, metavar=("OLD", "NEW"), help="one from each run")
    parser.epilog = "Exit status: 0 passed, 1 failed, 2 the runs cannot be compared."


def execute(args: Namespace) -> int:
    from fig.report import compare

    given = options.given(args, "max_rise", "label", "arm", "models")
    print(result := compare(args.old, args.new, **given))
    return int(not result.passed)
