; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

(binary_expression left: (_) @left @value operator: _ @operator right: (_) @right @value) @operation
(assignment_statement left: (_ . (_) @left .) operator: _ @operator right: (_ . (_) @right .)) @operation
[(inc_statement (_) @left "++" @operator) (dec_statement (_) @left "--" @operator)] @operation
(parenthesized_expression (_) @value) @group
; A switch here has to state its type, so only what is surely a number or a test is a value.
[(argument_list [(identifier) (int_literal) (binary_expression)] @value) (index_expression index: (_) @value)
 (short_var_declaration right: (_ [(identifier) (int_literal) (binary_expression) (index_expression)] @value))
 (assignment_statement right: (_ [(int_literal) (unary_expression) (binary_expression)] @value))]
(call_expression function: (_) @function (#any-of? @function "len" "min" "max")) @value
(if_statement condition: (_) @test)
((for_clause condition: (_) @test @loop-test)
  (#set! tick "LjAt(0) < 255 && "))
(statement_list
  [(expression_statement) (assignment_statement) (inc_statement) (return_statement) (if_statement) (for_statement)] @statement)

[(int_literal) (unary_expression "-" (int_literal))] @number
(identifier) @name
(index_expression operand: (_) @object index: (_) @index) @subscript
(call_expression function: (_) @function arguments: (_ . (_) @object) (#eq? @function "len")) @size
[(range_clause right: (_) @object) (selector_expression operand: (_) @object)]
(range_clause left: (_ (_) . (_) @item) right: (_) @list)
(argument_list) @arguments
(literal_value) @table

[(parameter_declaration name: (_) @declared) (range_clause left: (_ (identifier) @declared))
 (short_var_declaration left: (_ (identifier) @declared)) (var_spec name: (_) @declared) (const_spec name: (_) @declared @fixed)]
[(short_var_declaration left: (_) @pattern right: (_) @source) (range_clause left: (_) @pattern right: (_) @source)]
(short_var_declaration left: (_ . (identifier) @declared .) right: (_ . (_) @initial .))
[(function_declaration) (method_declaration) (func_literal) (block) (for_statement) (if_statement)] @scope

((expression_statement (binary_expression operator: "==" @edit)) @whole
  (#set! new "=")
  (#set! why "`==` only compares; `=` stores the value")
  (#set! oddness "12") (#set! causes "build-error"))
((for_statement body: (block (statement_list . (_) @edit)))
  (#set! before "{counter} = 0")
  (#set! why "`{counter}` is never set back to 0, so it counts on from the cell before")
  (#set! oddness "30") (#set! causes "state-leak"))
((statement_list (if_statement condition: (binary_expression left: (index_expression) @cell)) @edit)
  (#not-match? @edit "\\belse\\s*\\{")
  (#set! if "cell cell")
  (#set! new "{edit} else if {cell} == {marker} {\n{indent}	{cell} = {bit}\n{indent}}")
  (#set! why "cells that hold `{marker}` are never turned back into 0 or 1")
  (#set! oddness "32") (#set! causes "markers-left"))
([(assignment_statement right: (_ (index_expression) @edit)) (binary_expression left: (index_expression) @edit operator: "==")]
  (#set! if "packed edit")
  (#set! new "{edit}&1")
  (#set! why "the cell may already hold its next state too, and only its low bit is the old one")
  (#set! oddness "30") (#set! causes "not-simultaneous"))
((statement_list (assignment_statement right: (_ (index_expression))) @edit)
  (#set! new "if {bound} { {edit} }")
  (#set! why "nothing checks that `{bound}`")
  (#set! oddness "44") (#set! causes "wraps-around"))
((for_clause initializer: (_ right: (_ (binary_expression operator: "-") @edit)))
  (#set! new "max(0, {edit})")
  (#set! why "`{edit}` can be below 0")
  (#set! oddness "34") (#set! causes "wraps-around"))
((assignment_statement left: (_ (identifier) @name) right: (_ (_) @from)) @edit
  (#set! if "given name")
  (#set! new "copy({name}, {from})")
  (#set! why "this only points the name `{board}` elsewhere, and the caller's board stays as it was")
  (#set! oddness "16") (#set! causes "unchanged returned-only"))
((return_statement (_ (identifier) @from)) @edit
  (#set! if "other from")
  (#set! before "copy({board}, {from})")
  (#set! why "the new board is only returned, and has to be written into `{board}`")
  (#set! oddness "18") (#set! causes "returned-only"))
((expression_statement (call_expression function: (_) @function arguments: (_ . (_) @to . (_) @from))) @edit (#eq? @function "copy")
  (#set! if "board from")
  (#set! new "for i, row := range {from} { {to}[i] = append([]int(nil), row...) }")
  (#set! why "this shares the rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous"))
((short_var_declaration left: (_ . (_) @to .) right: (_ . (identifier) @from .)) @edit
  (#set! if "board from")
  (#set! new "{to} := make([][]int, len({from}))\n{indent}for i, row := range {from} { {to}[i] = append([]int(nil), row...) }")
  (#set! why "this shares the rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous") (#set! try "alone"))
((assignment_statement left: (_ (_) @to) right: (_ [(identifier) (index_expression)] @from)) @edit
  (#set! if "row from")
  (#set! new "{to} = append([]int(nil), {from}...)")
  (#set! why "this shares the row with the board, and does not copy it")
  (#set! oddness "20") (#set! causes "not-simultaneous"))
((if_statement consequence: (_ (_ (break_statement) @edit))) @whole
  (#set! new "continue")
  (#set! why "`break` leaves the whole loop; `continue` skips only this turn")
  (#set! oddness "24"))
((if_statement consequence: (_ (_ . (return_statement) .)) !alternative) @edit
  (#set! if "early edit")
  (#set! new "")
  (#set! why "these boards need a step as well, so this special case has to go")
  (#set! oddness "23") (#set! causes "shape-dependent"))
