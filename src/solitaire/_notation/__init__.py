"""Positions, moves and solutions, to and from text."""
