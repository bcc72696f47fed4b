# Boards that a step leaves as they are.
cases:
  - name: beehive
    tags: [still-life]
    board: |
      .##.
      #..#
      .##.
    period: 1
  - name: loaf
    tags: [still-life]
    board: |
      .##.
      #..#
      .#.#
      ..#.
    size: [6, 6]
    period: 1
  - name: boat
    tags: [still-life]
    board: |
      ##.
      #.#
      .#.
    period: 1
  # On an open plane, cells would be born beside each wall.
  - name: frame
    tags: [still-life]
    board: |
      ####
      #..#
      #..#
      ####
    period: 1
  - name: well-known
    tags: [still-life]
    generate:
      kind: still-lifes
      patterns: [block, beehive, loaf, boat, ship, tub, pond, barge, long-boat, snake,
                 aircraft-carrier, eater]
      count: 3
      seed: 31
  - name: held-by-the-border
    tags: [still-life]
    generate: {kind: border-still-lifes, rows: [2, 5], cols: [2, 5], count: 30, seed: 32}
