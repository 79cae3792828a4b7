"""Reports and comparisons of boardbench results folders. See docs/reports.md."""
