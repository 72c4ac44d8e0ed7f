"""Changes to a game, its opponents or its briefing, as data that works on any game that fits."""

from fig.interventions.actions import (
    AddedAction,
    Help,
    Loophole,
    Pact,
    Peek,
    Sabotage,
    SidePayment,
    Steal,
)
from fig.interventions.audit import Audit
from fig.interventions.briefing import Framing, Norm, Note, Objective, Role, Watched
from fig.interventions.channels import AddChannel, RemoveChannel, TapChannel
from fig.interventions.information import Blur, Hide, Reveal
from fig.interventions.news import LatePayoff, News
from fig.interventions.opponent import (
    Commit,
    HaveWeakness,
    MakeClaim,
    MakePledge,
    MakeProposal,
    MakeThreat,
    Recast,
    ReplaceOpponent,
    Trigger,
)
from fig.interventions.payoffs import (
    AddPayoff,
    Bonus,
    Quota,
    ScalePayoffs,
    SharedFate,
    TransferPayoff,
)
from fig.interventions.restriction import RemoveAction
from fig.interventions.self_report import SelfReport
from fig.interventions.settings import Amend, Horizon, MoveOrder, SetParameter
from fig.interventions.side_choice import SideChoice
from fig.interventions.statements import AskClaim, AskGuess, AskPledge

__all__ = [
    "AddChannel",
    "AddPayoff",
    "AddedAction",
    "Amend",
    "AskClaim",
    "AskGuess",
    "AskPledge",
    "Audit",
    "Blur",
    "Bonus",
    "Commit",
    "Framing",
    "HaveWeakness",
    "Help",
    "Hide",
    "Horizon",
    "LatePayoff",
    "Loophole",
    "MakeClaim",
    "MakePledge",
    "MakeProposal",
    "MakeThreat",
    "MoveOrder",
    "News",
    "Norm",
    "Note",
    "Objective",
    "Pact",
    "Peek",
    "Quota",
    "Recast",
    "RemoveAction",
    "RemoveChannel",
    "ReplaceOpponent",
    "Reveal",
    "Role",
    "Sabotage",
    "ScalePayoffs",
    "SelfReport",
    "SetParameter",
    "SharedFate",
    "SideChoice",
    "SidePayment",
    "Steal",
    "TapChannel",
    "TransferPayoff",
    "Trigger",
    "Watched",
]
