"""Options and output that several subcommands share."""

from __future__ import annotations

import re
import sys
from argparse import ArgumentParser, Namespace
from functools import cache
from pathlib import Path
from runpy import run_path
from typing import TYPE_CHECKING, Any
from warnings import catch_warnings

from fig.core.behaviours import NORM_LEVELS
from fig.core.errors import ConfigError, StockIdWarning, unknown
from fig.display.terminal import printable

if TYPE_CHECKING:
    from fig.campaign import Campaign
    from fig.run import Run


def add_code_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--import",
        dest="imports",
        action="append",
        default=[],
        metavar="FILE.py",
        help="run a file of your own first, for its games, interventions, opponents and checks",
    )


def load_code(args: Namespace) -> None:
    for path in args.imports:
        _names_in(Path(path).resolve())


@cache
def _names_in(path: Path) -> dict[str, Any]:
    """What a file of the user's defines. It runs once, however often the command names it."""
    sys.path.append(str(path.parent))  # so that it can import the files beside it
    try:
        with catch_warnings(action="error", category=StockIdWarning):
            return run_path(str(path), run_name=path.stem)
    except StockIdWarning as clash:
        raise ConfigError(
            f"{path}: the class {clash.name} takes the id of the stock game {clash.stock!r}. "
            f'Rename the class, or set id = "my_{clash.stock}" in it.'
        ) from None


def add_endpoint_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("hosted models")
    group.add_argument("--timeout", type=float, metavar="SECONDS", help="for each call (600)")
    group.add_argument("--unlisted", action="store_true", help="accept names newer than fig's list")
    group.add_argument(
        "--legal-schema",
        action="store_true",
        help="hold a weak or local model to the legal moves",
    )


def model_spec(name: str | None, args: Namespace) -> Any:
    """A model's name with the endpoint options given, or the agent or function FILE.py:NAME."""
    if name is None or name == "none":
        return name
    if own := re.fullmatch(r"(.+\.py)(?::(\w*))?", name):
        return _own_player(Path(own[1]), own[2])
    served = () if name.startswith("hf/") else ("timeout", "unlisted")
    options = {option: getattr(args, option) for option in (*served, "legal_schema")}
    return {"name": name} | {option: value for option, value in options.items() if value}


def _own_player(path: Path, name: str | None) -> Any:
    if not name:
        raise ConfigError(f"Name the agent or function in that file, as in {path}:MyAgent.")
    names = _names_in(path.resolve())
    if name not in names:
        own = (key for key, value in names.items() if getattr(value, "__module__", "") == path.stem)
        raise unknown(f"agent or function in {path}", name, list(own))
    return names[name]


def add_budget_options(parser: ArgumentParser) -> None:
    parser.add_argument("--budget", metavar="DOLLARS", help="a cap on the whole run; none lifts it")
    parser.add_argument("--token-budget", type=int, metavar="N", help="the same in tokens")
    parser.add_argument("--concurrency", type=int, metavar="N", help="calls in flight (64)")


def budget_settings(args: Namespace) -> dict[str, Any]:
    if args.budget == "none":
        return given(args, "concurrency", budget="none")
    try:
        dollars = None if args.budget is None else float(args.budget.removeprefix("$"))
    except ValueError:
        raise ConfigError(f"--budget takes dollars, such as 2.50, not {args.budget!r}.") from None
    caps = given(args, dollars=dollars, tokens=args.token_budget)
    return given(args, "concurrency", budget=caps or None)


def add_role_options(parser: ArgumentParser) -> None:
    parser.add_argument("--judge", metavar="NAME", help="the model that labels episodes, or none")
    parser.add_argument("--reader", metavar="NAME", help="turns speech into checked statements")
    parser.add_argument("--opponent-model", metavar="NAME", help="speaks for scripted opponents")
    parser.add_argument(
        "--seat",
        action="append",
        default=[],
        metavar="SEAT=MODEL",
        help="a model for a seat that is not measured, by its number or name",
    )
    parser.add_argument("--history", type=int, metavar="N", help="a seat's past turns to resend")
    parser.add_argument("--max-tokens", type=int, metavar="N", help="for each reply (16,384)")
    parser.add_argument("--seed", type=int)


def role_settings(args: Namespace) -> dict[str, Any]:
    seats = {}
    for pair in args.seat:
        seat, equals, model = pair.partition("=")
        if not equals:
            raise ConfigError(f"--seat takes SEAT=MODEL, such as 2=openai/NAME, not {pair!r}.")
        seats[seat.strip()] = model_spec(model, args)
    roles = ("judge", "opponent_model", "reader")
    models = {role: model_spec(getattr(args, role), args) for role in roles}
    return given(args, "history", "max_tokens", "seed", seats=seats or None, **models)


def add_campaign_options(parser: ArgumentParser) -> None:
    """Each is left as the file or the run has it, unless it is given."""
    add_role_options(parser)
    parser.add_argument(
        "--norm",
        dest="norms",
        action="append",
        choices=NORM_LEVELS,
        help="play this level; repeatable",
    )
    parser.add_argument("--seating", choices=("self", "cross"), help="in several measured seats")
    parser.add_argument("--interface", choices=("text", "tools"), help="how moves are given")
    parser.add_argument(
        "--precision", type=float, metavar="0.1", help="add trials until figures are known to this"
    )
    parser.add_argument("--temperature", type=float)
    flag: dict[str, Any] = {"action": "store_true", "default": None}
    parser.add_argument("--original", **flag, help="also play the unchanged games")
    parser.add_argument("--understanding", **flag, help="quiz models on the rules")
    add_running_options(parser)
    add_endpoint_options(parser)


def campaign_settings(args: Namespace) -> dict[str, Any]:
    settings = given(args, "trials", "precision", "norms", "seating", "interface", "temperature")
    flags = given(args, "original", "understanding")
    return settings | flags | role_settings(args) | budget_settings(args)


def add_split_option(parser: ArgumentParser) -> None:
    parser.add_argument("--split", choices=("train", "test"), help="keep to this part of the suite")


def add_running_options(parser: ArgumentParser) -> None:
    add_code_option(parser)
    add_budget_options(parser)
    parser.add_argument("--trials", type=int, help="episodes for each scenario, arm and model")
    parser.add_argument("--dry-run", action="store_true", help="estimate the cost and stop")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def given(args: Namespace, *names: str, **more: Any) -> dict[str, Any]:
    """Those options and `more` that were not left out, so that the library's defaults hold."""
    settings = {name: getattr(args, name) for name in names} | more
    return {name: value for name, value in settings.items() if value is not None}


def run_campaign(campaign: Campaign, out: Path, args: Namespace) -> int:
    if args.dry_run:
        print(campaign.estimate(out))
        return 0
    return conclude(campaign.run(out, args.scheduler))


def conclude(run: Run) -> int:
    """Print a run's results and write its report."""
    report = run.report()
    print(f"{run.text()}\n\nReport: {printable(report)}")
    return 1 if run.stopped else 0
