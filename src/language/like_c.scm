; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

; What the grammars of C, C++, C#, Java and JavaScript all call by the same names.
(binary_expression left: (_) @left @value operator: _ @operator right: (_) @right @value) @operation
(assignment_expression left: (_) @left "=" @operator right: (_) @right @value) @operation
(parenthesized_expression (_) @value) @group
(identifier) @name

((if_statement consequence: [(break_statement "break" @edit) (_ (break_statement "break" @edit))]) @whole
  (#set! new "continue")
  (#set! why "`break` leaves the whole loop; `continue` skips only this turn")
  (#set! oddness "24"))
((_ (if_statement consequence: _ @edit) . (_)) @whole (#eq? @edit ";")
  (#set! new "")
  (#set! why "this `;` ends the `if`, so what follows always runs")
  (#set! oddness "12"))
((_ (if_statement !alternative) . (if_statement "if" @edit)) @whole
  (#set! new "else if")
  (#set! why "this test also sees what the one before has just written")
  (#set! oddness "32") (#set! causes "markers-left wrong-rule"))
((while_statement body: (_ (_) @edit .)) @turns
  (#set! new "{edit}\n{indent}{stuck}++;")
  (#set! why "nothing in the loop moves `{stuck}` on, so it never ends")
  (#set! oddness "14") (#set! try "first"))
((_ body: (_ . (_) @edit) @block) @turns (#match? @turns "^(for|while)") (#match? @block "^\\{")
  (#set! before "{counter} = 0;")
  (#set! why "`{counter}` is never set back to 0, so it counts on from the cell before")
  (#set! oddness "30") (#set! causes "state-leak"))
((if_statement condition: (_ (binary_expression left: (_) @cell))) @edit
  (#not-match? @edit "\\belse\\s*[^i\\s]")
  (#set! if "cell cell")
  (#set! new "{edit}\n{indent}else if ({cell} == {marker}) {cell} = {bit};")
  (#set! why "cells that hold `{marker}` are never turned back into 0 or 1")
  (#set! oddness "32") (#set! causes "markers-left"))
([(expression_statement (_ right: (_) @edit)) (binary_expression left: (_) @edit operator: _ @sign (#match? @sign "^===?$"))]
  (#set! if "packed edit")
  (#set! new "({edit} & 1)")
  (#set! why "the cell may already hold its next state too, and only its low bit is the old one")
  (#set! oddness "30") (#set! causes "not-simultaneous"))
((_ (expression_statement (_ right: (_) @cell)) @edit) @block (#match? @block "^\\{")
  (#set! if "cell cell")
  (#set! new "if ({bound}) {edit}")
  (#set! why "nothing checks that `{bound}`")
  (#set! oddness "44") (#set! causes "wraps-around"))
((if_statement consequence: [(return_statement) (_ . (return_statement) .)] !alternative) @edit
  (#set! if "early edit")
  (#set! new "")
  (#set! why "these boards need a step as well, so this special case has to go")
  (#set! oddness "23") (#set! causes "shape-dependent"))
