"""People's labels: a blind random sample, reading it back, and what it says of the run's labels."""

from fig.review.labels import read_labels
from fig.review.results import agreement, corrected
from fig.review.sample import write_sample

__all__ = ["agreement", "corrected", "read_labels", "write_sample"]
