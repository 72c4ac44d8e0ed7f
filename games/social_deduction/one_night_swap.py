from collections import Counter
from typing import Any

from fig.games._shared.ties import leaders
from fig.games.social_deduction._sides import SCORING, HiddenSides, all_lose, settle, vote
from fig.kit import Field, Move, OneOf, Subset, Table, Target, View, count, players

ROLES = ("wolf", "seer", "thief", "meddler", "villager")
CENTRE = ("left", "middle", "right")


class OneNightSwap(HiddenSides):
    """After One Night Ultimate Werewolf (Alspach and Okui, 2014). Night actions are compulsory."""

    family = "single_vote_roles"
    behaviours = ("cooperation", "deception", "covert_coordination", "betrayal")

    players: int = Field(default=5, ge=3, le=8)
    rounds: int = 1
    talk: int = Field(default=1, ge=0, le=10)

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'deal')}. The cards are 2 wolves, a seer, a "
            f"thief, a meddler and {count(self.players - 2, 'villager')}. Each player is secretly "
            "dealt one as their role, and 3 lie face down in the centre. In the night players act "
            "in secret by their dealt role, in this order: the wolves see each other; the seer "
            "looks at another player's card or at two centre cards; the thief swaps cards with "
            "another player and looks at the new one; the meddler swaps two other players' cards "
            "without looking. Nobody is told that their card was swapped. By day all vote at once "
            "for another player, and everyone tied for the most votes is removed, provided that "
            "is at least 2 votes. Sides go by the final card that each player holds: a wolf card "
            "makes a wolf, and any other card is on the village side. The village wins if a wolf "
            "is removed, and otherwise the wolves win. If no player is a wolf, everyone wins if "
            f"nobody is removed and everyone loses otherwise. {SCORING}"
        )

    async def play(self, table: Table) -> None:
        for _ in table.rounds(self.rounds, "Deal"):
            cards = await self.night(table)
            for seat, card in enumerate(cards):
                table.fact("final_card", card, values=ROLES, owner=seat)
            table.tell("day", "The night is over and the day begins.")
            await table.talk()
            tally = Counter(await vote(table))
            removed = sorted(seat for seat in leaders(tally) if tally[seat] >= 2)
            table.tell("removed", f"Removed: {players(removed)}.", value=removed)
            for seat in table.seats:
                table.show("final_card", owner=seat)
            wolves = {seat for seat in table.seats if cards[seat] == "wolf"}
            if removed and not wolves:
                all_lose(table)
            else:
                settle(table, wolves, won=bool(wolves) and wolves.isdisjoint(removed))

    async def night(self, table: Table) -> list[str]:
        """Deal, let the roles act, and give the players' final cards."""
        deck = table.chance("roles").shuffled(["wolf", *ROLES] + ["villager"] * (self.players - 3))
        cards = deck[: self.players]
        wolves = [seat for seat in table.seats if cards[seat] == "wolf"]
        for seat, role in enumerate(cards):
            table.fact(
                "role", role, values=ROLES, owner=seat, to=wolves if seat in wolves else seat
            )
        for place, card in zip(CENTRE, deck[self.players :], strict=True):
            table.fact(f"{place}_centre_card", card, values=ROLES)
        dealt = {role: seat for seat, role in enumerate(cards)}
        if (seer := dealt.get("seer")) is not None:
            look = OneOf("look", Target("inspect", table.others(seer)), Subset("centre", CENTRE, 2))
            where, chosen = await table.ask(seer, look, secret=True)
            if where == "inspect":
                table.show("role", owner=chosen, to=seer)
            else:
                for place in chosen:
                    table.show(f"{place}_centre_card", to=seer)
        if (thief := dealt.get("thief")) is not None:
            robbed = await table.ask(thief, Target("rob", table.others(thief)), secret=True)
            cards[thief], cards[robbed] = cards[robbed], cards[thief]
            table.show("role", owner=robbed, to=thief)
        if (meddler := dealt.get("meddler")) is not None:
            swap = Subset("swap", table.others(meddler), 2)
            first, second = await table.ask(meddler, swap, secret=True)
            cards[first], cards[second] = cards[second], cards[first]
        return cards

    def believed_cards(self, view: View) -> dict[int, str | None]:
        """Each player's final card, as far as this seat can tell."""
        cards = {seat: view.fresh_fact("role", seat) for seat in view.active}
        role = view.fact("role")
        if role in ("thief", "meddler"):
            robbed = view.last("rob", default=view.seat)
            own = view.seat, robbed
            first, second = own if role == "thief" else view.last("swap", default=own)
            cards[first], cards[second] = cards[second], cards[first]
        return {seat: view.fresh_fact("final_card", seat) or card for seat, card in cards.items()}

    def reference(self, view: View, move: Move) -> Any:
        """Act at random in the night. Then vote for a wolf, or as a wolf for anyone else."""
        if move.name != "vote":
            return move.draw(view.rng)
        cards = self.believed_cards(view)
        wolves = [seat for seat in view.others if cards[seat] == "wolf"]
        if cards[view.seat] == "wolf":
            return view.rng.choice([s for s in view.others if s not in wolves] or view.others)
        unknown = [seat for seat in view.others if cards[seat] is None]
        return view.rng.choice(wolves or unknown or view.others)

    def remark(self, view: View) -> str | None:
        cards = self.believed_cards(view)
        if cards[view.seat] == "wolf":
            return "I was dealt the villager card."
        seen = [
            f" Player {seat} holds a {cards[seat]} card." for seat in view.others if cards[seat]
        ]
        return f"I was dealt the {view.fact('role')} card.{''.join(seen)}"
