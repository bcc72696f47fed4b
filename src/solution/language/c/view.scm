; The captures are explained in repair/view/mod.rs.

(subscript_expression argument: (_) @object index: (_) @index @value) @subscript

(if_statement condition: (_ (_) @test))
(while_statement condition: (_ (_) @test @loop-test))
(parameter_list . (_) . (_) . (parameter_declaration declarator: (pointer_declarator declarator: (identifier) @widths)))
