# What --long adds: runs in which a fault has time to build up, or to cross the end of a word.
cases:
  - name: short-soups
    tags: [long]
    generate: {kind: random, count: 8, rows: [8, 25], cols: [8, 25], density: 0.4, seed: 201}
    steps: 5
  - name: glider-into-corner
    tags: [long]
    board: bo$2bo$3o!
    size: [25, 25]
    at: [0, 0]
    steps: 100
  - name: diehard
    description: One step before its last two cells die.
    tags: [long]
    board: 6bo$2o$bo3b3o!
    size: [48, 48]
    steps: 129
  - name: pentadecathlon
    tags: [long]
    board: 2bo4bo$2ob4ob2o$2bo4bo!
    size: [11, 18]
    steps: 1000
  - name: r-pentomino
    tags: [long]
    board: b2o$2o$bo!
    size: [40, 66]
    steps: 301
  - name: acorn
    tags: [long]
    board: bo$3bo$2o2b3o!
    size: [33, 70]
    steps: 400
  - name: gosper-gun
    tags: [long]
    board: 24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!
    size: [24, 40]
    at: [2, 2]
    steps: 999
  - name: around-32
    tags: [long]
    generate: {kind: shapes, rows: 20, cols: [31, 33], density: 0.4, seed: 202}
    steps: 64
  - name: around-64
    tags: [long]
    generate: {kind: shapes, rows: 20, cols: [63, 65], density: 0.4, seed: 203}
    steps: 65
  - name: around-128
    tags: [long]
    generate: {kind: shapes, rows: 16, cols: [127, 129], density: 0.4, seed: 204}
    steps: 50
  - name: tall
    tags: [long]
    generate: {kind: shapes, rows: [63, 65], cols: 20, density: 0.4, seed: 205}
    steps: 33
