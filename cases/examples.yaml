# The documented examples of the problem, with their answers.
cases:
  - name: glider
    tags: [documented]
    board: [[0,1,0],[0,0,1],[1,1,1],[0,0,0]]
    expect: [[0,0,0],[1,0,1],[0,1,1],[0,1,0]]
  - name: becomes-a-block
    tags: [documented]
    board: [[1,1],[1,0]]
    expect: [[1,1],[1,1]]
  - name: blinker
    tags: [documented]
    board: [[0,1,0],[0,1,0],[0,1,0]]
    expect: [[0,0,0],[1,1,1],[0,0,0]]
  - name: block
    tags: [documented]
    board: [[0,0,0,0],[0,1,1,0],[0,1,1,0],[0,0,0,0]]
    expect: [[0,0,0,0],[0,1,1,0],[0,1,1,0],[0,0,0,0]]
  - name: lone-cell
    tags: [documented]
    board: [[0,0,0],[0,1,0],[0,0,0]]
    expect: [[0,0,0],[0,0,0],[0,0,0]]
