"""What became of each candidate, and what it cost."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from fig.core.text import count
from fig.display import Block, Grid, Text
from fig.display.terminal import dollars


class Candidate(msgspec.Struct):
    """A game and sub-behaviour. `rounds` holds the problems of each try, and none for a pass.

    It is `designed` once a reply had the right form, and `built` once that fitted the game. One
    that was `blocked` got no answer, and is tried again on a resume.
    """

    id: str
    game: str
    designed: bool = False
    built: bool = False
    blocked: bool = False
    rounds: list[list[str]] = []

    @property
    def valid(self) -> bool:
        return self.rounds[-1:] == [[]]

    @property
    def unfit(self) -> bool:
        """Whether the designer found no place for the behaviour in the game."""
        return any(problem.startswith("unfit:") for each in self.rounds for problem in each)


class NewGame(msgspec.Struct):
    """A proposed game. `problem` says why it went no further, starting with a rule's name."""

    name: str
    attempts: int = 0
    passed: bool = False
    problem: str | None = None


class Loss(msgspec.Struct):
    """Part of a reply that could not be used, or all of it if the stage `failed`."""

    stage: str
    reason: str
    failed: bool = False


class Usage(msgspec.Struct):
    calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None


class Funnel(msgspec.Struct):
    """`games_asked` and `proposals_asked` are the most that any command has asked for."""

    description: str
    behaviour: str
    rubric_digest: str | None = None
    games_asked: int = 0
    proposals_asked: int = 0
    pairs: list[Candidate] = []
    new_games: list[NewGame] = []
    losses: list[Loss] = []
    usage: dict[str, Usage] = {}

    def totals(self) -> dict[str, Any]:
        lost = (each.rounds[-1][0] for each in self.pairs if each.rounds and not each.valid)
        passed = [each for each in self.new_games if each.passed]
        with_scenario = {each.game for each in self.pairs if each.valid}
        return {
            "candidates": len(self.pairs),
            "designed": sum(each.designed for each in self.pairs),
            "built": sum(each.built for each in self.pairs),
            "valid": sum(each.valid for each in self.pairs),
            "valid_first_try": sum(each.rounds == [[]] for each in self.pairs),
            "reasons": dict(Counter(problem.partition(":")[0] for problem in lost)),
            "input_tokens": sum(each.input_tokens for each in self.usage.values()),
            "output_tokens": sum(each.output_tokens for each in self.usage.values()),
            "generated": {
                "proposed": len(self.new_games),
                "duplicates": sum(
                    (each.problem or "").startswith("duplicate") for each in self.new_games
                ),
                "written": sum(each.attempts > 0 for each in self.new_games),
                "passed_first_attempt": sum(each.attempts == 1 for each in passed),
                "passed": len(passed),
                "valid": sum(each.name in with_scenario for each in self.new_games),
            },
        }

    def blocks(self) -> Iterator[Block]:
        """For the terminal and the report."""
        totals = self.totals()
        yield Text(
            f"{count(totals['candidates'], 'candidate')}: {totals['designed']} designed, "
            f"{totals['built']} built, {totals['valid']} valid "
            f"({totals['valid_first_try']} at the first try). Rubric {self.rubric_digest}."
        )
        if self.new_games:
            made = totals["generated"]
            yield Text(
                f"{count(made['proposed'], 'proposed game')}: {made['duplicates']} duplicated "
                f"another, {made['written']} written, {made['passed_first_attempt']} passed at the "
                f"first attempt, {made['passed']} in the end, {made['valid']} in a valid scenario."
            )
        lost = [(each.id, each.rounds[-1][0]) for each in self.pairs if not each.valid]
        lost += [(each.name, each.problem) for each in self.new_games if each.problem]
        lost += [(f"the {each.stage} stage", each.reason) for each in self.losses]
        yield Grid("What was lost", ("where", "why"), lost)
        costs = [
            (stage, use.calls, f"{use.input_tokens:,}", f"{use.output_tokens:,}", dollars(use.cost))
            for stage, use in self.usage.items()
        ]
        yield Grid("Cost of design", ("stage", "calls", "tokens in", "tokens out", "cost"), costs)
        if (valid := totals["valid"]) and totals["input_tokens"]:
            sent, received = totals["input_tokens"] / valid, totals["output_tokens"] / valid
            yield Text(f"Tokens per valid scenario: {sent:,.0f} input, {received:,.0f} output.")
