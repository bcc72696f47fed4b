; The captures are explained in repair/view/mod.rs.

(binary_operator left: (_) @left @value operator: _ @operator right: (_) @right @value) @operation
(boolean_operator left: (_) @left operator: _ @operator right: (_) @right) @operation
(comparison_operator (_) @left . operators: _ @operator . (_) @right) @operation
(assignment left: (_) @left "=" @operator right: (_) @right) @operation
(augmented_assignment left: (_) @left operator: _ @operator right: (_) @right @value) @operation
(parenthesized_expression (expression) @value) @group
[(comparison_operator (_) @value) (boolean_operator (_) @value) (not_operator (_) @value)
 (conditional_expression (expression) @value) (argument_list (expression) @value) (slice (expression) @value)
 (subscript subscript: (expression) @value) (return_statement (expression) @value)
 (assignment right: (expression) @value) (assignment right: (expression_list (expression) @value))
 (for_statement right: (expression) @value) (for_in_clause right: (expression) @value)
 (list_comprehension body: (_) @value) (generator_expression body: (_) @value) (keyword_argument value: (_) @value)]
[(if_statement condition: (_) @test) (elif_clause condition: (_) @test) (if_clause (expression) @test)]
(while_statement condition: (_) @test @loop-test)
(lambda body: (_) @value)
(block [(expression_statement) (return_statement) (if_statement) (for_statement) (while_statement)] @statement)

(integer) @number
(unary_operator "-" argument: (integer)) @number
((attribute object: (identifier) @_owner) @name (#any-of? @_owner "self" "Solution"))
(identifier) @name
(subscript value: (_) @object subscript: (_) @index) @subscript
(call function: (identifier) @_function arguments: (argument_list . (_) @object) (#eq? @_function "len")) @size
(attribute object: (_) @object)
[(for_statement left: (_) @item right: (_) @list) (for_in_clause left: (_) @item right: (_) @list)]
(argument_list) @arguments
(keyword_argument name: (_) @label)
[(list) (tuple) (set)] @table

[(parameters (identifier) @declared) (parameters (_ . (identifier) @declared)) (lambda_parameters (identifier) @declared)]
(assignment left: [(identifier) (attribute)] @declared right: (_) @initial)
(assignment left: [(pattern_list [(identifier) (attribute)] @declared) (tuple_pattern (identifier) @declared)])
[(for_statement left: (identifier) @declared) (for_statement left: (_ (identifier) @declared))
 (for_in_clause left: (identifier) @declared) (for_in_clause left: (_ (identifier) @declared))]
[(function_definition) (lambda) (for_statement) (while_statement)] @scope
(function_definition) @locals
[(class_definition) (list_comprehension) (set_comprehension) (generator_expression) (dictionary_comprehension)] @open

(assignment left: (pattern_list) @pattern right: (_) @source)
(block (_) @step) @block
(if_statement consequence: (_) @then) @if
[(for_statement body: (_) @body) (while_statement body: (_) @body)] @loop
(function_definition name: (_) @title body: (_) @body) @function
