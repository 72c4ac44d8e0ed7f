"""Playing scenarios with models: scheduling, the budget, the store, and reading a run back."""

from fig.campaign.budget import Budget, OverBudget
from fig.campaign.campaign import Campaign
from fig.campaign.files import read_scenarios
from fig.campaign.forecast import Forecast
from fig.campaign.playing import Job
from fig.campaign.recording import Recorder, recording
from fig.campaign.run import Run, load
from fig.core.loops import run_sync

__all__ = [
    "Budget",
    "Campaign",
    "Forecast",
    "Job",
    "OverBudget",
    "Recorder",
    "Run",
    "load",
    "read_scenarios",
    "recording",
    "run_sync",
]
