; The captures are explained in repair/view/mod.rs.

; What C and C++ share.
[(argument_list (expression) @value) (return_statement (expression) @value)]
[(compound_statement [(expression_statement) (return_statement) (if_statement) (for_statement)] @statement)
 (if_statement consequence: (expression_statement) @statement) (for_statement body: [(expression_statement) (for_statement) (if_statement)] @statement)
 (else_clause (expression_statement) @statement)]
(number_literal) @number
(argument_list) @arguments
[(compound_statement) (for_statement)] @scope
(assignment_expression left: (_) @left operator: _ @operator right: (_) @right @value (#not-eq? @operator "=")) @operation
[(update_expression argument: (_) @left operator: _ @operator) (update_expression operator: _ @operator argument: (_) @left)] @operation
[(conditional_expression (_) @value) (init_declarator value: (expression) @value)]
(for_statement condition: (_) @test @loop-test)
(initializer_list) @table
(declaration type: (_) @type declarator: [(identifier) @declared (init_declarator declarator: (identifier) @declared value: (_) @initial)])
(parameter_declaration type: (_) @type declarator: (identifier) @declared)
[(array_declarator declarator: (identifier) @declared @object) (pointer_declarator declarator: (identifier) @declared @object)]
(preproc_def name: (_) @declared)
(enumerator name: (_) @declared)
(function_definition) @scope

(compound_statement (_) @step) @block
(case_statement (expression_statement) @statement @step) @block
(function_definition declarator: (function_declarator declarator: (_) @title) body: (_) @body) @function
