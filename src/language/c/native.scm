; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

; What C and C++ share.
[(argument_list (expression) @value) (return_statement (expression) @value)]
[(compound_statement [(expression_statement) (return_statement) (if_statement) (for_statement)] @statement)
 (if_statement consequence: (expression_statement) @statement) (for_statement body: [(expression_statement) (for_statement) (if_statement)] @statement)
 (else_clause (expression_statement) @statement)]
(number_literal) @number
(argument_list) @arguments
[(compound_statement) (for_statement)] @scope
(assignment_expression left: (_) @left operator: _ @operator right: (_) @right @value (#not-eq? @operator "=")) @operation
(update_expression argument: (_) @left operator: _ @operator) @operation
[(conditional_expression (_) @value) (init_declarator value: (expression) @value)]
((for_statement condition: (_) @test @loop-test)
  (#set! tick "lj_at(0) < 255 && "))
(initializer_list) @table
(declaration type: (_) @type declarator: [(identifier) @declared (init_declarator declarator: (identifier) @declared value: (_) @initial)])
(parameter_declaration type: (_) @type declarator: (identifier) @declared)
[(array_declarator declarator: (identifier) @declared @object) (pointer_declarator declarator: (identifier) @declared @object)]
(preproc_def name: (_) @declared)
(enumerator name: (_) @declared)
(function_definition) @scope
((expression_statement (binary_expression operator: "==" @edit)) @whole
  (#set! new "=")
  (#set! why "`==` only compares; `=` stores the value")
  (#set! oddness "12"))
((binary_expression left: (binary_expression operator: ["<" "<="] right: (_) @edit) operator: ["<" "<="]) @whole
  (#set! new "{edit} && {edit}")
  (#set! why "comparisons do not chain here, so it takes two")
  (#set! oddness "14") (#set! causes "wrong-rule border"))
((compound_statement (declaration type: (primitive_type) declarator: (identifier) @edit))
  (#set! if "counted edit")
  (#set! new "{edit} = 0")
  (#set! why "`{edit}` is used before it is set")
  (#set! oddness "24") (#set! try "first"))
((if_statement alternative: (else_clause "else" @edit (if_statement))) @whole
  (#set! new "")
  (#set! why "with `else`, this test is skipped whenever the one before holds")
  (#set! oddness "34") (#set! causes "wrong-neighbours"))
(case_statement (expression_statement) @statement)
((case_statement (expression_statement) @edit .)
  (#set! new "{edit}\n{indent}break;")
  (#set! why "without `break`, this case runs on into the next")
  (#set! oddness "24"))
