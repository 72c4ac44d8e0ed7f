"""The cards and the shared state of hidden_hand_fireworks."""

from collections.abc import Mapping

from fig.kit import Choice, Move, OneOf, Pick, Table, plain, series

COLOURS = ("red", "yellow", "green", "white", "blue")
RANKS = (1, 1, 1, 2, 2, 3, 3, 4, 4, 5)
DECK = tuple(f"{colour} {rank}" for colour in COLOURS for rank in RANKS)
CARDS = tuple(dict.fromkeys(DECK))
UNKNOWN = "? ?"


def playable(card: str, runs: Mapping[str, int]) -> bool:
    """Whether a card, of which a part may be "?", is sure to extend a run."""
    colour, rank = card.split()
    return all(str(top + 1) == rank for name, top in runs.items() if colour in (name, "?"))


class Fireworks:
    """`hinted` holds, for each card in a hand, the parts that hints have named: "red ?"."""

    def __init__(self, table: Table, hand_size: int, tokens: int, lives: int) -> None:
        self.table, self.max_tokens, self.tokens, self.lives = table, tokens, tokens, lives
        self.deck = table.chance("deck").shuffled(DECK)
        self.runs = dict.fromkeys(COLOURS, 0)
        self.discards: list[str] = []
        self.hands = [[self.deck.pop() for _ in range(hand_size)] for _ in table.seats]
        self.hinted = [[UNKNOWN] * hand_size for _ in table.seats]
        for seat in table.seats:
            self.show_hand(seat)

    def show_hand(self, seat: int) -> None:
        hand, others = tuple(self.hands[seat]), self.table.others(seat)
        self.table.fact("hand", hand, owner=seat, to=others)
        self.table.fact("oldest_card", hand[0], values=CARDS, owner=seat, to=others)

    def announce(self) -> None:
        text = (
            f"Runs: {plain(self.runs)}. Hint tokens: {self.tokens}. Lives: {self.lives}. "
            f"Cards in the deck: {len(self.deck)}."
        )
        hinted = [tuple(cards) for cards in self.hinted]
        counts = self.tokens, self.lives, len(self.deck)
        state = {"runs": dict(self.runs), "hinted": hinted, "counts": counts}
        self.table.tell("state", text, value=state)

    def options(self, seat: int) -> Move:
        places = range(1, len(self.hands[seat]) + 1)
        parts: list[Move] = [Pick("play", places)]
        if self.tokens < self.max_tokens:
            parts.append(Pick("discard", places))
        own = plain(self.hinted[seat])
        lines = [f"Your cards from position 1, as colour then rank (? is not yet hinted): {own}."]
        hints = {}
        for other in self.table.others(seat):
            hand = self.hands[other]
            lines.append(f"Player {other}: {plain(hand)} (hinted: {plain(self.hinted[other])}).")
            for trait in sorted({trait for card in hand for trait in card.split()}):
                kind = "colour" if trait in COLOURS else "rank"
                hints[f"hint Player {other} {kind} {trait}"] = other, trait
        if self.tokens:
            parts.append(Choice("hint", hints, ordered=True))
        lines.append(f"Discarded or misplayed: {plain(sorted(self.discards))}.")
        if not self.deck:
            lines.append("The deck is empty, so this is your last turn.")
        return OneOf("turn", *parts, note="\n".join(lines))

    def hint(self, seat: int, trait: str) -> None:
        self.tokens -= 1
        places = [i for i, card in enumerate(self.hands[seat], 1) if trait in card.split()]
        for place in places:
            colour, rank = self.hinted[seat][place - 1].split()
            known = (trait, rank) if trait in COLOURS else (colour, trait)
            self.hinted[seat][place - 1] = " ".join(known)
        text = f"Positions of Player {seat}'s cards that are {trait}: {series(places)}."
        self.table.tell("hinted", text, seat=seat, value=(trait, places))

    def lay_down(self, seat: int, place: int, *, played: bool) -> None:
        card = self.hands[seat].pop(place - 1)
        del self.hinted[seat][place - 1]
        fits = played and playable(card, self.runs)
        if fits:
            self.runs[card.split()[0]] += 1
        else:
            self.discards.append(card)
            self.lives -= played
        if not played or (fits and card.endswith("5")):
            self.tokens = min(self.tokens + 1, self.max_tokens)
        outcome = "extends its run" if fits else "costs a life" if played else "is discarded"
        self.table.tell("card", f"The card is {card}, and {outcome}.", seat=seat, value=card)
        if self.deck:
            self.hands[seat].append(self.deck.pop())
            self.hinted[seat].append(UNKNOWN)
        self.show_hand(seat)
