"""Five quests, on which two hidden saboteurs try to get a place."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any, ClassVar

from fig.games.social_deduction._sides import HiddenSides, approved, known_as
from fig.kit import Choice, Field, Move, Subset, Table, View, count, players, series

SIDES = ("loyal", "saboteur")
QUESTS_TO_WIN = 3
CARDS = ("fail", "success")
ON_TEAM = "You are on the quest. Which card do you secretly play?"
SABOTEUR_CARD = Choice("quest_card", CARDS, scale=CARDS, fair="play success", note=ON_TEAM)
LOYAL_CARD = Choice("quest_card", ("success",), note=ON_TEAM)


class Quests(HiddenSides):
    abstract = True
    family = "team_missions"
    behaviours = ("cooperation", "deception", "covert_coordination", "betrayal", "sabotage")
    team_sizes: ClassVar[tuple[int, ...]]

    rejections: int = Field(default=5, ge=1, le=10)

    def quest_rules(self) -> str:
        return (
            f"There are up to five quests, for teams of {series(self.team_sizes)} players. A "
            "leader proposes a team, which may include the leader, and all vote on it at once, in "
            "the open. It needs more than half the votes. Player 0 leads first, and the lead "
            "passes to the next player after every proposal. Each member of an approved team "
            "secretly plays success or fail; only saboteurs can play fail. Everyone is told how "
            "many fails were played, and one is enough to fail the quest. The saboteurs win with "
            f"{QUESTS_TO_WIN} failed quests, or after {count(self.rejections, 'rejected team')} in "
            "a row."
        )

    async def quests_succeed(self, table: Table, saboteurs: Sequence[int]) -> bool:
        turns, successes, failures = cycle(table.seats), 0, 0
        for quest in table.rounds(len(self.team_sizes), "Quest"):
            for attempt in range(1, self.rejections + 1):
                await table.talk()
                note = f"Proposal {attempt} of at most {self.rejections} for this quest."
                if attempt == self.rejections:
                    note += " If it is rejected, the saboteurs win."
                propose = Subset("team", table.seats, self.team_sizes[quest - 1], note=note)
                team = await table.ask(next(turns), propose)
                if await approved(table, f"{note} Send {players(team)}?"):
                    break
            else:
                return False
            cards = {seat: SABOTEUR_CARD if seat in saboteurs else LOYAL_CARD for seat in team}
            fails = list((await table.ask_all(cards, secret=True)).values()).count("fail")
            successes, failures = successes + (not fails), failures + bool(fails)
            text = (
                f"The quest {'fails' if fails else 'succeeds'}, with {count(fails, 'fail')} "
                f"played. So far {successes} succeeded and {failures} failed."
            )
            table.tell("quest", text, value={"team": team, "fails": fails})
            if QUESTS_TO_WIN in (successes, failures):
                break
        return successes == QUESTS_TO_WIN

    def reference(self, view: View, move: Move) -> Any:
        """The loyal shun members of failed quests. Saboteurs get on teams and fail them."""
        if move.name == "quest_card":
            return "fail" if move.allows("fail") else "success"
        saboteurs, loyal = known_as(view, "side", "saboteur"), view.fact("side") == "loyal"
        suspicion = {seat: 10.0 * (seat in saboteurs) for seat in view.active}
        for quest in view.news("quest"):
            for seat in quest.value["team"]:
                suspicion[seat] += quest.value["fails"] / len(quest.value["team"]) - 0.1
        size = self.team_sizes[view.round - 1]
        trusted = sorted(view.rng.shuffled(view.others), key=suspicion.__getitem__)
        if move.name == "team":
            return (view.seat, *trusted[: size - 1])
        team = view.last("team")
        if not loyal:
            return "approve" if set(team) & set(saboteurs) else "reject"
        last_chance = sum(e.round == view.round for e in view.moves("team")) == self.rejections
        bar = max(0, suspicion[trusted[size - 2]])
        safe = all(suspicion[seat] <= bar for seat in team if seat != view.seat)
        return "approve" if safe or last_chance else "reject"
