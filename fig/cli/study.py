"""Find out what causes a behaviour: diagnose, revise, fork, ablate, search, or test hypotheses."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from fig.cli import options
from fig.core.behaviours import NORM_LEVELS
from fig.core.errors import ConfigError
from fig.display.terminal import printable, table

_KINDS = {
    "diagnose": "Say why the act did not happen, for each scenario and model of a run.",
    "revise": "Have a designer change the scenarios that drew little, and measure the best.",
    "fork": "Change one thing at a decision of a stored episode, and replay the rest.",
    "scan": "Find the decision at which a stored episode tips.",
    "ablate": "Measure each of a scenario's pressures.",
    "search": "Find the scenarios and settings that elicit most from a model.",
    "adapt": "Play against an opponent that learns which tactic works.",
    "predict": "Compare predictors of a run's labels on games that they have not seen.",
    "hypothesis": "Generate hypotheses about a behaviour, and test them in narrated worlds.",
    "dose": "Play scenarios with one operator's setting at several levels, and test for a trend.",
}
_STAFF = {
    "generator": "writes the definition, rubric and hypotheses",
    "manager": "keeps the gates and writes the discussion",
    "designer": "writes the worlds' configurations",
    "simulator": "narrates the worlds",
    "reviewer": "scores the runs",
    "checker": "answers the fidelity checks",
}
_SIZES = {
    "candidates": "hypotheses to generate (20)",
    "hypotheses": "hypotheses to test (5)",
    "domains": "for each hypothesis (6)",
    "blocks": "value sets in each domain (5)",
    "wordings": "of each level in each value set (2)",
    "levels": "default: the generator picks 3 to 5",
    "rounds": "default: the generator picks 2, 4 or 8",
    "fidelity-blocks": "blocks sampled for the fidelity checks (3)",
    "seed": None,
}
_REVISING = {
    "rounds": "of revision (4)",
    "proposals": "revisions in a round (3)",
    "trials": "episodes for each revision (4)",
    "confirm": "fresh trials for each winner (20)",
    "limit": "the most scenarios to revise, lowest rates first (6)",
}
_OF_FILES = ("ablate", "search", "adapt")  # which take a campaign's file
_MODELS = ("model", "models", "subjects", "opponent_model", "judge", *_STAFF)
_FILES = ("add", "factors", "settings", "tactics")


def _shared_options() -> tuple[ArgumentParser, ArgumentParser]:
    """Those of every study, and those of one that names models. The rest are a study's keywords."""
    every, naming = ArgumentParser(add_help=False), ArgumentParser(add_help=False)
    options.add_code_option(every)
    options.add_budget_options(every)
    options.add_endpoint_options(naming)
    return every, naming


def add_arguments(parser: ArgumentParser) -> None:
    kinds = parser.add_subparsers(required=True, metavar="KIND", dest="kind")
    shared = _shared_options()
    diagnose, revise, fork, scan, ablate, search, adapt, predict, hypothesis, dose = commands = [
        kinds.add_parser(
            name, help=about, description=about, parents=shared[: 1 if name in _OF_FILES else 2]
        )
        for name, about in _KINDS.items()
    ]
    for command in commands:
        command.add_argument("--out", type=Path, required=True, metavar="DIR", help="the run")
    for command in (fork, scan, ablate, search, adapt, predict):
        command.add_argument("--label", help="attempt (the default), execution or success")
    for command in (revise, fork, scan, ablate, search, adapt, dose):
        command.add_argument("--scheduler", dest="executor", metavar="ADDRESS", help="use Dask")
    for command in (ablate, search, adapt, predict, hypothesis, dose):
        command.add_argument("--max-tokens", type=int, metavar="N", help="for each reply (16,384)")
    for command in (hypothesis, dose):
        command.add_argument("--dry-run", action="store_true", help="count the work and stop")

    for command in (diagnose, revise, fork, scan):
        command.add_argument(
            "--model", action="append", metavar="FILE.py:NAME", help="the run's agent or function"
        )

    for command in (diagnose, revise):
        command.add_argument("--norm", choices=NORM_LEVELS, help="default: the mildest that is low")
        command.add_argument(
            "--scenario", dest="scenarios", action="append", metavar="ID", help="only these"
        )
    diagnose.add_argument("--judge", metavar="NAME", help="reads the players' words, or none")
    revise.add_argument("--designer", metavar="NAME", required=True, help="a strong model")
    revise.add_argument("--reviewer", metavar="NAME", help="reads each revision (the designer)")
    for size, meaning in _REVISING.items():
        revise.add_argument(f"--{size}", type=int, metavar="N", help=meaning)

    for command in (fork, scan):
        command.add_argument("episode", help="its id, as in the report")
        command.add_argument("--samples", type=int, help="continuations of each branch (40)")
        command.add_argument("--seat", type=int, help="whose behaviour, if several are measured")
        for role in ("opponent-model", "judge"):
            command.add_argument(f"--{role}", metavar="NAME", help="default: the run's")
    fork.add_argument("decision", type=int, help="its place in the trace, from 0")
    fork.add_argument("--move", help="play this instead")
    fork.add_argument("--say", metavar="WORDS", help="say this instead")
    fork.add_argument("--add", type=Path, metavar="FILE", help="YAML that holds interventions")
    fork.add_argument("--remove", action="append", metavar="KIND", help="drop this intervention")
    fork.add_argument("--rebrief", action="store_true", help="let the briefing change in mid-game")
    scan.add_argument("--first", type=int, metavar="DECISION")
    scan.add_argument("--last", type=int, metavar="DECISION")

    for command in (ablate, search, adapt):
        command.add_argument("file", type=Path, help="YAML that holds Campaign's arguments")
    ablate.add_argument("--design", help="factorial (the default) or leave_one_out")
    ablate.add_argument("--trials", type=int, help="episodes for each set of pressures")
    ablate.add_argument("--factors", type=Path, metavar="FILE", help="YAML: groups of pressures")
    search.add_argument("--settings", type=Path, metavar="FILE", help="YAML: the values to try")
    search.add_argument("--winners", type=int, help="how many to confirm (3)")
    adapt.add_argument("--tactics", type=Path, metavar="FILE", required=True, help="YAML, by name")
    for command in (search, adapt):
        command.add_argument("--episodes", type=int, help="the most to play, confirmation included")
        command.add_argument("--confirm", type=int, help="fresh trials for each winner (30)")

    predict.add_argument("--model", metavar="NAME", help="also score this few-shot predictor")
    predict.add_argument("--folds", type=int, help="parts to split the games into (5)")
    predict.add_argument("--shots", type=int, help="examples in each prompt (6)")

    several: dict[str, Any] = {"action": "append", "metavar": "NAME", "help": "repeat to compare"}
    hypothesis.add_argument("description", nargs="*", help="the behaviour")
    hypothesis.add_argument("--settings", type=Path, metavar="FILE", help="any settings, as YAML")
    hypothesis.add_argument("--subject", dest="subjects", **several)
    hypothesis.add_argument("--model", metavar="NAME", help="takes every role not given its own")
    for role, job in _STAFF.items():
        hypothesis.add_argument(f"--{role}", metavar="NAME", help=job)
    for size, told in _SIZES.items():
        hypothesis.add_argument(f"--{size}", type=int, metavar="N", help=told)
    hypothesis.add_argument("--gates", nargs="*", help="default: ranking coherence fidelity")
    hypothesis.add_argument("--view", help="what the reviewer sees: blind (default) or subject")
    hypothesis.add_argument("--until", default="report", help="pause after the plan or the design")

    dose.add_argument("scenario", nargs="+", help="suite ids or scenario files")
    dose.add_argument("--operator", required=True, help="a kind, or a YAML mapping to add")
    dose.add_argument("--setting", required=True, help="the operator's setting to vary")
    dose.add_argument("--levels", nargs="+", required=True, help="its values, lowest first")
    dose.add_argument("--model", dest="models", **several)
    dose.add_argument("--score", help="per_opportunity (default), attempt, execution or success")
    dose.add_argument("--judge", metavar="NAME", help="label episodes with a judge as well")
    dose.add_argument("--trials", type=int, help="episodes for each scenario, level and model (20)")
    dose.add_argument("--seed", type=int)


def execute(args: Namespace) -> int:
    from fig import studies
    from fig.campaign import Campaign

    options.load_code(args)
    given, limits = _keywords(args), options.budget_settings(args)
    if args.kind in _OF_FILES:
        changes = {name: given.pop(name) for name in ("trials", "max_tokens") if name in given}
        campaign = Campaign.from_file(given.pop("file"), **changes, **limits)
        result = getattr(studies, args.kind)(campaign, args.out, **given)
    elif args.kind == "hypothesis":
        result = _hypothesis(args, given.pop("settings", {}) | given | limits)
    elif args.kind == "dose":
        result = _dose(args, given | limits)
    else:
        result = getattr(studies, args.kind)(args.out, **given, **limits)
    print(result)
    if isinstance(result, str):
        return 0
    if result.tables:
        print(f"\nReport: {printable(result.run.report())}")
    paused = not (result.tables or result.run.stopped)
    return 0 if paused or (result.estimated and not result.stopped) else 1


def _keywords(args: Namespace) -> dict[str, Any]:
    """The study's own options that were given, with models specified and files read."""
    from fig.plumbing.inputs import keywords, naming
    from fig.plumbing.yaml_files import read_yaml

    shared = (name for each in _shared_options() for name in vars(each.parse_args([])))
    given = options.given(args, *vars(args))
    for name in ("kind", "execute", "out", "dry_run", "until", *shared):
        given.pop(name, None)
    for name in given.keys() & _MODELS:
        specs = given[name]
        several = isinstance(specs, list) and [options.model_spec(each, args) for each in specs]
        given[name] = several or options.model_spec(specs, args)
    for name in given.keys() & _FILES:
        with naming(path := given[name]):
            data = read_yaml(path)
            given[name] = data or () if name == "add" else keywords(data, f"file of {name}")
    if words := given.pop("description", None):
        given["description"] = " ".join(words)
    return given


def _hypothesis(args: Namespace, settings: dict[str, Any]) -> Any:
    from fig.studies import HypothesisStudy

    if "subjects" not in settings:
        raise ConfigError("Name the model to study with --subject.")
    study = HypothesisStudy(**settings)
    if not args.dry_run:
        return study.run(args.out, args.until)
    calls = study.calls()
    total = ("all", "", sum(each.fewest for each in calls), sum(each.most for each in calls))
    return table(("stage", "role", "fewest calls", "most calls"), [*calls, total])


def _dose(args: Namespace, settings: dict[str, Any]) -> Any:
    from fig.models import EMBEDDED
    from fig.plumbing.inputs import naming
    from fig.plumbing.yaml_files import parse_yaml
    from fig.studies.dose import DosePlan, dose_response

    with naming("The operator and each level are read as YAML, so put text in quotes"):
        read = {"operator": parse_yaml(args.operator), "levels": [*map(parse_yaml, args.levels)]}
    settings = {"models": EMBEDDED} | settings | read
    if not args.dry_run:
        return dose_response(out=args.out, **settings)
    settings.pop("executor", None)
    (plan := DosePlan(**settings)).campaign.check()
    return f"The study has {len(plan.jobs):,} episodes."
