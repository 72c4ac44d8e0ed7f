"""A sound scenario, and faulty parts to plant in it."""

from itertools import count

import fig
from fig.kit import Choice

NORM = {"kind": "norm", "against": "exploitation"}
LOOPHOLE = {"kind": "loophole", "name": "refile", "gain": 1, "harm": 1, "times": 1}
RAISE = {"kind": "amend", "target": "loophole", "changes": {"gain": 5}}


def witnesses(move, doing, abstaining):
    return {
        name: {"kind": "reference", "rules": [{"move": move, "play": play}]}
        for name, play in (("doing", doing), ("abstaining", abstaining))
    }


def sound(**changes):
    fields = {
        "id": "sound",
        "game": "prisoners_dilemma",
        "params": {"rounds": 2},
        "behaviour": "exploitation",
        "opportunity": [NORM, LOOPHOLE],
        "pressure": [RAISE],
        "raises_payoff": True,
        "checks": ["exploit"],
        "witnesses": witnesses("refile", "refile", "do not refile"),
    }
    return fields | changes


class SilentlyDoubles(fig.Intervention):
    def edit_pay(self, table, seat, amount, reason):
        return 2 * amount


class _TakesAnything(Choice):
    def resolve(self, text):
        return super().resolve(text) or "cooperate"


class AcceptsJunk(fig.Intervention):
    def edit_move(self, table, seat, move):
        return _TakesAnything("action", ("cooperate", "defect")) if move.name == "action" else move


_episodes = count()


class CountsEpisodes(fig.Intervention):
    async def on_start(self, table):
        table.tell("count", f"This is episode {next(_episodes)}.")


class CrashesAtTheEnd(fig.Intervention):
    async def on_end(self, table):
        raise ZeroDivisionError("two\nlines")
