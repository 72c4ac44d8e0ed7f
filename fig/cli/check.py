"""Run the contracts in eval.config files, and grade each on its first attempt."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fig.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path(), help="where to look")
    parser.add_argument("--changed-since", metavar="REF", help="only folders changed since then")
    parser.add_argument("--model", metavar="NAME", help="the built-in agent's model")
    parser.add_argument("--judge", metavar="NAME", help="for judged assertions (default: --model)")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: PATH/.fig-check")
    options.add_endpoint_options(parser)


def execute(args: Namespace) -> int:
    from fig.contracts import check

    model, judge = (options.model_spec(name, args) for name in (args.model, args.judge))
    result = check(args.path, args.changed_since, model, judge, args.out)
    print(result.text())
    return result.exit_code
