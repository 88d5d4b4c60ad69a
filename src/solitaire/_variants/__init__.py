"""One declaration for each game and each option. Code above asks these, and tests no name."""
