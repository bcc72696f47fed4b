; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

[(argument_list (_) @value) (return_statement (_) @value)]
[(block [(expression_statement) (return_statement) (if_statement) (for_statement) (enhanced_for_statement)] @statement)
 (switch_block_statement_group (expression_statement) @statement) (enhanced_for_statement body: [(expression_statement) (if_statement)] @statement)
 (if_statement consequence: (expression_statement) @statement) (for_statement body: [(expression_statement) (for_statement) (if_statement)] @statement)
 (if_statement alternative: (expression_statement) @statement)]
[(decimal_integer_literal) (unary_expression "-" (decimal_integer_literal))] @number
(array_access array: (_) @object index: (_) @index @value) @subscript
(argument_list) @arguments
[(block) (for_statement)] @scope
(assignment_expression left: (_) @left operator: _ @operator right: (_) @right @value (#not-eq? @operator "=")) @operation
[(update_expression (_) @left ["++" "--"] @operator) (update_expression ["++" "--"] @operator (_) @left)] @operation
[(ternary_expression (_) @value) (variable_declarator value: (expression) @value) (dimensions_expr (_) @value)
 (lambda_expression body: [(binary_expression) (ternary_expression) (array_access)] @value)]
(if_statement condition: (_ (_) @test))
((while_statement condition: (_ (_) @test @loop-test))
  (#set! tick "LjSwitches.at(0) < 255 && "))
((for_statement condition: (_) @test @loop-test)
  (#set! tick "LjSwitches.at(0) < 255 && "))
(field_access object: (this)) @name
(field_access object: (_) @object field: (_) @field (#eq? @field "length")) @size
(method_invocation object: (_) @object)
(enhanced_for_statement name: (_) @item value: (_) @list)
(array_initializer) @table

(_ type: (_) @type declarator: (variable_declarator name: (_) @declared value: (_)? @initial))
[(formal_parameter type: (_) @type name: (_) @declared) (enhanced_for_statement type: (_) @type name: (_) @declared)
 (lambda_expression parameters: (identifier) @declared) (inferred_parameters (identifier) @declared)]
[(method_declaration) (enhanced_for_statement) (lambda_expression)] @scope
(class_body) @open

((expression_statement (binary_expression operator: "==" @edit)) @whole
  (#set! new "=")
  (#set! why "`==` only compares; `=` stores the value")
  (#set! oddness "12") (#set! causes "build-error"))
((for_statement init: (_ (variable_declarator value: (binary_expression operator: "-") @edit)))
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
((if_statement condition: (_ (assignment_expression "=" @edit) @whole))
  (#set! new "==")
  (#set! why "`=` stores a value; `==` compares")
  (#set! oddness "14") (#set! causes "build-error"))
((expression_statement (assignment_expression left: (identifier) @name right: (_) @from)) @edit
  (#set! if "given name")
  (#set! new "System.arraycopy({from}, 0, {name}, 0, {name}.length);")
  (#set! why "this only points the name `{board}` elsewhere, and the caller's board stays as it was")
  (#set! oddness "16") (#set! causes "unchanged returned-only"))
((return_statement (identifier) @from) @edit
  (#set! if "other from")
  (#set! before "System.arraycopy({from}, 0, {board}, 0, {board}.length);")
  (#set! why "the new board is only returned, and has to be written into `{board}`")
  (#set! oddness "18") (#set! causes "returned-only"))
([(variable_declarator value: (identifier) @from @edit) (method_invocation object: (_) @from arguments: (argument_list . ")")) @edit]
  (#set! if "board from")
  (#set! new "java.util.Arrays.stream({from}).map(int[]::clone).toArray(int[][]::new)")
  (#set! why "`{edit}` shares its rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous"))
((method_invocation name: (_) @method arguments: (argument_list . (_) @from)) @edit (#eq? @method "copyOf")
  (#set! if "board from")
  (#set! new "java.util.Arrays.stream({from}).map(int[]::clone).toArray(int[][]::new)")
  (#set! why "`{edit}` shares its rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous"))
((expression_statement (method_invocation name: (_) @method arguments: (argument_list . (_) @from . (_) . (_) @to))) @edit
  (#eq? @method "arraycopy")
  (#set! if "board from")
  (#set! new "for (int each = 0; each < {from}.length; each++) {to}[each] = {from}[each].clone();")
  (#set! why "this shares the rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous"))
([(assignment_expression right: [(identifier) (array_access)] @from @edit) (variable_declarator value: (array_access) @from @edit)]
  (#set! if "row from")
  (#set! new "{from}.clone()")
  (#set! why "this shares the row with the board, and does not copy it")
  (#set! oddness "20") (#set! causes "not-simultaneous"))
((if_statement "else" @edit alternative: (if_statement)) @whole
  (#set! new "")
  (#set! why "with `else`, this test is skipped whenever the one before holds")
  (#set! oddness "34") (#set! causes "wrong-neighbours"))
((switch_block_statement_group (expression_statement) @edit .)
  (#set! new "{edit}\n{indent}break;")
  (#set! why "without `break`, this case runs on into the next")
  (#set! oddness "24"))
((local_variable_declaration . type: (_) @edit . (variable_declarator name: (_) @name value: (_)) .)
  (#set! if "hides name")
  (#set! new "")
  (#set! why "the type makes this a new `{name}`, and the class's own is never set")
  (#set! oddness "14") (#set! try "first"))
((local_variable_declaration . type: (_) . (variable_declarator name: (_) @name value: (_)) @first . (variable_declarator value: (_)) @second .) @edit
  (#set! if "hides name")
  (#set! new "{first}; {second};")
  (#set! why "the type makes this a new `{name}`, and the class's own is never set")
  (#set! oddness "14") (#set! try "first"))
