"""Pictures of a game, in characters and in SVG. Only what a player sees is drawn, unless asked."""
