"""Tuned weights, as data files, and their format."""
