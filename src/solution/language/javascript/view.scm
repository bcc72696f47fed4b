; The captures are explained in repair/view/mod.rs.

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
[(update_expression argument: (_) @left operator: _ @operator) (update_expression operator: _ @operator argument: (_) @left)] @operation
[(ternary_expression (_) @value) (variable_declarator value: (_) @value) (arrow_function body: (expression) @value) (for_in_statement right: (_) @value)]
(for_in_statement left: (_) @item right: (_) @list)
(if_statement condition: (_ (_) @test))
(while_statement condition: (_ (_) @test @loop-test))
(for_statement condition: [(binary_expression) @test @loop-test (_ (binary_expression) @test @loop-test)])
(member_expression object: (this)) @name
(member_expression object: (_) @object property: (_) @_field (#eq? @_field "length")) @size
(member_expression object: (_) @object)
(array) @table

(variable_declarator name: (identifier) @declared value: (_)? @initial)
[(array_pattern (identifier) @declared) (for_in_statement left: (identifier) @declared) (arrow_function parameter: (_) @declared)]
(assignment_expression left: (member_expression object: (this)) @declared)
[(function_declaration) (function_expression) (arrow_function) (method_definition) (for_in_statement)] @scope

[(statement_block (_) @step) (switch_case (expression_statement) @step)] @block
(for_in_statement body: (_) @body) @loop
[(function_declaration name: (_) @title body: (_) @body) (method_definition name: (_) @title body: (_) @body)
 (variable_declarator name: (_) @title value: [(function_expression body: (_) @body) (arrow_function body: (_) @body)])] @function
