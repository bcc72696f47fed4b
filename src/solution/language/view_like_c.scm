; The captures are explained in repair/view/mod.rs.

; What the grammars of C, C++, C#, Java and JavaScript all call by the same names.
(binary_expression left: (_) @left @value operator: _ @operator right: (_) @right @value) @operation
(assignment_expression left: (_) @left "=" @operator right: (_) @right @value) @operation
(parenthesized_expression (_) @value) @group
(identifier) @name

(if_statement consequence: _ @then) @if
[(for_statement body: _ @body) (while_statement body: _ @body)] @loop
