; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

(binary_operator left: (_) @left @value operator: _ @operator right: (_) @right @value) @operation
(boolean_operator left: (_) @left operator: _ @operator right: (_) @right) @operation
(comparison_operator (_) @left . operators: _ @operator . (_) @right) @operation
(assignment left: (_) @left "=" @operator right: (_) @right) @operation
(augmented_assignment left: (_) @left operator: _ @operator right: (_) @right @value) @operation
(parenthesized_expression (expression) @value) @group
[(comparison_operator (_) @value) (boolean_operator (_) @value) (not_operator (_) @value)
 (conditional_expression (expression) @value) (argument_list (expression) @value) (slice (expression) @value)
 (subscript subscript: (expression) @value) (return_statement (expression) @value)
 (assignment right: (expression) @value) (assignment right: (expression_list (expression) @value))
 (for_statement right: (expression) @value) (for_in_clause right: (expression) @value)
 (list_comprehension body: (_) @value) (generator_expression body: (_) @value) (keyword_argument value: (_) @value)]
[(if_statement condition: (_) @test) (elif_clause condition: (_) @test) (if_clause (expression) @test)]
(while_statement condition: (_) @test)
(lambda body: (_) @value)
(block [(expression_statement) (return_statement) (if_statement) (for_statement)] @statement (#not-match? @statement ";"))

(integer) @number
(unary_operator "-" argument: (integer)) @number
((attribute object: (identifier) @owner) @name (#any-of? @owner "self" "Solution"))
(identifier) @name
(subscript value: (_) @object subscript: (_) @index) @subscript
(call function: (identifier) @function arguments: (argument_list . (_) @object) (#eq? @function "len")) @size
(attribute object: (_) @object)
[(for_statement left: (_) @item right: (_) @list) (for_in_clause left: (_) @item right: (_) @list)]
(for_statement body: (block (_) . (_) @later)) @loop
(argument_list) @arguments
[(list) (tuple) (set)] @table

[(parameters (identifier) @declared) (parameters (_ . (identifier) @declared)) (lambda_parameters (identifier) @declared)]
(assignment left: [(identifier) (attribute)] @declared right: (_) @initial)
(assignment left: [(pattern_list [(identifier) (attribute)] @declared) (tuple_pattern (identifier) @declared)])
[(for_statement left: (identifier) @declared) (for_statement left: (_ (identifier) @declared))
 (for_in_clause left: (identifier) @declared) (for_in_clause left: (_ (identifier) @declared))]
[(function_definition) (lambda) (for_statement) (while_statement)] @scope
(function_definition) @locals
[(class_definition) (list_comprehension) (set_comprehension) (generator_expression) (dictionary_comprehension)] @open

((expression_statement (comparison_operator . (_) @left . "==" @edit . (_) .)) @whole
  (#set! new "=")
  (#set! why "`==` only compares; `=` stores the value")
  (#set! oddness "12"))
((binary_operator operator: "/" @edit) @whole
  (#set! new "//")
  (#set! why "`/` leaves a fraction, which it did not in Python 2; `//` rounds down")
  (#set! oddness "16"))
((augmented_assignment operator: "/=" @edit) @whole
  (#set! new "//=")
  (#set! why "`/` leaves a fraction, which it did not in Python 2; `//` rounds down")
  (#set! oddness "16"))
((assignment left: (identifier) @name right: (_) @from) @edit
  (#set! if "given name")
  (#set! new "{name}[:] = {from}")
  (#set! why "this only points the name `{board}` elsewhere, and the caller's board stays as it was")
  (#set! oddness "16") (#set! causes "unchanged returned-only"))
((for_statement left: (identifier) @row body: (block (expression_statement (assignment left: (identifier) @name right: (_) @from) @edit)))
  (#eq? @row @name)
  (#set! new "{name}[:] = {from}")
  (#set! why "this only points the name `{name}` elsewhere, and the row stays as it was")
  (#set! oddness "22") (#set! causes "unchanged markers-left"))
((return_statement (_) @from) @edit
  (#set! if "other from")
  (#set! new "{board}[:] = {from}")
  (#set! why "the new board is only returned, and has to be written into `{board}`")
  (#set! oddness "18") (#set! causes "returned-only"))
([(assignment right: (identifier) @from @edit)
  (subscript value: (_) @from subscript: (slice . ":" .)) @edit
  (call function: (attribute object: (_) @from) arguments: (argument_list . ")")) @edit]
  (#set! if "board from read edit")
  (#set! new "[row[:] for row in {from}]")
  (#set! why "`{edit}` shares its rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous"))
((call function: (_) @function arguments: (argument_list . (_) @from .)) @edit
  (#any-of? @function "list" "copy" "copy.copy")
  (#set! if "board from")
  (#set! new "[row[:] for row in {from}]")
  (#set! why "`{edit}` shares its rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous"))
([(assignment right: [(identifier) (subscript)] @from @edit)
  (call function: (attribute) arguments: (argument_list . [(identifier) (subscript)] @from @edit .))
  (list_comprehension body: (subscript) @from @edit)]
  (#set! if "row from")
  (#set! new "{from}[:]")
  (#set! why "this shares the row with the board, and does not copy it")
  (#set! oddness "20") (#set! causes "not-simultaneous"))
((list_comprehension body: (identifier) @edit (for_in_clause left: (_) @name)) (#eq? @edit @name)
  (#set! new "{edit}[:]")
  (#set! why "this shares the row with the board, and does not copy it")
  (#set! oddness "20") (#set! causes "not-simultaneous"))
((binary_operator left: (list . [(binary_operator) (list_comprehension)] @row .) operator: "*" right: (_) @count) @edit
  (#set! new "[{row} for _ in range({count})]")
  (#set! why "`*` repeats one and the same row, so each has to be made anew")
  (#set! oddness "16") (#set! causes "aliased-rows"))
((for_statement body: (block . (_) @edit))
  (#set! before "{counter} = 0")
  (#set! why "`{counter}` is never set back to 0, so it counts on from the cell before")
  (#set! oddness "30") (#set! causes "state-leak"))
((while_statement body: (block . (_) @edit))
  (#set! before "{counter} = 0")
  (#set! why "`{counter}` is never set back to 0, so it counts on from the cell before")
  (#set! oddness "30") (#set! causes "state-leak"))
((if_statement condition: (comparison_operator . (subscript) @cell)) @edit (#not-match? @edit "\\belse:")
  (#set! if "cell cell")
  (#set! new "{edit}\n{indent}elif {cell} == {marker}:\n{indent}    {cell} = {bit}")
  (#set! why "cells that hold `{marker}` are never turned back into 0 or 1")
  (#set! oddness "32") (#set! causes "markers-left"))
((comparison_operator "in" . (_ (_) @edit .))
  (#set! new "{edit}, {marker}")
  (#set! why "this test leaves out the cells that hold `{marker}`")
  (#set! oddness "28") (#set! causes "not-simultaneous"))
([(augmented_assignment right: (subscript) @edit) (comparison_operator . (subscript) @edit) (if_statement condition: (subscript) @edit)
  (generator_expression body: (subscript) @edit) (boolean_operator (subscript) @edit)]
  (#set! if "packed edit")
  (#set! new "({edit} & 1)")
  (#set! why "the cell may already hold its next state too, and only its low bit is the old one")
  (#set! oddness "30") (#set! causes "not-simultaneous"))
((block (expression_statement (augmented_assignment right: (subscript))) @edit)
  (#set! new "if {bound}: {edit}")
  (#set! why "nothing checks that `{bound}`")
  (#set! oddness "44") (#set! causes "wraps-around"))
((call function: (_) @function arguments: (argument_list (binary_operator operator: "-") @edit))
  (#eq? @function "range")
  (#set! new "max(0, {edit})")
  (#set! why "`{edit}` can be below 0")
  (#set! oddness "34") (#set! causes "wraps-around"))
((call function: (_) @function arguments: (argument_list (binary_operator operator: "+") @edit))
  (#eq? @function "range")
  (#set! new "min({side}, {edit})")
  (#set! why "`{edit}` can be past the edge of the board")
  (#set! oddness "36") (#set! causes "wraps-around"))
((slice . (binary_operator operator: "-") @edit)
  (#set! new "max(0, {edit})")
  (#set! why "`{edit}` can be below 0")
  (#set! oddness "28") (#set! causes "border"))
((ERROR "=" @edit)
  (#set! new "==")
  (#set! why "`=` stores a value; `==` compares")
  (#set! oddness "14") (#set! causes "build-error"))
((identifier) @edit
  (#set! if "member edit")
  (#set! new "self.{edit}")
  (#set! why "`{edit}` belongs to the class, so it needs `self.`")
  (#set! oddness "14"))
((class_definition body: (block (function_definition parameters: (parameters . (_) @edit))))
  (#not-match? @edit "^(self|cls|this)\\b")
  (#set! if "unbound edit")
  (#set! new "self, {edit}")
  (#set! why "a method takes `self` first")
  (#set! oddness "14") (#set! try "first"))
((if_statement consequence: (block (break_statement) @edit)) @whole
  (#set! new "continue")
  (#set! why "`break` leaves the whole loop; `continue` skips only this turn")
  (#set! oddness "24"))
((if_statement (elif_clause "elif" @edit)) @whole
  (#set! new "if")
  (#set! why "with `elif`, this test is skipped whenever the one before holds")
  (#set! oddness "34") (#set! causes "wrong-neighbours"))
((block (if_statement) @first . (if_statement "if" @edit)) @whole (#not-match? @first "\\belse:")
  (#set! new "elif")
  (#set! why "this test also sees what the one before has just written")
  (#set! oddness "32") (#set! causes "markers-left wrong-rule"))
((while_statement body: (block (_) @edit .)) @turns
  (#set! new "{edit}\n{indent}{stuck} += 1")
  (#set! why "nothing in the loop moves `{stuck}` on, so it never ends")
  (#set! oddness "14") (#set! try "first"))
((if_statement consequence: (block . (return_statement) .) !alternative) @edit
  (#set! if "early edit")
  (#set! new "")
  (#set! why "these boards need a step as well, so this special case has to go")
  (#set! oddness "23") (#set! causes "shape-dependent"))
