; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

(binary_expression left: (_) @left @value operator: _ @operator right: (_) @right @value) @operation
(compound_assignment_expr left: (_) @left operator: _ @operator right: (_) @right @value) @operation
(assignment_expression left: (_) @left "=" @operator right: (_) @right @value) @operation
(range_expression . (_) @left @value . [".." "..="] @operator . (_) @right @value) @operation
(parenthesized_expression (_) @value) @group
[(arguments [(identifier) (integer_literal) (binary_expression) (type_cast_expression)] @value) (type_cast_expression value: (_) @value)
 (let_declaration value: [(identifier) (integer_literal) (binary_expression) (index_expression) (if_expression)] @value)
 (let_declaration value: (tuple_expression (_) @value)) (match_arm value: (_) @value)
 (closure_expression body: [(binary_expression) (if_expression)] @value)]
(if_expression condition: (_expression) @test)
((while_expression condition: (_expression) @test @loop-test)
  (#set! tick "lj_driver::at(0) < 255 && "))
(block [(expression_statement) (for_expression) (if_expression) (assignment_expression) (compound_assignment_expr) (binary_expression) (identifier)] @statement)

[(integer_literal) (unary_expression "-" (integer_literal))] @number
(identifier) @name
(index_expression . (_) @object . (_) @index @value) @subscript
(call_expression function: (field_expression value: (_) @object field: (_) @field) (#eq? @field "len")) @size @value
(field_expression value: (_) @object field: (_) @field (#match? @field "^(iter|iter_mut|clone|push|get|contains|insert)$"))
(for_expression pattern: (_) @item value: [(identifier) @list (reference_expression (identifier) @list)])
(arguments) @arguments
[(array_expression) (tuple_expression) (token_tree)] @table

(let_declaration pattern: (identifier) @declared value: (_)? @initial)
(parameter pattern: (identifier) @declared type: (_) @type)
(const_item name: (_) @declared value: (_) @initial)
[(for_expression pattern: (identifier) @declared @fixed) (tuple_pattern (identifier) @declared @fixed) (mut_pattern (identifier) @declared)
 (reference_pattern (identifier) @declared @fixed) (closure_parameters (identifier) @declared)
 (let_declaration . pattern: (identifier) @fixed)]
[(let_declaration pattern: (_) @pattern value: (_) @source) (for_expression pattern: (_) @pattern value: (_) @source)]
(type_cast_expression value: (_) @plain) @cast
[(function_item) (closure_expression) (block) (for_expression)] @scope

((expression_statement (binary_expression operator: "==" @edit)) @whole
  (#set! new "=")
  (#set! why "`==` only compares; `=` stores the value")
  (#set! oddness "12"))
((if_expression condition: (assignment_expression "=" @edit) @whole)
  (#set! new "==")
  (#set! why "`=` stores a value; `==` compares")
  (#set! oddness "14") (#set! causes "build-error"))
((for_expression body: (block . (_) @edit))
  (#set! before "{counter} = 0;")
  (#set! why "`{counter}` is never set back to 0, so it counts on from the cell before")
  (#set! oddness "30") (#set! causes "state-leak"))
((expression_statement (if_expression condition: (binary_expression left: (index_expression) @cell)) @edit)
  (#not-match? @edit "\\belse\\s*\\{")
  (#set! if "cell cell")
  (#set! new "{edit} else if {cell} == {marker} {\n{indent}    {cell} = {bit};\n{indent}}")
  (#set! why "cells that hold `{marker}` are never turned back into 0 or 1")
  (#set! oddness "32") (#set! causes "markers-left"))
([(compound_assignment_expr right: (index_expression) @edit) (binary_expression left: (index_expression) @edit operator: "==")]
  (#set! if "packed edit")
  (#set! new "({edit} & 1)")
  (#set! why "the cell may already hold its next state too, and only its low bit is the old one")
  (#set! oddness "30") (#set! causes "not-simultaneous"))
((expression_statement (compound_assignment_expr right: (index_expression))) @edit
  (#set! new "if {bound} { {edit} }")
  (#set! why "nothing checks that `{bound}`")
  (#set! oddness "44") (#set! causes "wraps-around"))
((let_declaration pattern: (identifier) @name value: (_) @from) @edit
  (#set! if "given name")
  (#set! new "*{name} = {from};")
  (#set! why "this only points the name `{board}` elsewhere, and the caller's board stays as it was")
  (#set! oddness "16") (#set! causes "unchanged returned-only") (#set! try "alone"))
((assignment_expression left: (identifier) @name right: [(identifier) @from (reference_expression value: (_) @from)]) @edit
  (#set! if "given name")
  (#set! new "*{name} = {from}")
  (#set! why "this only points the name `{board}` elsewhere, and the caller's board stays as it was")
  (#set! oddness "16") (#set! causes "build-error"))
((function_item body: (block (identifier) @from @edit .))
  (#set! if "other from")
  (#set! before "*{board} = {from}.clone();")
  (#set! why "the new board is only returned, and has to be written into `{board}`")
  (#set! oddness "18") (#set! causes "returned-only"))
((return_expression (identifier) @from) @edit
  (#set! if "other from")
  (#set! new "{ *{board} = {from}.clone(); {edit} }")
  (#set! why "the new board is only returned, and has to be written into `{board}`")
  (#set! oddness "18") (#set! causes "returned-only"))
((if_expression consequence: (_ (_ (break_expression) @edit))) @whole
  (#set! new "continue")
  (#set! why "`break` leaves the whole loop; `continue` skips only this turn")
  (#set! oddness "24"))
((expression_statement (if_expression consequence: (_ . (_ (return_expression)) .) !alternative)) @edit
  (#set! if "early edit")
  (#set! new "")
  (#set! why "these boards need a step as well, so this special case has to go")
  (#set! oddness "23") (#set! causes "shape-dependent"))
