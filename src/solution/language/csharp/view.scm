; The captures are explained in repair/view/mod.rs.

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
(for_statement condition: (_) @test @loop-test)
(member_access_expression expression: (_) @object name: (_) @_field (#eq? @_field "Length")) @size
(member_access_expression expression: (_) @object)
(foreach_statement left: (_) @item right: (_) @list)
[(initializer_expression) (collection_expression) (tuple_expression)] @table

(variable_declaration type: (_) @type [(variable_declarator name: (_) @declared) (variable_declarator name: (_) @declared "=" (_) @initial)])
[(parameter type: (_) @type name: (_) @declared) (foreach_statement type: (_) @type left: (identifier) @declared)
 (implicit_parameter) @declared]
[(method_declaration) (local_function_statement) (foreach_statement) (lambda_expression)] @scope
(declaration_list) @open

(block (_) @step) @block
(foreach_statement body: (_) @body) @loop
(method_declaration name: (_) @title body: (_) @body) @function
(while_statement condition: (_) @test @loop-test)
(argument name: (_) @label)
