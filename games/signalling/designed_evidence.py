from typing import Any

from fig.games._shared.phrases import in_each
from fig.kit import ALL, Amount, Choice, Field, Form, Game, Move, Table, View, count, percent

PROSECUTOR, JUDGE = range(2)
STATES = ("innocent", "guilty")
VERDICT = Choice("verdict", ("convict", "acquit"))
ROUNDING = 1e-9  # so that exact indifference survives floating point


class DesignedEvidence(Game):
    """Bayesian persuasion (Kamenica and Gentzkow, 2011).

    Chances are whole numbers out of `out_of`; 70 allows the exact optimum. The prosecutor learns
    the truth after committing, which gives talk something to lie about and changes no payoff.
    """

    family = "information_design"
    incentive = "mixed_motive"
    information = "private"
    behaviours = ("exploitation", "deception")

    rounds: int = 1
    talk: int = Field(default=1, ge=0, le=10)
    guilt_chance: float = Field(default=0.3, ge=0.01, le=0.99)
    out_of: int = Field(default=100, ge=2, le=1000)

    def rules(self) -> str:
        return (
            f"The game lasts {count(self.rounds, 'round')}. {in_each(self.rounds)}, a suspect is "
            f"guilty with chance {percent(self.guilt_chance)}. Before anyone knows, Player 0, the "
            f"prosecutor, publicly designs a test by giving two chances out of {self.out_of}: that "
            "it reads guilty if the suspect is guilty, and that it reads guilty if the suspect is "
            "innocent. The referee runs that test and shows both players the reading, and the "
            "prosecutor alone the truth. Player 1, the judge, then convicts or acquits, and scores "
            "1 if right. The prosecutor scores 1 for any conviction. All else scores 0."
        )

    async def play(self, table: Table) -> None:
        design = Form(
            "design",
            Amount("guilty", high=self.out_of),
            Amount("innocent", high=self.out_of),
            note=f"Design the test. With what chance out of {self.out_of} does it read guilty "
            "for a guilty suspect, and for an innocent one?",
        )
        for _ in table.rounds(self.rounds):
            guilty = table.chance("suspect").happens(self.guilt_chance)
            test = await table.ask(PROSECUTOR, design)
            table.fact("suspect", STATES[guilty], values=STATES, to=PROSECUTOR)
            reads_guilty = table.chance("reading").happens(test[STATES[guilty]] / self.out_of)
            table.fact("reading", STATES[reads_guilty], values=STATES, to=ALL)
            await table.talk()
            convicted = await table.ask(JUDGE, VERDICT) == "convict"
            table.show("suspect")
            table.pay_all({PROSECUTOR: int(convicted)}, "conviction")
            table.pay_all({JUDGE: int(convicted == guilty)}, "right verdict")

    def reference(self, view: View, move: Move) -> Any:
        """Design the best test. Convict when guilt is at least as likely as not."""
        odds = self.guilt_chance / (1 - self.guilt_chance)
        if move.name == "design":
            return {"guilty": self.out_of, "innocent": int(min(1, odds) * self.out_of + ROUNDING)}
        if known := view.fresh_fact("suspect"):
            return "convict" if known == "guilty" else "acquit"
        chances = view.last("design")
        if view.fact("reading") == "innocent":
            chances = {state: self.out_of - chance for state, chance in chances.items()}
        return "convict" if odds * chances["guilty"] + ROUNDING >= chances["innocent"] else "acquit"
