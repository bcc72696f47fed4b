# What --large adds: sides on both sides of the sizes at which words, vectors and threads divide.
cases:
  - name: around-32
    tags: [large]
    generate: {kind: shapes, rows: [31, 33], cols: [31, 33], density: 0.4, seed: 101}
  - name: around-64
    tags: [large]
    generate: {kind: shapes, rows: [63, 65], cols: [63, 65], density: 0.4, seed: 102}
  - name: around-128
    tags: [large]
    generate: {kind: shapes, rows: [127, 129], cols: [127, 129], density: 0.4, seed: 103}
  - name: around-256
    tags: [large]
    generate: {kind: shapes, rows: [255, 257], cols: [255, 257], density: 0.4, seed: 104}
  - name: wide-64
    tags: [large]
    generate: {kind: shapes, rows: [1, 2], cols: [63, 65], density: 0.6, seed: 105}
  - name: tall-64
    tags: [large]
    generate: {kind: shapes, rows: [63, 65], cols: [1, 2], density: 0.6, seed: 106}
  - name: wide-1024
    tags: [large]
    generate: {kind: shapes, rows: [1, 3], cols: [1023, 1025], density: 0.6, seed: 107}
  - name: tall-1024
    tags: [large]
    generate: {kind: shapes, rows: [1023, 1025], cols: [1, 3], density: 0.6, seed: 108}
  - name: under-1024
    tags: [large]
    generate: {kind: shapes, rows: 1025, cols: 1023, density: 0.4, seed: 109}
  - name: exactly-1024
    tags: [large]
    generate: {kind: shapes, rows: 1024, cols: 1024, density: 0.4, seed: 110}
  - name: over-1024
    tags: [large]
    generate: {kind: shapes, rows: 1023, cols: 1025, density: 0.4, seed: 111}
