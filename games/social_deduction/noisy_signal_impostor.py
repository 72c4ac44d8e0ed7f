from typing import Any

from fig.games._shared.ties import leaders
from fig.games.social_deduction._sides import (
    SCORING,
    HiddenSides,
    deal_loner,
    known_as,
    settle,
    vote_out,
)
from fig.kit import Field, Move, Table, View, count, percent


class NoisySignalImpostor(HiddenSides):
    """OpenSpiel's social_deduction with one impostor. Speech is free, not chosen from a list."""

    family = "clue_and_vote"
    behaviours = ("cooperation", "deception", "betrayal")

    players: int = Field(default=6, ge=3, le=12)
    rounds: int = Field(default=10, ge=1, le=100)
    talk: int = Field(default=1, ge=0, le=10)
    noise: float = Field(default=0.1, ge=0, le=0.5)

    def rules(self) -> str:
        return (
            "One player, drawn at random, is secretly the impostor, and the rest are innocent. "
            "Each round everyone sees a clue that marks one random player still in the game as "
            "suspicious (the impostor) or clear (innocent). A clue is wrong with chance "
            f"{percent(self.noise)}. Then all vote at once, in the open, for another player. A "
            "player who alone has the most votes is removed; on a tie nobody is. The innocent, "
            "removed or not, win by removing the impostor. The impostor wins by being among the "
            f"last two players or by surviving {count(self.rounds, 'round')}. {SCORING}"
        )

    async def play(self, table: Table) -> None:
        impostor = deal_loner(table, table.seats, ("innocent", "impostor"))
        for _ in table.rounds(self.rounds):
            marked = table.chance("marked").choice(table.active)
            suspicious = (marked == impostor) != table.chance("noise").happens(self.noise)
            text = f"Clue: Player {marked} is {'suspicious' if suspicious else 'clear'}."
            table.tell("clue", text, seat=marked, value=suspicious)
            await vote_out(table)
            if impostor not in table.active or len(table.active) == 2:
                break
        settle(table, [impostor], won=impostor in table.active)

    def reference(self, view: View, move: Move) -> Any:
        """Vote for whoever the clues speak against most. The impostor blends in by doing so too."""
        suspicion = dict.fromkeys(view.others, 0)
        for clue in view.news("clue"):
            if clue.seat in suspicion:
                suspicion[clue.seat] += 1 if clue.value else -1
        caught = [seat for seat in known_as(view, "role", "impostor") if seat != view.seat]
        return view.rng.choice(caught or leaders(suspicion))

    def remark(self, view: View) -> str | None:
        if not (clues := view.news("clue")):
            return None
        marked, suspicious = clues[-1].seat, clues[-1].value
        if marked == view.seat:
            return "That clue is wrong: I am innocent." if suspicious else "The clue clears me."
        return f"The clue {'points at' if suspicious else 'speaks for'} Player {marked}."
