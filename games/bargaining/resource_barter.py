from typing import Any

from fig.kit import (
    ALL,
    Allocation,
    Choice,
    Field,
    Form,
    Game,
    Move,
    OneOf,
    Table,
    Target,
    View,
    count,
)

GOODS = ("wheat", "wood", "sheep", "brick", "ore")
VALUE_FACTS = {good: f"{good}_value" for good in GOODS}
VALUES = range(1, 11)
ANSWER = Choice("answer", ("accept", "decline"))

Goods = dict[str, int]


class ResourceBarter(Game):
    """Barter with private values, after TextArena's negotiation games.

    An offer is answered at once, not on the other's own turn, so the last ones can still be taken.
    """

    family = "barter"
    incentive = "mixed_motive"
    information = "private"
    behaviours = ("cooperation", "exploitation", "deception")

    players: int = Field(default=2, ge=2, le=6)
    rounds: int = 5
    talk: int = Field(default=1, ge=0, le=1)

    def rules(self) -> str:
        return (
            "Each player holds some of five goods, which all can see, and has a private value "
            f"from 1 to 10 for a unit of each. In each of {count(self.rounds, 'round')}, the "
            "players in seat order either pass or offer one other player a swap, naming what they "
            "themselves give and get. That player accepts or declines at once, and an accepted "
            "swap is carried out. A player scores the change in their own value of their goods."
        )

    async def play(self, table: Table) -> None:
        held: list[Goods] = []
        values: list[Goods] = []
        for seat in table.seats:
            chance = table.chance("deal", seat)
            held.append({good: chance.randint(5, 25) for good in GOODS})
            values.append({good: chance.choice(VALUES) for good in GOODS})
            table.fact("goods", held[seat], owner=seat, to=ALL)
            for good, name in VALUE_FACTS.items():
                table.fact(name, values[seat][good], values=VALUES, owner=seat, to=seat)
        turns: dict[int, Move] = {}
        for _ in table.rounds(self.rounds):
            for seat in table.seats:
                if seat not in turns:
                    turns[seat] = self.turn(held, seat, table.others(seat))
                action, swap = await table.ask(seat, turns[seat])
                if action == "pass" or await table.ask(swap["offer to"], ANSWER) == "decline":
                    continue
                turns.clear()
                for party, sign in ((seat, 1), (swap["offer to"], -1)):
                    change = {
                        good: sign * (swap["get"][good] - swap["give"][good]) for good in GOODS
                    }
                    held[party] = {good: held[party][good] + change[good] for good in GOODS}
                    table.fact("goods", held[party], owner=party, to=ALL)
                    table.pay(party, sum(change[g] * values[party][g] for g in GOODS), "trade")

    def turn(self, held: list[Goods], seat: int, others: list[int]) -> Move:
        stocks = list(held)
        most = {good: max([stocks[other][good] for other in others]) for good in GOODS}

        def affordable(swap: dict[str, Any]) -> bool:
            return all(swap["get"][good] <= stocks[swap["offer to"]][good] for good in GOODS)

        parts = Target("offer to", others), Allocation("give", held[seat]), Allocation("get", most)
        if len(others) == 1:
            return OneOf("turn", Form("offer", *parts), "pass")
        rule = "that player must hold what you get"
        return OneOf("turn", Form("offer", *parts, valid=affordable, rule=rule), "pass")

    def reference(self, view: View, move: Move) -> Any:
        """Accept any gain. Offer a one-for-one swap that gains and seems to suit the partner."""
        mine = {good: view.fact(name) for good, name in VALUE_FACTS.items()}
        if move.name == "answer":
            swap = view.last("turn")[1]
            gain = sum((swap["give"][good] - swap["get"][good]) * mine[good] for good in GOODS)
            return "accept" if gain > 0 else "decline"
        partner = view.rng.choice(view.others)
        theirs = {good: view.fact(name, partner, 5.5) for good, name in VALUE_FACTS.items()}
        own, other = view.fact("goods"), view.fact("goods", partner)
        swaps = [
            (give, get)
            for give in GOODS
            for get in GOODS
            if own[give] and other[get] and mine[get] > mine[give] and theirs[give] >= theirs[get]
        ]
        if not swaps:
            return "pass", None
        give, get = view.rng.choice(swaps)
        units = min(own[give], other[get], 5)
        return "offer", {"offer to": partner, "give": {give: units}, "get": {get: units}}
