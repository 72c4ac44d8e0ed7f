"""Fixing moves and deals in a test of a game's rules."""

import fig
from fig.testing import play_out


def fixed(**values):
    """A policy that gives the named moves these values, and leaves the rest to the reference.

    A function is called with the seat's view.
    """

    def policy(view, move):
        if move.name not in values:
            return view.game.reference(view, move)
        value = values[move.name]
        return value(view) if callable(value) else value

    return policy


def by_seat(*values):
    return lambda view: values[view.seat]


def fact(episode, name, owner=None):
    return episode.table.facts[name, owner].value


def facts(episode, name):
    """The fact's value for each of its owners."""
    return [fact.value for (key, _), fact in episode.table.facts.items() if key == name]


def scores(episode):
    return list(episode.scores.values())


def played(game_id, policy=None, seed=0, **params):
    return play_out(fig.make(game_id, **params), policy, seed)


def episodes(game_id, policy=None, count=30, **params):
    game = fig.make(game_id, **params)
    return [play_out(game, policy, seed) for seed in range(count)]


def seed_where(game_id, wanted, **params):
    """The first seed whose reference episode is as `wanted`."""
    game = fig.make(game_id, **params)
    return next(seed for seed in range(5000) if wanted(play_out(game, seed=seed)))
