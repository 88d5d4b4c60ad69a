"""One network for each game, written by benches/tuning/fair_player.py."""
