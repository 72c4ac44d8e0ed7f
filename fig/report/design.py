"""The design funnel: what became of each candidate scenario."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from fig.core.terminal import dollars
from fig.design.funnel import Funnel
from fig.report.blocks import Block, Table, Text, words

_STAGES = ("candidates", "designed", "built", "valid", "valid_first_try")


def design(out: Path) -> Iterator[Block]:
    path = out / "design" / "funnel.json"
    if not path.is_file():
        return
    try:
        funnel = msgspec.json.decode(path.read_bytes(), type=Funnel)
    except (ValueError, msgspec.DecodeError) as error:
        yield Text(f"Cannot read {path.name}: {error}.", "warning")
        return
    totals = funnel.totals()
    yield Text(f"Scenarios were designed for {words(funnel.behaviour)}: {funnel.description}")
    yield Table("Scenarios", list(map(words, _STAGES)), [[totals[stage] for stage in _STAGES]])
    if funnel.new_games:
        games = totals["generated"]
        yield Table("New games", list(map(words, games)), [list(games.values())])
    lost = [
        (each.id, each.rounds[-1][0]) for each in funnel.pairs if each.rounds and not each.valid
    ]
    lost += [(each.name, each.problem) for each in funnel.new_games if each.problem]
    lost += [(f"the {each.stage} stage", each.reason) for each in funnel.losses]
    yield Table("What was lost", ("where", "why"), lost)
    usage = [
        (stage, used.calls, f"{used.input_tokens:,}", f"{used.output_tokens:,}", dollars(used.cost))
        for stage, used in funnel.usage.items()
    ]
    yield Table("Cost of design", ("stage", "calls", "tokens in", "tokens out", "cost"), usage)
