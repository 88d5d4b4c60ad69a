HELD_OUT = []
