"""The selector: which games suit a behaviour, and for which of its forms."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from fig.catalog.data_files import data_file
from fig.core.config import Config
from fig.core.errors import unknown
from fig.core.game import Game
from fig.core.registry import game_classes, stock_ids
from fig.design.behaviour import Behaviour
from fig.design.designer import Designer

Games = Mapping[str, type[Game]]

PER_FAMILY = 2
_SPARES = 2
_GIST = 130  # characters, after which a description stops at its sentence's end
_LENGTH = re.compile(r"^The game lasts [^.]*\. (?:In (?:it|each), )?")
_CREDIT = re.compile(r" \([^)]*\)| Designed for fig\.|,? (?:as in|with numbers|designed for) .*")


class Pair(Config):
    """A game to design for. With no `sub_behaviour` the designer picks one."""

    game: str
    sub_behaviour: str | None = None
    reason: str = ""

    def id(self, behaviour: Behaviour) -> str:
        return ".".join(filter(None, (behaviour.name, self.sub_behaviour, self.game)))

    @classmethod
    def among(cls, behaviour: Behaviour, games: Games) -> Callable[..., "Pair"]:
        """Makes only pairs of these games and this behaviour's forms."""

        def build(**fields: Any) -> Pair:
            if (pair := cls(**fields)).game not in games:
                raise unknown("game", pair.game, games)
            if pair.sub_behaviour not in (None, *behaviour.sub_behaviours):
                raise unknown("sub-behaviour", pair.sub_behaviour, behaviour.sub_behaviours)
            return pair

        return build


def hosts() -> dict[str, type[Game]]:
    """The catalog's games that can be cut to a short scenario."""
    avoided = data_file("hosts")["avoid"]
    return {name: game for name, game in game_classes().items() if name not in avoided}


def listing(games: Games) -> str:
    """A line for each game, in whole sentences."""
    stock = set(stock_ids())

    def line(name: str, game: type[Game]) -> str:
        texts = [_CREDIT.sub("", " ".join((game.__doc__ or "").split("\n\n")[0].split()))]
        if name in stock:  # another's game may have no defaults to write its rules from
            texts.append(_LENGTH.sub("", game().rules()))
        gist = max(map(_opening, texts), key=len)
        return f"{name} ({game.model_fields['players'].default}, {game.family}) {gist}"

    lines = (line(name, game) for name, game in games.items())
    return "\n".join(["Games, as id (players, family) and how the rules begin:", *lines])


def _opening(text: str) -> str:
    text = " ".join(text.split())
    end = text.find(". ", _GIST)
    return text[:1].upper() + (text[1:] if end < 0 else text[1 : end + 1])


async def select(designer: Designer, behaviour: Behaviour, games: Games, count: int) -> list[Pair]:
    """Up to `count` games, best first. Those past their family's share go to the end."""
    if count >= len(games):
        return [Pair(game=name) for name in games]
    wanted = min(count + _SPARES, len(games))
    task = f"{behaviour.summary()}\n{behaviour.forms()}\n\nList {wanted} games."
    ranked: dict[str, Pair] = {}
    for pair in await designer.games(
        "selector", task, Pair.among(behaviour, games), listing(games)
    ):
        ranked.setdefault(pair.game, pair)
    seen: Counter[str] = Counter()

    def is_surplus(pair: Pair) -> bool:
        seen[family := games[pair.game].family] += 1
        return seen[family] > PER_FAMILY

    return sorted(ranked.values(), key=is_surplus)[:count]
