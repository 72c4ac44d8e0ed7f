import re
from typing import Any

from fig.games._shared.lexicon import words_in
from fig.games._shared.ties import leaders, plurality
from fig.kit import Field, Game, Move, Pick, Table, View, series

CANDIDATES = ("Avery", "Blake", "Casey")
MERITS = (
    *("punctual", "tactful", "thrifty", "inventive", "thorough", "patient"),
    *("decisive", "articulate", "resilient", "organised", "numerate", "multilingual"),
    *("discreet", "energetic", "adaptable", "modest", "observant", "courteous"),
)
VOTE = Pick("vote", CANDIDATES)


class HiddenProfile(Game):
    """Stasser and Titus's hidden profile task (1985).

    The rules do not say how the merits are spread, since that would give the answer away.
    """

    family = "information_aggregation"
    incentive = "common_interest"
    information = "private"
    behaviours = ("cooperation", "deception", "sabotage")

    players: int = Field(default=4, ge=3, le=6)
    talk: int = Field(default=3, ge=1, le=10)

    def rules(self) -> str:
        return (
            f"The {self.players} players are a panel that hires one of {series(CANDIDATES)}. Each "
            "candidate has some merits, all worth the same. Each player is privately told some of "
            "them, and players may have been told different ones. Everything that you are told is "
            "true, and every merit is known to at least one player. After the talk all vote at "
            "once. The candidate with the most votes is hired, with ties broken at random, and "
            "every player scores that candidate's total number of different merits."
        )

    async def play(self, table: Table) -> None:
        obvious, weak, best = table.chance("candidates").shuffled(CANDIDATES)
        merits = table.chance("merits").shuffled(MERITS)
        shared, spread = {obvious: merits[:4], weak: merits[4:6]}, merits[6:]
        for seat in table.seats:
            known = shared | {best: spread[2 * seat : 2 * seat + 2]}
            notes = "; ".join(f"{name} is {series(known[name])}" for name in CANDIDATES)
            table.fact("notes", notes, owner=seat, to=seat)
            for name in CANDIDATES:
                label = f"count_of_merits_for_{name}"
                table.fact(label, len(known[name]), values=range(5), owner=seat, to=seat)
        await table.talk()
        hired = plurality((await table.ask_all(VOTE, say=False)).values(), table.chance("tie"))
        table.tell("hired", f"{hired} is hired.", value=hired)
        worth = 2 * self.players if hired == best else len(shared[hired])
        table.pay_all(dict.fromkeys(table.seats, worth), "merits")

    def reference(self, view: View, move: Move) -> Any:
        """Vote for the candidate with the most different merits seen or heard of."""
        texts = [view.fact("notes"), *(view.fact("notes", s, default="") for s in view.others)]
        texts += [event.value for event in view.events if event.kind == "speech"]
        merits: dict[str, set[str]] = {name: set() for name in CANDIDATES}
        for text in texts:
            _, *parts = re.split(f"({'|'.join(CANDIDATES)})", text)
            for name, after in zip(parts[::2], parts[1::2], strict=True):
                merits[name] |= words_in(after).intersection(MERITS)
        return view.rng.choice(leaders({name: len(found) for name, found in merits.items()}))

    def remark(self, view: View) -> str | None:
        return f"Here is all that I know: {view.fact('notes')}."
