"""Reads results folders into plain data. It knows no workload by name, and no figure."""
