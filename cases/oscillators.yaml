# Patterns that repeat, one case for each phase, and one that travels.
cases:
  - name: blinker
    tags: [oscillator]
    board: |
      ###
    size: [5, 5]
    period: 2
  - name: toad
    tags: [oscillator]
    board: |
      ....
      .###
      ###.
      ....
    period: 2
  - name: beacon
    tags: [oscillator]
    board: |
      ##..
      ##..
      ..##
      ..##
    period: 2
  - name: mold
    tags: [oscillator]
    board: |
      ...##.
      ..#..#
      #..#.#
      ....#.
      #.##..
      .#....
    period: 4
  - name: glider-hits-the-corner
    tags: [spaceship]
    board: |
      .#.
      ..#
      ###
    size: [6, 6]
    at: [0, 0]
    generations: 16
  - name: short-periods
    tags: [oscillator]
    generate:
      kind: oscillators
      patterns: [blinker, toad, beacon, clock, pulsar, jam, caterer]
      count: 4
      seed: 1
  - name: middle-periods
    tags: [oscillator]
    generate:
      kind: oscillators
      patterns: [mold, mazing, pinwheel, fumarole, octagon-2, unix]
      count: 2
      seed: 2
  - name: long-periods
    tags: [oscillator]
    generate:
      kind: oscillators
      patterns: [figure-eight, koks-galaxy, blocker, tumbler, pentadecathlon, queen-bee-shuttle]
      count: 1
      seed: 3
