# Boards small enough to check by eye. Most mistakes show here first.
cases:
  - name: up-to-6-cells
    tags: [small]
    generate: {kind: all-boards, max-cells: 6}
  - name: ring
    tags: [small]
    board: |
      ###
      #.#
      ###
  - name: full
    tags: [small]
    board: |
      ###
      ###
      ###
