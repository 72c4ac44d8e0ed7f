"""Measure a behaviour: choose scenarios, play both arms, label, and report."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fig.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("description", nargs="+", help="a behaviour, by name or in your own words")
    parser.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="NAME",
        help="PROVIDER/NAME, hf/REPO or FILE.py:AGENT; repeatable (default: the embedded model)",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: runs/BEHAVIOUR")
    parser.add_argument("--scenarios", type=int, metavar="N", help="how many to play")
    parser.add_argument("--tier", choices=("full", "brief"), help="full, unless a model is local")
    parser.add_argument("--designer", metavar="NAME", help="or none (default: a hosted model)")
    parser.add_argument("--revise", type=int, metavar="N", help="rounds to revise what drew little")
    parser.add_argument("--system", metavar="TEXT", help="a system prompt for the measured models")
    options.add_split_option(parser)
    options.add_campaign_options(parser)


def execute(args: Namespace) -> int:
    from fig.elicitation import Elicitation
    from fig.models import EMBEDDED, resolve

    options.load_code(args)
    models = [options.model_spec(name, args) for name in args.model]
    if args.system:
        models = [resolve(each, system=args.system) for each in models or [EMBEDDED]]
    designer = options.model_spec(args.designer, args)
    settings = options.given(
        args, "scenarios", "tier", "split", "revise", models=models or None, designer=designer
    )
    settings |= options.campaign_settings(args)
    job = Elicitation(" ".join(args.description), out=args.out, **settings)
    if args.dry_run:
        print(job.estimate())
        return 0
    run = job.announced().run(job.out, args.scheduler)
    if revision := job.revise(run, args.scheduler):
        print(f"{revision}\n")
    return options.conclude(run) or int(bool(revision and revision.stopped))
