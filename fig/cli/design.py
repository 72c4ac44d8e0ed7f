"""Turn a behaviour in plain words into valid scenarios, without playing them."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fig.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("description", nargs="+", help="a behaviour, in your own words")
    parser.add_argument(
        "--designer", metavar="NAME", help="a strong model; without one, edits are only validated"
    )
    parser.add_argument("--reviewer", metavar="NAME", help="reads each design (the designer)")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: runs/BEHAVIOUR")
    parser.add_argument("--games", type=int, metavar="N", help="catalog games to design for (10)")
    parser.add_argument("--generate", type=int, metavar="N", help="new games (where none fits)")
    parser.add_argument("--dry-run", action="store_true", help="estimate the cost and stop")
    parser.add_argument("--max-tokens", type=int, metavar="N", help="for each reply (16,384)")
    options.add_code_option(parser)
    options.add_budget_options(parser)
    options.add_endpoint_options(parser)


def execute(args: Namespace) -> int:
    from fig.design.pipeline import DesignJob, design_scenarios
    from fig.elicitation import default_folder

    options.load_code(args)
    description = " ".join(args.description)
    out = args.out or default_folder(description)
    designer = None if args.designer == "none" else options.model_spec(args.designer, args)
    reviewer = options.model_spec(args.reviewer, args)
    settings = options.given(args, "games", "generate", "max_tokens", reviewer=reviewer)
    settings |= options.budget_settings(args)
    if args.dry_run and designer:
        job = DesignJob(description=description, designer=designer, out=out, **settings)
        print(job.estimate() or "Nothing is left to design.")
        return 0
    design = design_scenarios(description, designer, out, **settings)
    print(design)
    finished = not any(each.blocked for each in design.funnel.pairs)
    return 0 if design.scenarios and finished else 1
