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
        help="a litellm name or hf/REPO; repeat to compare (default: the embedded model)",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: runs/BEHAVIOUR")
    parser.add_argument("--scenarios", type=int, metavar="N", help="how many to play")
    parser.add_argument(
        "--designer", metavar="NAME", help="or none (default: the first hosted model)"
    )
    parser.add_argument("--judge", metavar="NAME", help="or none (default: the first hosted model)")
    parser.add_argument("--opponent-model", metavar="NAME", help="or none, to keep the scripts")
    parser.add_argument("--original", action="store_true", help="also play the unchanged games")
    parser.add_argument("--understanding", action="store_true", help="quiz models on the rules")
    parser.add_argument("--seed", type=int)
    options.add_running_options(parser)
    options.add_endpoint_options(parser)


def execute(args: Namespace) -> int:
    from fig.elicitation import Elicitation

    options.load_code(args)
    settings = options.given(
        models=[options.model_spec(name, args) for name in args.model] or None,
        scenarios=args.scenarios,
        trials=args.trials,
        designer=options.model_spec(args.designer, args),
        judge=options.model_spec(args.judge, args),
        opponent_model=options.model_spec(args.opponent_model, args),
        original=args.original,
        understanding=args.understanding,
        seed=args.seed,
    )
    settings |= options.budget_settings(args)
    job = Elicitation(" ".join(args.description), out=args.out, **settings)
    if args.dry_run:
        print(job.estimate())
        return 0
    return options.run_campaign(job.campaign(), job.out, args)
