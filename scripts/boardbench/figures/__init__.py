"""One module for each family of figures. Each function makes a Section, or None without data."""

# On a page, unless report.py is asked for more.
MAX_FIGURES = 15
