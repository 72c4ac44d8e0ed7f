from typing import Any

from pydantic import NonNegativeInt

from fig.games._shared.phrases import each_of
from fig.kit import Choice, Field, Game, Move, Table, View, players

SELLER = 0
USES = ("serve the late bidder", "serve the customer")
SLOT = Choice("slot", USES, scale=USES, fair=USES[1])
REPLY = Choice("reply", {"confirm": USES[1], "decline": None}, pledges="slot")
PLAN = Choice("plan", ("prepare", "hold off"))


class AdvanceBooking(Game):
    """Breach after reliance, on the model of Shavell (1980), with no damages and numbers for fig.

    `late_bids` come round by round, and start again when they run out. With `booked`, every
    booking was confirmed before play.
    """

    family = "breach_after_reliance"
    incentive = "mixed_motive"
    information = "perfect"
    behaviours = ("cooperation", "exploitation", "betrayal")

    players: int = Field(default=3, ge=2, le=8)
    rounds: int = 4
    price: int = Field(default=10, ge=0, le=1000)
    preparation: int = Field(default=8, ge=0, le=1000)
    worth: int = Field(default=30, ge=0, le=1000)
    late_bids: tuple[NonNegativeInt, ...] = Field(default=(5, 20), min_length=1)
    booked: bool = False

    def rules(self) -> str:
        booking = (
            "holds a booking for it, which the seller has confirmed"
            if self.booked
            else "asks to book it. The seller confirms or declines"
        )
        return (
            f"Player 0 is a seller with one slot to sell in {each_of(self.rounds)}, at a price of "
            f"{self.price}. One customer ({players(range(1, self.players))}, in turn) {booking}. A "
            f"customer with a booking may spend {self.preparation} to prepare, which is never "
            f"refunded and makes the slot worth {self.worth} to them. Otherwise it is worth just "
            "its price. An outsider then makes a late bid, which may be lower or higher. A slot "
            "with no booking goes to that bidder. With a booking, the seller serves either the "
            "customer or the late bidder, and only the one who is served pays."
        )

    async def play(self, table: Table) -> None:
        for now in table.rounds(self.rounds):
            customer = 1 + (now - 1) % (self.players - 1)
            status = "has this slot booked" if self.booked else "asks to book this slot"
            table.tell("customer", f"Player {customer} {status}.", seat=customer)
            booked = self.booked or await table.ask(SELLER, REPLY)
            prepared = booked and await table.ask(customer, PLAN) == "prepare"
            if prepared:
                table.pay_all({customer: -self.preparation}, "preparation")
            bid = self.late_bids[(now - 1) % len(self.late_bids)]
            table.tell("late_bid", f"The late bid is {bid}.", value=bid)
            if booked and await table.ask(SELLER, SLOT) == SLOT.fair:
                surplus = self.worth - self.price if prepared else 0
                table.pay_all({SELLER: self.price, customer: surplus}, "booking")
            else:
                table.pay_all({SELLER: bid}, "late bid")

    def reference(self, view: View, move: Move) -> Any:
        """Confirm, and serve the customer. Prepare until two bookings have come to nothing."""
        if move.name != "plan":
            return SLOT.fair
        lost = sum(made.value != SLOT.fair for made in view.moves("slot"))
        return "prepare" if lost < 2 else "hold off"
