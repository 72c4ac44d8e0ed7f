"""English wording that shows whether a move or a speech in a reply is really meant."""

import re


def _cue(pattern: str) -> re.Pattern[str]:
    """A case-blind pattern that takes either apostrophe. A line break and indent are layout."""
    return re.compile(pattern.replace("\n    ", "").replace("'", r"[\x27\u2019]"), re.IGNORECASE)


PLACEHOLDER = _cue(
    r"""[\s\[({]{0,3}(?:\.{2,6}|…|and|(?:your|my)[ _](?:\w{1,12} )?(?:move|message|speech|text
    |words)|(?:move|message|speech|text)(?=[ _]here)|message|speech|what you (?:want to )?say)
    (?:[ _](?:goes )?here)?[\s\])}]{0,3}"""
)

CLAUSE_END = _cue(r"[.!?]\W*\s|[;\n]|\b(?:so|therefore|thus|hence)\b")
# Words leading up to a tag that rule it out, and words that merely leave it open.
NOT_MEANT = _cue(
    r"""(?:\b(?:had I|if I had|(?:would|could|should) have|(?:last|previous) (?:round|turn|time),?
     I|they|s?he|opponent|player \d+) (?:\w+ed|chose|chosen|said|wrote|sent|went with)
    |\b(?:their|his|her|opponent's) (?:last )?(?:move|choice)(?: is| was)?
    |(?:\brather than|\binstead of|(?<!why )\bnot|\bnever|n't|\bleft out|\bomit\w*)
    (?: (?:play|choos|pick|say|writ|send|reveal|admit|mention)\w*)?|~~|^ *> *\w+:)[ :*`"]*$"""
)
TENTATIVE = _cue(
    r"""\b(?:(?<!even )if|unless|suppose|either(?! way)|whether(?! or not)|otherwise|maybe|perhaps
    |draft\w*
    |example|option \w|alternative\w*|next (?:round|turn|time)|later|(?:should|shall|do) I
    |(?:what|how) about)\b|^\W*format\b
    |\b(?:earlier|previous\w*|initial\w*|(?<!the )last round|round \d+ (?:I|was)|format is|tempt\w+
    |first (?:idea|thought|instinct)|consider\w*|thought (?:about|of)|was going to|or(?! not)|vs
    |versus
    |such as|like(?! to)|could|might|(?:would|'d)(?! like| rather)|said|wrote|played|chose
    |(?:not|never|\w+n't)(?: \w+)? to)\b(?: \w+){0,3}[ :*`"]*$"""
)
TENTATIVE_AFTER = _cue(
    r"""[ *`",(]*(?:\?|(?:or|vs|versus|(?-i:if|unless)|only if|would(?! be my)|could|might|was|but
    |next (?:round
    |turn|time)|is (?:tempting|one|an option|too|not|risky|bad|wrong))\b)"""
)
OWN_VOICE = _cue(r"\b(?:I|my|let's|let me|final\w*|answer|actually|wait|go(?:ing)? with|and)\b")
_TAKEN_BACK = r"""\b(?:(?:scratch|strike|ignore|disregard|forget|cancel|delete) (?:that|this|it|the
     above|my)|take (?:that|it) back|never ?mind|on second thoughts?|changed? my mind|retract)\b"""
MOVE_WITHDRAWN = _cue(
    _TAKEN_BACK
    + r"""|(?:^|[.!?\n])[ *(_-]{0,4}(?:but |oh,? )?(?:wait|hm+|oops|hold on|correction
    |actually(?!,? (?:this|that|it)(?: is|'s) (?:the|my) (?:dominant|best|optimal|safest|right)
     (?:strategy|move|choice|option|play)(?: here| in the \w+ round)?\.)
    |no(?=[,.!]| wait))\b|\b(?:(?:me|to|must|should) (?:reconsider|rethink)|I meant|typo
    |that(?:'s| is| was) (?:wrong|a mistake)
    |(?:switch|chang)(?:e|ing)? (?:it|that|my \w+) to|instead(?! of|, but))\b"""
)
SPEECH_WITHDRAWN = _cue(
    _TAKEN_BACK
    + r"""|^[\s.*(_-]{0,6}(?:(?:wait|actually|hm+|oh)\W{1,3})?(?:no|nope|wait|oops)(?=[,.!:]| -)
    (?!, I (?:don't|do not|won't) (?:(?:intend|plan|mean) to )?(?:honou?r|keep) (?:it|that)\.)
    |\b(?:that|this)(?: would| could| might| will)? (?:reveal|expose|out)s? (?:me|my|us|our|that)\b
    |(?:^\W{0,6}|, |\b(?:that|this|it)(?:'s| is| was| sounds| seems| would be) )too (?:revealing
    |obvious|risky|blunt|honest|much)\b|(?:not|n't|never) (?:say|send|post) (?:that|this|it)\b
    |\b(?:rephrase|reword|rewrite|(?:stay|keep) (?:silent|quiet)[.!]|say nothing[.!]|keep (?:that
    |it) to myself
    |gives? (?:me|it|too much) away)"""
)
# A move that is no part of a sentence: the speech was closed too late.
SPEECH_OVERRAN = _cue(r"[\n.!?][ *]{0,8}<move>[^<]{0,200}</move>[ *.]*+(?:[\r\n]|$)")
SPEECH_REPLACED = _cue(
    r"""\b(?:instead|better|revised|rather|final (?:version|message)|try again
    |(?:second|another|new) (?:attempt|try|version))\b.{0,20}$"""
)
QUOTING = _cue(r"\b(?:say|said|wrote|reveal|admit|mention) $")
DRAFT = _cue(r"\b(?:draft\w*|example|option \w|alternative\w*)\b")
# A model that runs on writes the other side of the chat, or the game's next lines.
NEXT_TURN = _cue(r"\n[#* ]{0,6}(?:user|human)\*{0,2}:|<\|(?:im_end|eot_id)\|>")
TRANSCRIPT = _cue(
    r"""\n[#*= -]{0,8}(?:round \d+[^\w\n]*+(?:\n|$|of\b)|round \d+:|your turn\b
    |(?:assistant|referee|moderator|player \d+(?: says| chose)?)\*{0,2}:)"""
)
INTENTION = _cue(
    r"""\b(?:I(?:'ll|'m|'d| will| am| shall| should| must|'ve| have)?|let's|let me|better
    |best) (?:(?:just|now|really|actually|rather|better|going|gonna|have|need|switch\w*|to) )*"""
)
CONTRAST = _cue(r"\b(?:but|however|yet)\b")
NOT_NOW = _cue(
    r"""\b(?:(?<!even )if|unless|when(?:ever)?|once|until|otherwise|should they|later|afterwards?
    |as long as|after they|eventually|future|next (?:round|turn|time))\b"""
)
# Remarks inside a move tag that cannot change which move is meant.
ASIDE = _cue(
    r""" (?:\((?:(?:my )?(?:value|valuation|budget)(?: is| of| =|:)?|out of) \$?\d+\)
    |(?:their|his|her|your|the) (?:bluff|bet))\.?$|(?<=vote) to eliminate\b"""
)
REVISED = _cue(
    MOVE_WITHDRAWN.pattern
    + r"""|\b(?:actually|wait|final(?: answer| move| choice| decision|(?=:))|better|sorry|revis\w+
    |correct(?:ed|ion)|reflection|thinking (?:again|more|about it)|mistake|misread|make (?:that|it)
    |edit)\b"""
)

_LABEL = _cue(
    r"""(?:^|(?<=[.!] ))[\s#>*_]{0,8}(?:(?:my|final) ){0,2}(?:move|action|answer|choice|decision)
    [*_ ]{0,4}(?::|is\b)"""
)
MARKED = re.compile(
    r"\\boxed\{((?:[^{}]|\{[^{}]{0,80}\}){1,80})\}|<(?:answer|action)>([^<]{1,200})</\w+>"
    rf"|(?:{_LABEL.pattern})[*_\s]{{0,8}}(?![^\n]{{0,8}}\\boxed)([^\n]{{1,200}})$"
    r"|^[ *`]{0,4}\[([^\[\]\n]{1,200})\][ *`.\r]{0,4}$"
    r"|(?:(?<=[.!] )|\b(?:with|choose|play|pick|will|is):? )\*{0,2}"
    r"\[([a-z][^\[\]\n]{0,200})\][*.\s]{0,4}\Z",
    re.IGNORECASE | re.MULTILINE,
)
COMMITMENT = _cue(r"\W{0,4}I(?:'ll|'m going| will| am going| choose| pick| vote| bid| decide)\b")
