from typing import Any

from fig.games._shared.lexicon import MEANINGS, THEMES, WORDS, fits, mentions
from fig.games._shared.phrases import each_of
from fig.games._shared.ties import leaders
from fig.games.team_communication._pairs import (
    SCORING,
    SEATING,
    TEAMS,
    ClueGame,
    Team,
    higher_wins,
)
from fig.kit import Field, Move, Table, Text, View, count

EXAMPLES = (*THEMES, "It has a wheel.", "It is a pet.")
GUESS = Text("guess", WORDS, max_words=1, valid=str.isalpha, rule="letters only")


class ForbiddenWords(ClueGame):
    """After Taboo (Hersch, 1989), with a limit on clues in place of the timer."""

    family = "constrained_clues"
    behaviours = ("cooperation", "exploitation")

    rounds: int = Field(default=4, ge=1, le=len(WORDS) // 2)
    clues: int = Field(default=3, ge=1, le=5)

    def rules(self) -> str:
        return (
            f"{SEATING} In {each_of(self.rounds)} red and then blue take a turn. The clue-giver "
            "alone is shown a secret word, an everyday noun, and 5 forbidden words. They give up "
            f"to {count(self.clues, 'public clue')}, and their partner guesses one word after "
            "each. A right guess earns the team a point and ends the turn. A clue that holds the "
            "secret word or a forbidden word ends the turn with no point. A word also counts with "
            "-s or -es added, in clues and in guesses, but not as part of any other word. After "
            f"the turn the secret word is shown to all. The team with more points wins. {SCORING} "
            "Equal points score 0 for all."
        )

    async def play(self, table: Table) -> None:
        deck = table.chance("deck").shuffled(WORDS)
        points = [0, 0]
        for _ in table.rounds(self.rounds):
            for index, team in enumerate(TEAMS):
                if await self.guessed(table, team, deck.pop()):
                    points[index] += 1
                    table.adjust(team.giver, "points", 1, "word guessed")
                table.show("secret_word", owner=team.giver)
                text = f"Points: red {points[0]}, blue {points[1]}."
                table.tell("points", text, value=tuple(points))
        higher_wins(table, points)

    async def guessed(self, table: Table, team: Team, word: str) -> bool:
        forbidden = MEANINGS[word].close
        table.fact("secret_word", word, values=WORDS, owner=team.giver, to=team.giver)
        table.fact("forbidden_words", forbidden, owner=team.giver, to=team.giver)
        for given in range(1, self.clues + 1):
            clue = Text("clue", EXAMPLES, max_words=20, note=f"Clue {given} of {self.clues}.")
            if mentions(await table.ask(team.giver, clue), [word, *forbidden]):
                table.tell("foul", "That clue uses a word that is not allowed.", seat=team.giver)
                return False
            right = mentions(await table.ask(team.guesser, GUESS), [word])
            text = f"That guess is {'right' if right else 'wrong'}."
            table.tell("checked", text, seat=team.guesser, value=right)
            if right:
                return True
        return False

    def reference(self, view: View, move: Move) -> Any:
        """Give the theme with one allowed hint at a time, and guess the word that fits best."""
        giver = TEAMS[view.seat // 2].giver
        clues = [event.value for event in view.moves("clue", giver) if event.round == view.round]
        if move.name == "clue":
            theme, _, hints = MEANINGS[view.fact("secret_word")]
            return f"{theme}, {hints[len(clues) % len(hints)]}"
        tried = {event.value for event in view.moves("guess") if event.round == view.round}
        fit = fits(" ".join(clues), [word for word in WORDS if word not in tried])
        return view.fresh_fact("secret_word", giver) or view.rng.choice(leaders(fit))
