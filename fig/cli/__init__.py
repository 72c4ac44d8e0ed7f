"""The `fig` command: a thin layer over the library, one module a subcommand."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from io import TextIOWrapper
from typing import NoReturn

from fig.cli import (
    check,
    compare,
    design,
    elicit,
    export,
    games,
    judge,
    play,
    repair,
    report,
    review,
    run,
    serve,
    study,
    validate,
)
from fig.core.errors import FigError, unknown
from fig.display.terminal import printable

_MODULES = (
    elicit,
    design,
    run,
    games,
    play,
    validate,
    report,
    compare,
    study,
    judge,
    review,
    export,
    check,
    serve,
    repair,
)
COMMANDS = tuple(module.__name__.rpartition(".")[2] for module in _MODULES)

_INTERRUPTED = 130


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}. See {self.prog} --help.\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status: 0 done, 1 stopped early or a check failed, 2 bad input, 130 interrupted."""
    if isinstance(sys.stdout, TextIOWrapper):  # its encoding may lack a name's characters
        sys.stdout.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    parser = _Parser(prog="fig", description="Measure how AI agents behave in multiplayer games.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in zip(COMMANDS, _MODULES, strict=True):
        command = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(execute=module.execute)
    try:
        if words and not words[0].startswith("-") and words[0] not in COMMANDS:
            raise unknown("command", words[0], COMMANDS)
        args = parser.parse_args(words or ["--help"])
        return int(args.execute(args) or 0)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        sys.stdout = None
        return 0
    except (FigError, OSError) as error:
        print(f"fig: {printable(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nfig: interrupted. A run goes on if you repeat the command.", file=sys.stderr)
        return _INTERRUPTED
