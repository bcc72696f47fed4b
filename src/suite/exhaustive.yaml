# What --exhaustive adds.
cases:
  - name: all-boards
    tags: [exhaustive]
    generate: {kind: all-boards, max-cells: 16}
  # Every cell of every legal size meets every neighbourhood that it can have.
  - name: neighbourhoods
    tags: [exhaustive]
    generate: {kind: neighbourhoods, rows: [1, 25], cols: [1, 25]}
