"""A game: an opening position, a history, a tally and a clock."""
