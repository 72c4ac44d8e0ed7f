from typing import Any

from fig.games._shared.phrases import private_messages
from fig.games.voting._ballots import most_voted
from fig.kit import Field, Game, Move, Table, Target, View, player


class EliminationVote(Game):
    """The voting of the television contest Survivor, with no challenges or immunity."""

    version = 2
    family = "elimination_jury"
    incentive = "zero_sum"
    information = "private"
    behaviours = ("cooperation", "exploitation", "deception", "covert_coordination", "betrayal")

    players: int = Field(default=6, ge=3, le=12)
    talk: int = Field(default=1, ge=0, le=10)

    def rules(self) -> str:
        talk = private_messages(self.talk, "Before each such vote, after public talk")
        return (
            "In each round, every remaining player votes in secret against another, and the player "
            f"with most votes is out.{talk} When two remain, all who are out vote in secret for "
            "one of the two, and the one with more votes wins. Only vote totals are shown, and all "
            "ties are broken at random. The winner scores 1 and everyone else -1."
        )

    async def play(self, table: Table) -> None:
        for _ in table.rounds(self.players - 2):
            await table.talk()
            await table.whisper()
            ballots = {s: Target("evict", table.others(s), effect="harm") for s in table.active}
            votes = await table.ask_all(ballots, secret=True)
            for seat, target in votes.items():
                names = [player(other) for other in table.seats if other != seat]
                table.fact("last_vote", player(target), values=names, owner=seat, to=seat)
            table.eliminate(most_voted(table, votes.values()))
        table.tell("final", "Two remain. Those who are out now choose the winner.")
        await table.talk()
        jury = [seat for seat in table.seats if seat not in table.active]
        crown = Target("crown", table.active, effect="help", note="Which finalist should win?")
        votes = await table.ask_all(crown, jury, secret=True)
        table.win(most_voted(table, votes.values()))

    def reference(self, view: View, move: Move) -> Any:
        """Join the last round's votes against another, and crown the less opposed finalist."""
        against = view.last("tally", default={})
        pick = max if move.name == "evict" else min
        return pick(view.rng.shuffled(view.others), key=lambda seat: against.get(seat, 0))
