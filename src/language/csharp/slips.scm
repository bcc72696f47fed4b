; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

[(argument_list (argument . (_) @value .)) (return_statement (_) @value)]
[(block [(expression_statement) (return_statement) (if_statement) (for_statement)] @statement)
 (if_statement consequence: (expression_statement) @statement) (for_statement body: [(expression_statement) (for_statement) (if_statement)] @statement)
 (if_statement alternative: (expression_statement) @statement)]
[(integer_literal) (prefix_unary_expression "-" (integer_literal))] @number
(element_access_expression expression: (_) @object subscript: (_ . (argument (_) @index @value) .)) @subscript
(argument_list) @arguments
[(block) (for_statement)] @scope
(assignment_expression left: (_) @left operator: _ @operator right: (_) @right @value (#not-eq? @operator "=")) @operation
[(postfix_unary_expression (_) @left ["++" "--"] @operator) (prefix_unary_expression ["++" "--"] @operator (_) @left)] @operation
[(conditional_expression (_) @value) (variable_declarator "=" (_) @value) (array_rank_specifier (_) @value) (arrow_expression_clause (_) @value)]
(if_statement condition: (_) @test)
((for_statement condition: (_) @test @loop-test)
  (#set! tick "LjDriver.At(0) < 255 && "))
(member_access_expression expression: (_) @object name: (_) @field (#eq? @field "Length")) @size
(member_access_expression expression: (_) @object)
(foreach_statement left: (_) @item right: (_) @list)
[(initializer_expression) (collection_expression) (tuple_expression)] @table

(variable_declaration type: (_) @type [(variable_declarator name: (_) @declared) (variable_declarator name: (_) @declared "=" (_) @initial)])
[(parameter type: (_) @type name: (_) @declared) (foreach_statement type: (_) @type left: (identifier) @declared)
 (implicit_parameter) @declared]
[(method_declaration) (local_function_statement) (foreach_statement) (lambda_expression)] @scope
(declaration_list) @open

((if_statement condition: (binary_expression left: (element_access_expression) @cell)) @edit
  (#not-match? @edit "\\belse\\s*[^i\\s]")
  (#set! if "cell cell")
  (#set! new "{edit}\n{indent}else if ({cell} == {marker}) {cell} = {bit};")
  (#set! why "cells that hold `{marker}` are never turned back into 0 or 1")
  (#set! oddness "32") (#set! causes "markers-left"))
((for_statement initializer: (_ (variable_declarator (binary_expression operator: "-") @edit)))
  (#set! new "Math.Max(0, {edit})")
  (#set! why "`{edit}` can be below 0")
  (#set! oddness "34") (#set! causes "wraps-around"))
((for_statement condition: (binary_expression right: (binary_expression operator: "+") @edit))
  (#set! new "Math.Min({side}, {edit})")
  (#set! why "`{edit}` can be past the edge of the board")
  (#set! oddness "36") (#set! causes "wraps-around"))
((for_statement condition: (binary_expression operator: "<=" right: (binary_expression operator: "+") @edit))
  (#set! new "Math.Min({side} - 1, {edit})")
  (#set! why "`{edit}` can be past the edge of the board")
  (#set! oddness "36") (#set! causes "wraps-around"))
((if_statement condition: (assignment_expression "=" @edit) @whole)
  (#set! new "==")
  (#set! why "`=` stores a value; `==` compares")
  (#set! oddness "14") (#set! causes "build-error"))
((expression_statement (_ (binary_expression operator: "==" @edit))) @whole
  (#set! new "=")
  (#set! why "`==` only compares; `=` stores the value")
  (#set! oddness "12") (#set! causes "build-error"))
((expression_statement (assignment_expression left: (identifier) @name right: (_) @from)) @edit
  (#set! if "given name")
  (#set! new "{from}.CopyTo({name}, 0);")
  (#set! why "this only points the name `{board}` elsewhere, and the caller's board stays as it was")
  (#set! oddness "16") (#set! causes "unchanged returned-only"))
((return_statement (identifier) @from) @edit
  (#set! if "other from")
  (#set! before "{from}.CopyTo({board}, 0);")
  (#set! why "the new board is only returned, and has to be written into `{board}`")
  (#set! oddness "18") (#set! causes "returned-only"))
((variable_declarator "=" [(identifier) @from (invocation_expression function: (_ expression: (_) @from))
  (cast_expression value: (invocation_expression function: (_ expression: (_) @from)))] @edit)
  (#set! if "board from")
  (#set! new "{from}.Select(line => line.ToArray()).ToArray()")
  (#set! why "`{edit}` shares its rows with the board, so each row has to be copied")
  (#set! oddness "18") (#set! causes "not-simultaneous"))
((assignment_expression right: [(identifier) (element_access_expression)] @from @edit)
  (#set! if "row from")
  (#set! new "{from}.ToArray()")
  (#set! why "this shares the row with the board, and does not copy it")
  (#set! oddness "20") (#set! causes "not-simultaneous"))
((lambda_expression body: (identifier) @edit)
  (#set! new "{edit}.ToArray()")
  (#set! why "this shares the row with the board, and does not copy it")
  (#set! oddness "24") (#set! causes "not-simultaneous"))
((if_statement "else" @edit alternative: (if_statement)) @whole
  (#set! new "")
  (#set! why "with `else`, this test is skipped whenever the one before holds")
  (#set! oddness "34") (#set! causes "wrong-neighbours"))
((variable_declaration type: (_) @edit . (variable_declarator name: (_) @name "=") .)
  (#set! if "hides name")
  (#set! new "")
  (#set! why "the type makes this a new `{name}`, and the class's own is never set")
  (#set! oddness "14") (#set! try "first"))
