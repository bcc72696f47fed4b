; The captures are explained in repair/view/mod.rs.

(subscript_expression argument: (_) @object indices: (_ (_) @index @value)) @subscript

(condition_clause value: (expression) @test)
(while_statement condition: (_ (_) @loop-test))
[(compound_statement (for_range_loop) @statement) (for_range_loop body: [(expression_statement) (if_statement)] @statement)]
(call_expression function: (field_expression argument: (_) @object field: (_) @_field) (#eq? @_field "size")) @size
(field_expression argument: (_) @object)
(call_expression function: (field_expression argument: (_) @object field: (_) @_field) arguments: (_ (_) @index)
  (#eq? @_field "at")) @subscript
(for_range_loop declarator: [(identifier) @item (reference_declarator (_) @item)] right: (_) @list)
[(reference_declarator (identifier) @declared) (init_declarator declarator: (identifier) @declared value: (argument_list))
 (structured_binding_declarator (identifier) @declared)]
(for_range_loop type: (_) @type declarator: (identifier) @declared)
(field_declaration type: (_) @type declarator: (field_identifier) @declared default_value: (_)? @initial)
(field_declaration declarator: (array_declarator declarator: (field_identifier) @declared @object))
[(for_range_loop) (lambda_expression)] @scope
(field_declaration_list) @open

(for_range_loop body: (_) @body) @loop
[(parameter_declaration type: (_) @copied declarator: (identifier) @item) (for_range_loop type: (_) @copied declarator: (identifier) @item)]
(init_declarator declarator: (reference_declarator "&" @alias) value: (identifier))
