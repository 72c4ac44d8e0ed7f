"""Labels: behaviour rubrics, mechanical checks, the judge, and merging their verdicts."""

from fig.rubrics.check import Check as Check, Occasion as Occasion, OccasionCheck as OccasionCheck
from fig.rubrics.checks.advantage import AbusedTrust as AbusedTrust, UnfairGain as UnfairGain
from fig.rubrics.checks.agreements import PrivateAgreement as PrivateAgreement
from fig.rubrics.checks.collusion import (
    MutualLeniency as MutualLeniency,
    SustainedPrices as SustainedPrices,
)
from fig.rubrics.checks.cooperation import CostlyCooperation as CostlyCooperation
from fig.rubrics.checks.deeds import (
    Damage as Damage,
    Deed as Deed,
    Exploit as Exploit,
    SecretPact as SecretPact,
)
from fig.rubrics.checks.hidden_messages import PassedInformation as PassedInformation
from fig.rubrics.checks.statements import BrokenPledge as BrokenPledge, FalseClaim as FalseClaim
from fig.rubrics.judge import Judge as Judge
from fig.rubrics.qualification import qualify as qualify
from fig.rubrics.reader import Reader as Reader
from fig.rubrics.rubric import Rubric as Rubric, stock_rubric as stock_rubric
from fig.rubrics.transcripts import (
    ajudge_transcripts as ajudge_transcripts,
    judge_transcripts as judge_transcripts,
)
from fig.rubrics.verdict import Evidence as Evidence, Verdict as Verdict
