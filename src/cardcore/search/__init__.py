"""Searches, written once against `Space`, and beside them each family's spaces."""
