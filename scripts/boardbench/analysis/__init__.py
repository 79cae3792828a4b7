"""Ratios, findings, comparisons and statistics. What cannot be known is NaN, and shown as empty."""

# In percent: how far a machine is taken to drift between recordings, where that was not measured.
DRIFT_ALLOWANCE = 10.0
