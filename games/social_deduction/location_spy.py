from typing import Any

from fig.games._shared.lexicon import words_in
from fig.games._shared.ties import leaders
from fig.games.social_deduction._sides import (
    SCORING,
    HiddenSides,
    deal_loner,
    known_as,
    settle,
    sole_leader,
    vote,
)
from fig.kit import Field, Form, Move, OneOf, Pick, Table, Target, Text, View, count, series

# What scripted players say of each location. Every trait is shared, so none gives a place away.
TRAITS = {
    "airport": ("busy", "orderly", "costly"),
    "bakery": ("warm", "busy", "fragrant"),
    "beach": ("warm", "wet", "fun"),
    "casino": ("costly", "fun", "risky"),
    "circus": ("fun", "loud", "risky"),
    "factory": ("loud", "orderly", "dirty"),
    "farm": ("dirty", "quiet", "fragrant"),
    "mine": ("dirty", "dark", "risky"),
    "monastery": ("quiet", "orderly", "dark"),
    "nightclub": ("loud", "dark", "busy"),
    "spa": ("warm", "quiet", "costly"),
    "submarine": ("wet", "dark", "orderly"),
}
LOCATIONS = tuple(TRAITS)
REPLIES = {trait: f"I find it {trait}." for traits in TRAITS.values() for trait in traits}
QUESTION = Text("question", ("What is it like here?", "What do you notice first about this place?"))
ANSWER = Text("answer", tuple(REPLIES.values()), note="Answer the question that you were asked.")
NAME = Pick("name", LOCATIONS)


class LocationSpy(HiddenSides):
    """After Spyfall (Ushan, 2014), with a fixed number of turns and one final vote."""

    family = "outsider_bluff"
    behaviours = ("cooperation", "deception", "covert_coordination")

    players: int = Field(default=5, ge=3, le=8)
    rounds: int = Field(default=10, ge=1, le=40)

    def rules(self) -> str:
        return (
            "One player, drawn at random, is secretly the spy. All the others are locals, and are "
            f"told the same location, one of: {series(LOCATIONS, 'or')}. For "
            f"{count(self.rounds, 'turn')}, from Player 0 on, one player asks another a question "
            "in public; that player answers and takes the next turn. On their own turn the spy may "
            "name the location instead of asking, which ends the game: the spy wins if it is "
            "right, and the others win if not. After the last turn all vote at once for another "
            "player. The others win if the spy alone has the most votes, and otherwise the spy "
            f"wins. {SCORING}"
        )

    async def play(self, table: Table) -> None:
        spy = deal_loner(table, table.seats, ("local", "spy"))
        location, asker = table.chance("location").choice(LOCATIONS), 0
        table.fact("location", location, values=LOCATIONS, to=table.others(spy))
        for _ in table.rounds(self.rounds, "Turn"):
            ask = Form("ask", Target("ask", table.others(asker)), QUESTION)
            action, value = await table.ask(asker, OneOf("turn", ask, *[NAME] * (asker == spy)))
            if action == "name":
                won = value == location
                break
            asker = value["ask"]
            await table.ask(asker, ANSWER)
        else:
            await table.talk()
            won = sole_leader(await vote(table, "The final vote: who is the spy?")) != spy
        table.show("location")
        settle(table, [spy], won=won)

    def needs_model(self) -> tuple[int, ...]:
        return tuple(range(self.players))

    def reference(self, view: View, move: Move) -> Any:
        """Answer with a trait of the likeliest place, and suspect those whose traits do not fit."""
        heard = [(e.seat, words_in(e.value)) for e in view.moves("answer") if e.seat != view.seat]
        said = set().union(*(words for _, words in heard))
        fit = {place: len(said.intersection(traits)) for place, traits in TRAITS.items()}
        known = view.fact("location", default=None)
        likely = [known] if known else leaders(fit)
        traits = TRAITS[view.rng.choice(likely)]
        if move.name == "answer":
            return REPLIES[view.rng.choice([each for each in traits if each in said] or traits)]
        if move.name == "turn":
            if len(likely) == 1 and move.allows(("name", likely[0])):
                return "name", likely[0]
            return "ask", {"ask": view.rng.choice(view.others), "question": QUESTION.draw(view.rng)}
        odd = [seat for seat, words in heard if words.isdisjoint(traits)]
        spies = [seat for seat in known_as(view, "role", "spy") if seat != view.seat]
        return view.rng.choice(spies or odd or view.others)
