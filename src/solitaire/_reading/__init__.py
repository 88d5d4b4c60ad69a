"""Games from what users bring: typed positions, saved games and written solutions."""
