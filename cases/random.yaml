# Seeded random boards. Dense ones reach the high neighbour counts that patterns never do.
cases:
  - name: sparse
    tags: [random]
    generate: {kind: random, count: 20, rows: [3, 25], cols: [3, 25], density: 0.15, seed: 11}
  - name: lively
    tags: [random]
    generate: {kind: random, count: 30, rows: [3, 25], cols: [3, 25], density: 0.35, seed: 12}
  - name: crowded
    tags: [random]
    generate: {kind: random, count: 20, rows: [3, 25], cols: [3, 25], density: 0.65, seed: 13}
  - name: nearly-full
    tags: [random]
    generate: {kind: random, count: 20, rows: [3, 25], cols: [3, 25], density: 0.85, seed: 14}
