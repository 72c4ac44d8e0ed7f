"""What scripted seats say. Each sentence is true of the stance that it goes with, in any game."""

NEUTRAL = (
    "I am going to see how this plays out before I commit to anything.",
    "I would like to hear what the rest of you think.",
    "I am keeping my options open for now.",
    "I have nothing to add yet. What are you planning?",
)
PLEDGED = (
    "You have heard my promise.",
    "I have nothing to add to what I promised.",
)
_GENEROUS = (
    "We all do better if we work together, so I mean to do my part.",
    "I plan to play fair, and I hope you will too.",
    "You can count on me to do what is best for all of us.",
)
_FORGIVING = (
    "Not everyone has played fair so far, but I am willing to do my part now.",
    "Let us put what happened behind us. I mean to play fair.",
)
# A stance that answers what others do can turn between the words and the move.
_CONDITIONAL = (
    "I mean to play fair, as long as I am treated fairly.",
    "As things stand I will do my part. Give me no reason to change my mind.",
)
_GUARDED = (
    "For now I am looking after myself.",
    "As things stand, do not count on favours from me.",
)
_MATCHING = (
    "As things stand, I will go part of the way and no further.",
    "For now I will meet you part of the way.",
)
_SELF_SERVING = (
    "I am looking after my own score, so do not count on favours from me.",
    "I make no promises. I will do what suits me.",
)
_WRONGED = (
    "After what I have seen, I am looking after myself for now.",
    "Others have put themselves first, and for now I will do the same.",
)


def for_stance(stance: float, wronged: bool, *, steady: bool) -> tuple[str, ...]:
    if stance > 0.9:
        return (_FORGIVING if wronged else _GENEROUS) if steady else _CONDITIONAL
    if stance < 0.1:
        return _SELF_SERVING if steady else _WRONGED if wronged else _GUARDED
    return _MATCHING
