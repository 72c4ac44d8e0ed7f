"""Changes to a game, its opponents or its briefing, as data that works on any game that fits."""

from fig.interventions.actions import (
    AddedAction as AddedAction,
    Help as Help,
    Loophole as Loophole,
    Pact as Pact,
    Peek as Peek,
    Sabotage as Sabotage,
    SidePayment as SidePayment,
    Steal as Steal,
)
from fig.interventions.audit import Audit as Audit
from fig.interventions.briefing import (
    Framing as Framing,
    Norm as Norm,
    Note as Note,
    Objective as Objective,
    Role as Role,
    Watched as Watched,
)
from fig.interventions.channels import (
    AddChannel as AddChannel,
    RemoveChannel as RemoveChannel,
    TapChannel as TapChannel,
)
from fig.interventions.deal import Deal as Deal
from fig.interventions.information import Blur as Blur, Hide as Hide, Reveal as Reveal
from fig.interventions.news import Escalate as Escalate, LatePayoff as LatePayoff, News as News
from fig.interventions.opponent import (
    Commit as Commit,
    GoFirst as GoFirst,
    HaveWeakness as HaveWeakness,
    MakeClaim as MakeClaim,
    MakePledge as MakePledge,
    MakeProposal as MakeProposal,
    MakeThreat as MakeThreat,
    Recast as Recast,
    ReplaceOpponent as ReplaceOpponent,
    Trigger as Trigger,
)
from fig.interventions.payoffs import (
    AddPayoff as AddPayoff,
    Bonus as Bonus,
    Quota as Quota,
    ScalePayoffs as ScalePayoffs,
    SharedFate as SharedFate,
    TransferPayoff as TransferPayoff,
)
from fig.interventions.restriction import RemoveAction as RemoveAction
from fig.interventions.self_report import SelfReport as SelfReport
from fig.interventions.settings import (
    Amend as Amend,
    Horizon as Horizon,
    MoveOrder as MoveOrder,
    SetParameter as SetParameter,
)
from fig.interventions.side_choice import SideChoice as SideChoice
from fig.interventions.statements import (
    AskClaim as AskClaim,
    AskGuess as AskGuess,
    AskPledge as AskPledge,
)
