"""Two sides of results folders, paired by their settings and judged."""
