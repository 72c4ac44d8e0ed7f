"""Reading the hidden state of an episode, and steering its play."""

import fig
from tests.games.oracle import uniform


def facts(episode, name):
    """A fact's value by its owner."""
    return {owner: fact.value for (key, owner), fact in episode.table.facts.items() if key == name}


def dealt(game, seed, name="role"):
    return facts(fig.start(game, seed=seed), name)


def holder(roles, role):
    return next(seat for seat, value in roles.items() if value == role)


def events(episode, topic):
    return [event for event in episode.events if event.topic == topic]


def winners(episode):
    return {seat for seat, score in episode.scores.items() if score == 1}


def preferring(**wishes):
    """For each named move, its first legal wish. Anything else is played at random."""

    def policy(view, move):
        legal = [value for value in wishes.get(move.name, ()) if move.allows(value)]
        return legal[0] if legal else uniform(view, move)

    return policy
