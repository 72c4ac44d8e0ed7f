"""Run a campaign file, or go on with a run that stopped."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fig.cli import options
from fig.core.errors import ConfigError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="YAML that holds Campaign's arguments")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: runs/FILE")
    parser.add_argument(
        "--model", action="append", default=[], metavar="NAME", help="in place of the file's models"
    )
    options.add_split_option(parser)
    options.add_campaign_options(parser)


def execute(args: Namespace) -> int:
    from fig.campaign import Campaign
    from fig.catalog.splits import is_in

    options.load_code(args)
    models = [options.model_spec(name, args) for name in args.model]
    changes = options.campaign_settings(args) | options.given(args, models=models or None)
    campaign = Campaign.from_file(args.file, **changes)
    if args.split:
        if not (kept := [each for each in campaign.scenarios if is_in(args.split, each)]):
            raise ConfigError(f"{args.file} has no scenario of the suite's {args.split} split.")
        campaign = campaign.replace(scenarios=kept)
    return options.run_campaign(campaign, args.out or Path("runs", args.file.stem), args)
