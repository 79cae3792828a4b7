"""One module for each family of figures. Each function makes a Section, or None without data."""
