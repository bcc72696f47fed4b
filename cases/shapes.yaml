# Every legal size, and more boards of the sizes at which solutions break.
cases:
  - name: every-size
    tags: [shape]
    generate: {kind: shapes, rows: [1, 25], cols: [1, 25], density: 0.45, seed: 21}
  # In a single line only the middle of three live cells survives, so these are denser.
  - name: one-row
    tags: [shape]
    generate: {kind: shapes, rows: 1, cols: [7, 25], count: 2, density: 0.8, seed: 22}
  - name: one-column
    tags: [shape]
    generate: {kind: shapes, rows: [7, 25], cols: 1, count: 2, density: 0.8, seed: 23}
  - name: two-or-three-rows
    tags: [shape]
    generate: {kind: shapes, rows: [2, 3], cols: [3, 12], count: 2, density: 0.4, seed: 25}
  - name: two-or-three-columns
    tags: [shape]
    generate: {kind: shapes, rows: [4, 12], cols: [2, 3], density: 0.5, seed: 26}
  - name: largest
    tags: [shape]
    generate: {kind: shapes, rows: 25, cols: 25, count: 20, density: 0.4, seed: 24}
  - name: largest-empty
    tags: [shape]
    generate: {kind: shapes, rows: 25, cols: 25, density: 0}
  - name: largest-full
    tags: [shape]
    generate: {kind: shapes, rows: 25, cols: 25, density: 1}
  - name: longest-row-full
    tags: [shape]
    generate: {kind: shapes, rows: 1, cols: 25, density: 1}
  - name: longest-column-full
    tags: [shape]
    generate: {kind: shapes, rows: 25, cols: 1, density: 1}
