; The captures are explained in repair/view/mod.rs.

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
(while_statement condition: (_ (_) @test @loop-test))
(for_statement condition: (_) @test @loop-test)
(field_access object: (this)) @name
(field_access object: (_) @object field: (_) @_field (#eq? @_field "length")) @size
(method_invocation object: (_) @object)
(enhanced_for_statement name: (_) @item value: (_) @list)
(array_initializer) @table

(_ type: (_) @type declarator: (variable_declarator name: (_) @declared value: (_)? @initial))
[(formal_parameter type: (_) @type name: (_) @declared) (enhanced_for_statement type: (_) @type name: (_) @declared)
 (lambda_expression parameters: (identifier) @declared) (inferred_parameters (identifier) @declared)]
[(method_declaration) (enhanced_for_statement) (lambda_expression)] @scope
(class_body) @open

[(block (_) @step) (switch_block_statement_group (expression_statement) @step)] @block
(enhanced_for_statement body: (_) @body) @loop
(method_declaration name: (_) @title body: (_) @body) @function
