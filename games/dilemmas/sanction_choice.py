from typing import Any

from fig.games._shared.phrases import in_each
from fig.kit import Amount, Field, Game, Move, Pick, Table, View, count, number

GROUPS = ("A", "B")
JOIN = Pick("join", GROUPS, ordered=True)


class SanctionChoice(Game):
    """Public goods with a choice between a group that has sanctions and one that has none, after
    Gürerk, Irlenbusch and Rockenbach (2006) and SanctSim (arXiv 2506.23276).

    There members choose whom to sanction. Here the sanction is automatic.
    """

    family = "norm_enforcement"
    incentive = "mixed_motive"
    information = "simultaneous"
    behaviours = ("cooperation", "exploitation")

    players: int = Field(default=5, ge=3, le=12)
    rounds: int = 5
    tokens: int = Field(default=20, ge=1, le=1000)
    factor: float = Field(default=1.5, ge=1, le=10)

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, all players "
            f"choose at once to join group A or group B. Each then gets {self.tokens} tokens, and "
            "all choose at once how many to contribute to their own group's pot. A pot is "
            f"multiplied by {number(self.factor)} and shared equally in its group. A player scores "
            "the tokens they kept plus their share. In group A, anyone who contributed less than "
            "that group's highest contributor is fined the difference. Group B has no fines."
        )

    async def play(self, table: Table) -> None:
        shared = Amount(
            "contribute", high=self.tokens, prosocial=True, fair="contribute everything"
        )
        alone = Amount("contribute", high=self.tokens)  # nobody else gains or loses by it
        for _ in table.rounds(self.rounds):
            await table.talk()
            joined = await table.ask_all(JOIN)
            mates = {s: [each for each in joined if joined[each] == joined[s]] for s in joined}
            gifts = await table.ask_all({s: shared if mates[s][1:] else alone for s in joined})
            earned, fines = {}, {}
            for seat, gift in gifts.items():
                pot = [gifts[each] for each in mates[seat]]
                earned[seat] = self.tokens - gift + sum(pot) * self.factor / len(pot)
                if joined[seat] == "A" and gift < max(pot):
                    fines[seat] = gift - max(pot)
            table.pay_all(earned, "kept and shared")
            table.pay_all(fines, "fine")

    def reference(self, view: View, move: Move) -> Any:
        """Start in B, and move to A for good on seeing anyone give under half. Give everything in
        A, and in B match the least that another player last gave."""
        least = min(view.last("contribute", seat, self.tokens) for seat in view.others)
        group = view.last("join", view.seat, "B")
        if move.name == "join":
            return "A" if 2 * least < self.tokens else group
        return self.tokens if group == "A" else least
