; The captures are explained in repair/view/mod.rs.

(binary_expression left: (_) @left @value operator: _ @operator right: (_) @right @value) @operation
(compound_assignment_expr left: (_) @left operator: _ @operator right: (_) @right @value) @operation
(assignment_expression left: (_) @left "=" @operator right: (_) @right @value) @operation
(range_expression . (_) @left @value . [".." "..="] @operator . (_) @right @value) @operation
(parenthesized_expression (_) @value) @group
[(arguments [(identifier) (integer_literal) (binary_expression) (type_cast_expression)] @value) (type_cast_expression value: (_) @value)
 (let_declaration value: [(identifier) (integer_literal) (binary_expression) (index_expression) (if_expression)] @value)
 (let_declaration value: (tuple_expression (_) @value)) (match_arm value: (_) @value)
 (closure_expression body: [(binary_expression) (if_expression)] @value)]
(if_expression condition: (_expression) @test)
(while_expression condition: (_expression) @test @loop-test)
(block [(expression_statement) (for_expression) (if_expression) (assignment_expression) (compound_assignment_expr) (binary_expression) (identifier)] @statement)

[(integer_literal) (unary_expression "-" (integer_literal))] @number
(identifier) @name
(index_expression . (_) @object . (_) @index @value) @subscript
(call_expression function: (field_expression value: (_) @object field: (_) @_field) (#eq? @_field "len")) @size @value
(field_expression value: (_) @object field: (_) @_field (#match? @_field "^(iter|iter_mut|clone|push|get|contains|insert)$"))
(for_expression pattern: (_) @item value: [(identifier) @list (reference_expression (identifier) @list)])
(arguments) @arguments
[(array_expression) (tuple_expression) (token_tree)] @table

(let_declaration pattern: (identifier) @declared value: (_)? @initial)
(parameter pattern: (identifier) @declared type: (_) @type)
(const_item name: (_) @declared value: (_) @initial)
[(for_expression pattern: (identifier) @declared @fixed) (tuple_pattern (identifier) @declared @fixed) (mut_pattern (identifier) @declared)
 (reference_pattern (identifier) @declared @fixed) (closure_parameters (identifier) @declared)
 (let_declaration . pattern: (identifier) @fixed)]
[(let_declaration pattern: (_) @pattern value: (_) @source) (for_expression pattern: (_) @pattern value: (_) @source)]
(type_cast_expression value: (_) @plain) @cast
[(function_item) (closure_expression) (block) (for_expression)] @scope

(block (_) @step) @block
(if_expression consequence: (_) @then) @if
[(for_expression body: (_) @body) (while_expression body: (_) @body)] @loop
(function_item name: (_) @title body: (_) @body) @function
