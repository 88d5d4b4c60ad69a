"""Cards, moves and refusals in a player's words. Only what a player sees is ever named."""
