"""Labels: behaviour rubrics, mechanical checks, the judge, and merging their verdicts."""
