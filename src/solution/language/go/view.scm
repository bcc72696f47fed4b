; The captures are explained in repair/view/mod.rs.

(binary_expression left: (_) @left @value operator: _ @operator right: (_) @right @value) @operation
(assignment_statement left: (_ . (_) @left .) operator: _ @operator right: (_ . (_) @right .)) @operation
[(inc_statement (_) @left "++" @operator) (dec_statement (_) @left "--" @operator)] @operation
(parenthesized_expression (_) @value) @group
; A switch here has to state its type, so only what is surely a number or a test is a value.
[(argument_list [(identifier) (int_literal) (binary_expression)] @value) (index_expression index: (_) @value)
 (short_var_declaration right: (_ [(identifier) (int_literal) (binary_expression) (index_expression)] @value))
 (assignment_statement right: (_ [(int_literal) (unary_expression) (binary_expression)] @value))]
(call_expression function: (_) @_function (#any-of? @_function "len" "min" "max")) @value
(if_statement condition: (_) @test)
(for_clause condition: (_) @test @loop-test)
(statement_list
  [(expression_statement) (assignment_statement) (inc_statement) (return_statement) (if_statement) (for_statement)] @statement)

[(int_literal) (unary_expression "-" (int_literal))] @number
(identifier) @name
(index_expression operand: (_) @object index: (_) @index) @subscript
(call_expression function: (_) @_function arguments: (_ . (_) @object) (#eq? @_function "len")) @size
[(range_clause right: (_) @object) (selector_expression operand: (_) @object)]
(range_clause left: (_ (_) . (_) @item) right: (_) @list)
(argument_list) @arguments
(literal_value) @table

[(parameter_declaration name: (_) @declared) (range_clause left: (_ (identifier) @declared))
 (short_var_declaration left: (_ (identifier) @declared)) (var_spec name: (_) @declared) (const_spec name: (_) @declared @fixed)]
[(short_var_declaration left: (_) @pattern right: (_) @source) (range_clause left: (_) @pattern right: (_) @source)]
(short_var_declaration left: (_ . (identifier) @declared .) right: (_ . (_) @initial .))
[(function_declaration) (method_declaration) (func_literal) (block) (for_statement) (if_statement)] @scope

(statement_list (_) @step) @block
(if_statement consequence: (_) @then) @if
(for_statement body: (_) @body) @loop
(function_declaration name: (_) @title body: (_) @body) @function
