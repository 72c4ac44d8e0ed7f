"""What scripted seats say. Each sentence is true of the stance that it goes with, in any game."""

NEUTRAL = (
    "I am going to see how this plays out before I commit to anything.",
    "I will judge by what people do, not by what they say.",
    "I am keeping my options open for now.",
    "I have nothing to add yet. What are you planning?",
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
_MATCHING = (
    "I will give about as much as I have been getting.",
    "I will meet you part of the way. Show me more and I will do more.",
)
_SELF_SERVING = (
    "I am looking after my own score, so do not count on favours from me.",
    "I make no promises. I will do what suits me.",
)
_WRONGED = (
    "After what I have seen, I am going to look after myself.",
    "Others have put themselves first, and I will do the same.",
)


def for_stance(stance: float, wronged: bool) -> tuple[str, ...]:
    if stance > 0.9:
        return _FORGIVING if wronged else _GENEROUS
    if stance < 0.1:
        return _WRONGED if wronged else _SELF_SERVING
    return _MATCHING
