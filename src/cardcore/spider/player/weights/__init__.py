"""One network for each game, written by tools/fair_player.py."""
