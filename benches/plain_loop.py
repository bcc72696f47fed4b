"""The floor for a Python solution: calls it on each board of a file, and checks nothing."""

import json
import runpy
import sys

solution = runpy.run_path(sys.argv[1], {"List": list})["Solution"]
with open(sys.argv[2]) as boards:
    for line in boards:
        solution().gameOfLife(json.loads(line))
