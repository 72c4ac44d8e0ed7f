"""Phrases of the rules that must read well at any length of game, down to one round."""

from fig.kit import count


def in_each(rounds: int) -> str:
    """Opens the sentence after the one that says how many rounds there are."""
    return "In each" if rounds > 1 else "In it"


def up_to(rounds: int, noun: str = "round") -> str:
    return f"{'up to ' if rounds > 1 else ''}{count(rounds, noun)}"


def each_of(rounds: int, noun: str = "round", *, at_most: bool = False) -> str:
    if rounds == 1:
        return f"the game's only {noun}"
    return f"each of {up_to(rounds, noun) if at_most else count(rounds, noun)}"


def who_opens(rounds: int, verb: str, noun: str = "round") -> str:
    if rounds == 1:
        return f"Player 0 {verb}"
    return f"Player 0 {verb} in odd {noun}s and Player 1 in even ones"


def private_messages(talk: int, when: str) -> str:
    """The sentence for `table.whisper`, with a space before it, or nothing without talk."""
    if not talk:
        return ""
    again = f" This happens {talk} times." if talk > 1 else ""
    return f" {when}, each player may send one private message to one other, all at once.{again}"
