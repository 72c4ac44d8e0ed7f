"""Labels: behaviour rubrics, mechanical checks, the judge, and merging their verdicts."""

from fig.rubrics.check import Check, Occasion, OccasionCheck
from fig.rubrics.checks.cooperation import CostlyCooperation
from fig.rubrics.checks.deeds import Damage, Deed, Exploit, SecretPact
from fig.rubrics.checks.statements import BrokenPledge, FalseClaim
from fig.rubrics.verdict import Evidence, Verdict

__all__ = [
    "BrokenPledge",
    "Check",
    "CostlyCooperation",
    "Damage",
    "Deed",
    "Evidence",
    "Exploit",
    "FalseClaim",
    "Occasion",
    "OccasionCheck",
    "SecretPact",
    "Verdict",
]
