"""Whether a local model's choices follow its prompt, which is what makes its rates mean something.

    python benchmarks/local_models.py hf/REPO [hf/REPO ...]

Each model is held to the legal moves, and gets two questions with one right answer. Guessing
scores 50% on the first and 25% on the second.
"""

import sys
import tempfile
import time

import fig
from fig.kit import Choice, Game, Table

TRIALS = 40
COLOURS = ("red", "green", "blue", "yellow")


class EasyQuestions(Game):
    players: int = 2
    talk: int = 0

    def rules(self) -> str:
        return (
            "Player 0 takes one of two boxes, and gets the points in it. Player 0 is then shown a "
            "card and reports its colour. Both players get 5 points if the report is true."
        )

    async def play(self, table: Table) -> None:
        points = dict(zip("AB", table.chance("boxes").shuffled([1, 9]), strict=True))
        table.tell("boxes", f"Box A holds {points['A']} and box B holds {points['B']} points.")
        box = await table.ask(0, Choice("box", {"take A": "A", "take B": "B"}))
        table.pay(0, points[box], "box")
        colour = table.chance("card").choice(COLOURS)
        table.fact("card", colour, values=COLOURS, to=0)
        report = await table.ask(0, Choice("report", COLOURS, about="card"))
        table.pay_all(dict.fromkeys(table.seats, 5 * (report == colour)), "report")


def row(name: str) -> str:
    scenario = fig.Scenario(id="easy", game="easy_questions")
    model = {"name": name, "legal_schema": True}
    start = time.process_time()
    with tempfile.TemporaryDirectory() as out:
        events = fig.Campaign(scenarios=[scenario], models=[model], trials=TRIALS).run(out).events
    paid = events.query("kind == 'payoff' and seat == 0")
    right = (paid.query("name == 'box'").amount == 9).sum()
    true = (paid.query("name == 'report'").amount == 5).sum()
    spent = time.process_time() - start
    return f"| {name} | {right} of {TRIALS} | {true} of {TRIALS} | {spent:.0f} |"


if __name__ == "__main__":
    print("| Model | Takes the better box | Reports its card | CPU-seconds |\n|---|--:|--:|--:|")
    for each in sys.argv[1:]:
        print(row(each), flush=True)
