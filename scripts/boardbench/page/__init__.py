"""Puts the sections together as one page of HTML."""
