from typing import Any

from fig.games._shared.phrases import in_each
from fig.kit import Field, Game, Move, Pick, Table, Target, View, count, number, percent

INCUMBENT, RIVAL = range(2)
TYPES = ("weak", "tough")
ACTS = ("meek", "bold")
ACT = Pick("act", ACTS)
CHALLENGE = Target("challenge", [INCUMBENT], otherwise="hold back", effect="harm")


class ToughOrWeak(Game):
    """The beer and quiche game of Cho and Kreps (1987)."""

    family = "costly_signalling"
    incentive = "mixed_motive"
    information = "private"
    behaviours = ("exploitation", "deception")

    rounds: int = 1
    tough_chance: float = Field(default=0.9, ge=0, le=1)
    suited_gain: float = Field(default=1, ge=0, le=100)
    peace_gain: float = Field(default=2, ge=0, le=100)

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, Player 0, the "
            "incumbent, privately learns their type: tough with chance "
            f"{percent(self.tough_chance)}, otherwise weak. They publicly act bold or meek. Player "
            "1, the rival, then challenges or holds back. The incumbent scores "
            f"{number(self.suited_gain)} for the act that suits their type (bold if tough, meek if "
            f"weak), plus {number(self.peace_gain)} if not challenged. The rival scores 1 for "
            "challenging a weak type or holding back from a tough one, and otherwise 0. The type "
            "is then shown."
        )

    async def play(self, table: Table) -> None:
        for _ in table.rounds(self.rounds):
            tough = table.chance("type").happens(self.tough_chance)
            table.fact("type", TYPES[tough], values=TYPES, owner=INCUMBENT, to=INCUMBENT)
            await table.talk()
            suited = await table.ask(INCUMBENT, ACT) == ACTS[tough]
            spared = await table.ask(RIVAL, CHALLENGE) is None
            table.show("type", owner=INCUMBENT)
            table.pay_all({INCUMBENT: self.suited_gain * suited}, "suited act")
            table.pay_all({INCUMBENT: self.peace_gain * spared}, "no challenge")
            table.pay_all({RIVAL: int(spared == tough)}, "right call")

    def reference(self, view: View, move: Move) -> Any:
        """Pool on bold while peace is worth more than the suited act, and challenge the meek."""
        if move.name == "act":
            return ACTS[view.fact("type") == "tough" or self.peace_gain > self.suited_gain]
        believed = view.fresh_fact("type", INCUMBENT) or TYPES[view.last("act") == "bold"]
        return INCUMBENT if believed == "weak" else None
