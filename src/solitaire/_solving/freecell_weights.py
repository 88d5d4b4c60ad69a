import json
from functools import cache
import os


@cache
def weights(name):
    p = os.path.dirname(__file__) + "/freecell_weights.json"
    d = json.load(open(p))
    return d.get(name, d["win-1"])
