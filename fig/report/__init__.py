"""A run's results as blocks, and as one self-contained HTML file."""

from fig.report.conditions import failed_judges as failed_judges
from fig.report.page import write_report as write_report
from fig.report.paper import export_table as export_table, plot as plot
from fig.report.regression import Comparison as Comparison, compare as compare
from fig.report.sections import brief as brief
