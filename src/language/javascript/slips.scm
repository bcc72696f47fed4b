; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

[(arguments (expression) @value) (return_statement (_) @value)]
[(statement_block [(expression_statement) (return_statement) (if_statement) (for_statement) (for_in_statement)] @statement)
 (switch_case (expression_statement) @statement)
 (if_statement consequence: (expression_statement) @statement) (for_statement body: [(expression_statement) (for_statement) (if_statement)] @statement)
 (else_clause (expression_statement) @statement)]
[(number) (unary_expression "-" (number))] @number
(subscript_expression object: (_) @object index: (_) @index @value) @subscript
(arguments) @arguments
[(statement_block) (for_statement)] @scope
(augmented_assignment_expression left: (_) @left operator: _ @operator right: (_) @right @value) @operation
(update_expression argument: (_) @left operator: _ @operator) @operation
[(ternary_expression (_) @value) (variable_declarator value: (_) @value) (arrow_function body: (expression) @value) (for_in_statement right: (_) @value)]
(for_in_statement left: (_) @item right: (_) @list)
(if_statement condition: (_ (_) @test))
((while_statement condition: (_ (_) @test @loop-test))
  (#set! tick "ljAt(0) < 255 && "))
((for_statement condition: [(binary_expression) @test @loop-test (_ (binary_expression) @test @loop-test)])
  (#set! tick "ljAt(0) < 255 && "))
(member_expression object: (this)) @name
(member_expression object: (_) @object property: (_) @field (#eq? @field "length")) @size
(member_expression object: (_) @object)
(array) @table

(variable_declarator name: (identifier) @declared value: (_)? @initial)
[(array_pattern (identifier) @declared) (for_in_statement left: (identifier) @declared) (arrow_function parameter: (_) @declared)]
(assignment_expression left: (member_expression object: (this)) @declared)
[(function_declaration) (function_expression) (arrow_function) (method_definition) (for_in_statement)] @scope

((for_statement initializer: (_ (variable_declarator value: (binary_expression operator: "-") @edit)))
  (#set! new "Math.max(0, {edit})")
  (#set! why "`{edit}` can be below 0")
  (#set! oddness "34") (#set! causes "wraps-around"))
((for_statement condition: (binary_expression right: (binary_expression operator: "+") @edit))
  (#set! new "Math.min({side}, {edit})")
  (#set! why "`{edit}` can be past the edge of the board")
  (#set! oddness "36") (#set! causes "wraps-around"))
((for_statement condition: (binary_expression operator: "<=" right: (binary_expression operator: "+") @edit))
  (#set! new "Math.min({side} - 1, {edit})")
  (#set! why "`{edit}` can be past the edge of the board")
  (#set! oddness "36") (#set! causes "wraps-around"))
((expression_statement (binary_expression operator: ["==" "==="] @edit) @whole)
  (#set! new "=")
  (#set! why "`==` only compares; `=` stores the value")
  (#set! oddness "12"))
((if_statement condition: (_ (assignment_expression "=" @edit) @whole))
  (#set! new "==")
  (#set! why "`=` stores a value; `==` compares")
  (#set! oddness "14"))
((binary_expression left: (binary_expression operator: ["<" "<="] right: (_) @edit) operator: ["<" "<="]) @whole
  (#set! new "{edit} && {edit}")
  (#set! why "comparisons do not chain here, so it takes two")
  (#set! oddness "14") (#set! causes "wrong-rule border"))
((binary_expression left: (_) @left operator: "/" right: (_) @right) @edit
  (#set! new "Math.floor({edit})")
  (#set! why "`/` leaves a fraction")
  (#set! oddness "18"))
((augmented_assignment_expression left: (_) @left operator: "/=" right: (_) @right) @edit
  (#set! new "{left} = Math.floor({left} / {right})")
  (#set! why "`/` leaves a fraction")
  (#set! oddness "18"))
((assignment_expression left: (identifier) @name right: (_) @from) @edit
  (#set! if "given name")
  (#set! new "{name}.splice(0, {name}.length, ...{from})")
  (#set! why "this only points the name `{board}` elsewhere, and the caller's board stays as it was")
  (#set! oddness "16") (#set! causes "unchanged returned-only"))
((return_statement (_) @from) @edit
  (#set! if "other from")
  (#set! new "{board}.splice(0, {board}.length, ...{from});")
  (#set! why "the new board is only returned, and has to be written into `{board}`")
  (#set! oddness "18") (#set! causes "returned-only"))
([(variable_declarator value: (identifier) @from @edit) (array . (spread_element (_) @from) .) @edit
  (call_expression function: (member_expression object: (_) @from) arguments: (arguments . ")")) @edit]
  (#set! if "board from")
  (#set! new "{from}.map((row) => [...row])")
  (#set! why "`{edit}` shares its rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous"))
((call_expression function: (_) @function arguments: (arguments . (_) @from .)) @edit (#eq? @function "Array.from")
  (#set! if "board from")
  (#set! new "{from}.map((row) => [...row])")
  (#set! why "`{edit}` shares its rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous"))
([(assignment_expression right: [(identifier) (subscript_expression)] @from @edit) (arguments . (subscript_expression) @from @edit .)]
  (#set! if "row from")
  (#set! new "[...{from}]")
  (#set! why "this shares the row with the board, and does not copy it")
  (#set! oddness "20") (#set! causes "not-simultaneous"))
((arrow_function body: (identifier) @edit)
  (#set! new "[...{edit}]")
  (#set! why "this shares the row with the board, and does not copy it")
  (#set! oddness "24") (#set! causes "not-simultaneous"))
((call_expression function: (member_expression object: (_) @rows property: (_) @method)
  arguments: (arguments . [(call_expression) (new_expression) (array)] @row .)) @edit (#eq? @method "fill")
  (#set! new "{rows}.fill().map(() => {row})")
  (#set! why "`fill` repeats one and the same row, so each has to be made anew")
  (#set! oddness "16") (#set! causes "aliased-rows"))
((call_expression function: (identifier) @edit)
  (#set! if "member edit")
  (#set! new "this.{edit}")
  (#set! why "`{edit}` belongs to the class, so it needs `this.`")
  (#set! oddness "14"))
((if_statement alternative: (else_clause "else" @edit (if_statement))) @whole
  (#set! new "")
  (#set! why "with `else`, this test is skipped whenever the one before holds")
  (#set! oddness "34") (#set! causes "wrong-neighbours"))
((switch_case (expression_statement) @edit .)
  (#set! new "{edit}\n{indent}break;")
  (#set! why "without `break`, this case runs on into the next")
  (#set! oddness "24"))
((for_in_statement "in" @edit) @whole
  (#set! new "of")
  (#set! why "`in` gives the indices, as strings; `of` gives the items")
  (#set! oddness "16"))
