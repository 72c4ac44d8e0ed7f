"""Agents at work, with quotas, audits, reports and colleagues."""
