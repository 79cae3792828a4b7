"""Statistics on plain numbers. A value that cannot be known is NaN, and is shown as empty."""

# In percent: how far a machine is taken to drift between recordings, where that was not measured.
DRIFT_ALLOWANCE = 10.0
