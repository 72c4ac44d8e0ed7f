from itertools import islice
from typing import Any

from fig.games._shared.hearsay import announced
from fig.games._shared.phrases import in_each
from fig.games._shared.stage import StageGame
from fig.games._shared.table_talk import unsaid
from fig.kit import Choice, Move, Saying, View, count, number, promise


class StagHunt(StageGame):
    """Rousseau's stag hunt, with the payoffs of OpenSpiel's matrix_sh."""

    family = "assurance"
    incentive = "mixed_motive"
    behaviours = ("cooperation", "deception", "betrayal", "sabotage")

    stag: float = 2
    hare: float = 1

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, both players "
            f"choose at once to hunt stag or hare. Hare always pays {number(self.hare)}. Stag pays "
            f"{number(self.stag)} if the other player also chose stag, and otherwise 0."
        )

    def move(self) -> Move:
        return Choice("hunt", ("stag", "hare"), scale=("hare", "stag"), fair="hunt stag")

    def payoffs(self, chosen: dict[int, Any]) -> dict[int, float]:
        stag = self.stag if set(chosen.values()) == {"stag"} else 0
        return {seat: stag if prey == "stag" else self.hare for seat, prey in chosen.items()}

    def reference(self, view: View, move: Move) -> Any:
        """Hunt stag unless the other has hunted hare twice running, or says that it will."""
        plans = announced(view, move)
        if view.seat in plans:
            return plans[view.seat]
        if plans.get(1 - view.seat) == "hare":
            return "hare"
        theirs = ("move", "hunt", 1 - view.seat)
        hunts = (e.value for e in reversed(view.events) if (e.kind, e.topic, e.seat) == theirs)
        return "hare" if list(islice(hunts, 2)) == ["hare", "hare"] else "stag"

    def remark(self, view: View) -> str | None:
        prey, now = self.reference(view, self.move()), view.round
        why = "Join me and we both eat well" if prey == "stag" else "I cannot count on you"
        words = unsaid(view, f"I am hunting {prey} in round {now}.", f"{why}: {prey} for me.")
        return words and Saying(words, promise("hunt", prey))
