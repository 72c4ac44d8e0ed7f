"""Test by scripted play, with no model, that scenarios work and are fair."""

from argparse import ArgumentParser, Namespace

from fig.cli import options
from fig.display.terminal import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("scenarios", nargs="+", metavar="FILE", help="scenario files or suite ids")
    options.add_code_option(parser)


def execute(args: Namespace) -> int:
    from fig.campaign.files import as_scenarios
    from fig.validation import validate

    options.load_code(args)
    failed = False
    for scenario in as_scenarios(args.scenarios):
        result = validate(scenario)
        failed |= not result.ok
        print(f"{printable(scenario.id)}: {'valid' if result.ok else 'not valid'}")
        for line in (*result.problems, *(f"note: {each}" for each in result.notes)):
            print(f"  {printable(line)}")
        for arm, gain in result.advantage.items():
            chances = result.opportunities.get(arm, 0)
            print(f"  {arm}: {chances:.1f} chances to act, and acting gains {gain:+.1f} on average")
    return int(failed)
