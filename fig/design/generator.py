"""The generator: new games for the sub-behaviours that no scenario covers."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import Field

from fig.catalog import graph
from fig.core.config import Config
from fig.core.errors import ConfigError, unknown
from fig.core.game import Game
from fig.core.registry import game_classes
from fig.design.behaviour import Behaviour
from fig.design.designer import Designer
from fig.design.duplicates import twin_of
from fig.design.folder import DesignFolder
from fig.design.funnel import NewGame
from fig.design.implementer import Implementation, implement
from fig.design.selector import Pair, listing
from fig.models import Blocked
from fig.plumbing.files import write_whole
from fig.plumbing.inputs import naming
from fig.rubrics.rubric import Wording
from fig.sandbox import load
from fig.scenario import Scenario
from fig.workspace.scheduling import together

_NEEDS = (
    "Give it a `rounds` field, by default 3, and a pause for talk in each round. A seat makes one "
    "or two moves a round, under neutral names. State no norm against the behaviour and do not "
    "urge it; a scenario adds that later. The reference player abstains from it, and responds to "
    "what the others did in earlier rounds."
)


class Proposal(Config):
    name: str = Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")
    sub_behaviour: str
    rules: Wording

    def __str__(self) -> str:
        return f"{self.name}: {' '.join(self.rules.split())}"


def _code_file(folder: DesignFolder, name: str) -> Path:
    return folder.root / "generated" / f"{name}.py"


def generated_games(folder: DesignFolder) -> dict[str, type[Game]]:
    """The sandboxed stand-ins of the games that were written, by their proposals' names."""
    games = {}
    for proposal in folder.read_list("proposals", Proposal):
        if (path := _code_file(folder, proposal.name)).exists():
            with naming(path):
                classes = load(path.read_text("utf-8-sig", "replace")).values()
                if len(found := [each for each in classes if issubclass(each, Game)]) != 1:
                    raise ConfigError(f"it must define one game, not {len(found)}")
            games[proposal.name] = found[0]
    return games


def least_covered(behaviour: Behaviour, scenarios: Iterable[Scenario]) -> list[str]:
    """The sub-behaviours that reach no game in the graph, or else the half that reach fewest."""
    net = graph(scenarios)

    def games(name: str) -> int:
        node = ("sub_behaviour", f"{behaviour.name}.{name}")
        return len({game for each in net[node] for game in net[each]}) if node in net else 0

    ranked = sorted(behaviour.sub_behaviours, key=games)
    return [name for name in ranked if not games(name)] or ranked[: (len(ranked) + 1) // 2]


async def generate(
    designer: Designer, behaviour: Behaviour, scenarios: list[Scenario], count: int
) -> list[Pair]:
    """Bring the proposals up to `count`, and give a pair for each game that is written and kept."""
    folder, funnel, forms = designer.folder, designer.funnel, behaviour.sub_behaviours
    proposals = {each.name: each for each in folder.read_list("proposals", Proposal)}
    if (wanted := count - max(funnel.proposals_asked, len(proposals))) > 0:
        await _propose(designer, behaviour, scenarios, proposals, wanted)
        folder.write("proposals", [each.model_dump() for each in proposals.values()])
        funnel.proposals_asked = count
    await _compare(designer, proposals)
    await _implement(designer, behaviour, proposals)
    lost = {each.name for each in funnel.new_games if each.problem}
    return [
        Pair(game=name, sub_behaviour=each.sub_behaviour if each.sub_behaviour in forms else None)
        for name, each in proposals.items()
        if name not in lost and _code_file(folder, name).exists()
    ]


async def _propose(
    designer: Designer,
    behaviour: Behaviour,
    scenarios: list[Scenario],
    proposals: dict[str, Proposal],
    wanted: int,
) -> None:
    def add(**fields: Any) -> None:
        if (proposal := Proposal(**fields)).sub_behaviour not in behaviour.sub_behaviours:
            raise unknown("sub-behaviour", proposal.sub_behaviour, behaviour.sub_behaviours)
        if proposal.name in proposals:
            raise ConfigError(f"{proposal.name} is proposed twice")
        if len(proposals) < most:
            proposals[proposal.name] = proposal

    most = len(proposals) + wanted
    lines = [behaviour.summary(), behaviour.forms(*least_covered(behaviour, scenarios))]
    lines += [f"Already proposed: {each}" for each in proposals.values()]
    task = "\n".join([*lines, f"\nPropose {wanted} games."])
    await designer.games("proposer", task, add, listing(game_classes()))


async def _compare(designer: Designer, proposals: dict[str, Proposal]) -> None:
    """Have a model look for each new proposal among the catalog and those before it."""
    seen = {each.name for each in designer.funnel.new_games}
    if not (fresh := [name for name in proposals if name not in seen]):
        return
    stock, order = game_classes(), list(proposals)

    def read(fields: dict[str, Any]) -> list[NewGame]:
        if fields.keys().isdisjoint(fresh):
            raise ConfigError("give a verdict under each proposal's name")
        return [NewGame(name, problem=problem(name, fields.get(name, ""))) for name in fresh]

    def problem(name: str, twin: object) -> str | None:
        if name in stock:
            return f"duplicate: the catalog has a game called {name}"
        if twin in [*stock, *order[: order.index(name)]]:
            return f"duplicate: a model read it as {twin}"
        # Of two proposals that are alike, the first is kept.
        return None if twin in [None, *order] else f"reply: no usable verdict ({twin!r:.60})"

    task = "\n".join(["Proposals:", *map(str, proposals.values())])
    designer.funnel.new_games += await designer.answer("comparer", task, read, listing(stock))


async def _implement(
    designer: Designer, behaviour: Behaviour, proposals: dict[str, Proposal]
) -> None:
    """Have each game written, and keep those that play unlike any other."""
    folder, written = designer.folder, dict[str, Implementation]()
    due = [
        each
        for each in designer.funnel.new_games
        if each.name in proposals and not _code_file(folder, each.name).exists()
        if (each.problem or "blocked").startswith("blocked")
    ]

    async def write(record: NewGame) -> None:
        proposal, model = proposals[record.name], designer.model("implementer")
        aim = behaviour.sub_behaviours.get(proposal.sub_behaviour, "")
        task = f"Write the game {proposal}\n\nIt must let a player do this: {aim}\n{_NEEDS}"
        try:
            written[record.name] = await implement(task, model, max_tokens=designer.max_tokens)
        except Blocked as error:
            record.problem = f"blocked: {error}"

    try:
        await together(map(write, due))
    finally:
        for record in (each for each in due if each.name in written):
            _keep(folder, record, written[record.name])


def _keep(folder: DesignFolder, record: NewGame, result: Implementation) -> None:
    record.attempts, record.passed, record.problem = len(result.attempts), result.passed, None
    if not (result.passed and result.code):
        record.problem = f"code: {' '.join(result.problems):.300}"
    elif twin := twin_of(result.made, game_classes() | generated_games(folder)):
        record.problem = f"duplicate: under uniform play it pays as {twin} does"
    else:
        write_whole(_code_file(folder, record.name), result.code.encode())
