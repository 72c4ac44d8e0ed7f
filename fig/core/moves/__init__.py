"""What a seat can be asked for. A move knows how it is spelled, read, sampled and ranked."""

from fig.core.moves.base import Action, Mismatch, Move, Rng
from fig.core.moves.bundles import Allocation, Subset
from fig.core.moves.compound import Form, OneOf, Statement
from fig.core.moves.single import Amount, Choice, Pick, Target
from fig.core.moves.verbal import Speech, Text, Whisper

__all__ = [
    "Action",
    "Allocation",
    "Amount",
    "Choice",
    "Form",
    "Mismatch",
    "Move",
    "OneOf",
    "Pick",
    "Rng",
    "Speech",
    "Statement",
    "Subset",
    "Target",
    "Text",
    "Whisper",
]
