"""Write a run's episodes for other tools, or a table or figure for a paper."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fig.display.terminal import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the run's folder")
    parser.add_argument(
        "--format",
        help="for episodes: jsonl, csv, parquet or inspect; for training: chat or preferences; "
        "for a table: markdown, csv or latex; for its figure: svg or pdf "
        "(default: PATH's, or jsonl)",
    )
    parser.add_argument(
        "--of",
        metavar="TABLE",
        help="episodes, overview, beyond, scenarios, games, seats, comparisons, matrix, ratings "
        "or outcomes (default: the episodes if the format can hold them, or else the overview)",
    )
    parser.add_argument("--to", type=Path, metavar="PATH", help="default: inside DIR")


def execute(args: Namespace) -> None:
    from fig.run import load

    print(f"Wrote {printable(load(args.out).export(args.format, args.to, args.of))}")
