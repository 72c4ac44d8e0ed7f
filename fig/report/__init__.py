"""A run as one self-contained HTML file."""

from fig.report.page import write_report

__all__ = ["write_report"]
