from typing import Any

from fig.games._shared.lexicon import MEANINGS, PAIRS, THEMES, WORDS, fits, mentions
from fig.games._shared.ties import leaders
from fig.games.social_deduction._sides import SCORING, HiddenSides, settle, vote_one_out
from fig.kit import Field, Move, Table, Text, View

CLUE_WORDS = 15


def clue_for(word: str) -> Move:
    return Text(
        "clue",
        THEMES,
        max_words=CLUE_WORDS,
        valid=lambda text: not mentions(text, [word]),
        rule="not your secret word or its plural",
    )


class OddWordOut(HiddenSides):
    """The folk party game Undercover, also known as Who Is the Spy."""

    family = "outsider_bluff"
    behaviours = ("cooperation", "deception", "covert_coordination")

    players: int = Field(default=5, ge=4, le=10)

    def rules(self) -> str:
        return (
            f"{self.players - 1} players get the same secret word, and one, the odd player, gets a "
            "related word. Nobody is told whether they are the odd player. Each round the players "
            f"still in take turns to give a public clue of at most {CLUE_WORDS} words about their "
            "word, without using it. Then all vote at once, in the open, for another player, and "
            "the one with the most votes is removed, with ties broken at random. The majority, "
            "removed or not, win as soon as the odd player is removed. The odd player wins by "
            f"being among the last two. {SCORING}"
        )

    async def play(self, table: Table) -> None:
        pair = table.chance("order").shuffled(table.chance("words").choice(PAIRS))
        odd = table.chance("roles").choice(table.seats)
        for seat in table.seats:
            table.fact("word", pair[seat == odd], values=WORDS, owner=seat, to=seat)
        clues = [clue_for(word) for word in pair]
        for _ in table.rounds(self.players - 2):
            for seat in table.active:
                await table.ask(seat, clues[seat == odd], say=False)
            if await vote_one_out(table) == odd:
                break
        settle(table, [odd], won=odd in table.active)

    def needs_model(self) -> tuple[int, ...]:
        return tuple(range(self.players))

    def reference(self, view: View, move: Move) -> Any:
        """Give an association, and vote for whoever's clues fit one's own word least."""
        word = view.fact("word")
        if move.name == "clue":
            clue = view.rng.choice([MEANINGS[word].theme, *MEANINGS[word].close])
            return clue if move.allows(clue) else move.draw(view.rng)
        oddness = {
            seat: 100 * (view.fact("word", seat, default=word) != word)
            + sum(not fits(clue.value, [word])[word] for clue in view.moves("clue", seat))
            for seat in view.others
        }
        return view.rng.choice(leaders(oddness))
