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
