; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

(subscript_expression argument: (_) @object indices: (_ (_) @index @value)) @subscript

(condition_clause value: (expression) @test)
((while_statement condition: (_ (_) @loop-test))
  (#set! tick "lj_at(0) < 255 && "))
[(compound_statement (for_range_loop) @statement) (for_range_loop body: [(expression_statement) (if_statement)] @statement)]
(call_expression function: (field_expression argument: (_) @object field: (_) @field) (#eq? @field "size")) @size
(field_expression argument: (_) @object)
(call_expression function: (field_expression argument: (_) @object field: (_) @field) arguments: (_ (_) @index)
  (#eq? @field "at")) @subscript
(for_range_loop declarator: [(identifier) @item (reference_declarator (_) @item)] right: (_) @list)
[(reference_declarator (identifier) @declared) (init_declarator declarator: (identifier) @declared value: (argument_list))
 (structured_binding_declarator (identifier) @declared)]
(for_range_loop type: (_) @type declarator: (identifier) @declared)
(field_declaration type: (_) @type declarator: (field_identifier) @declared default_value: (_)? @initial)
(field_declaration declarator: (array_declarator declarator: (field_identifier) @declared @object))
[(for_range_loop) (lambda_expression)] @scope
(field_declaration_list) @open

((for_statement initializer: (_ (init_declarator value: (binary_expression operator: "-") @edit)))
  (#set! new "max(0, {edit})")
  (#set! why "`{edit}` can be below 0")
  (#set! oddness "34") (#set! causes "wraps-around"))
((for_statement condition: (binary_expression right: (binary_expression operator: "+") @edit))
  (#set! new "min({side}, {edit})")
  (#set! why "`{edit}` can be past the edge of the board")
  (#set! oddness "36") (#set! causes "wraps-around"))
((for_statement condition: (binary_expression operator: "<=" right: (binary_expression operator: "+") @edit))
  (#set! new "min({side} - 1, {edit})")
  (#set! why "`{edit}` can be past the edge of the board")
  (#set! oddness "36") (#set! causes "wraps-around"))
((condition_clause value: (assignment_expression "=" @edit) @whole)
  (#set! new "==")
  (#set! why "`=` stores a value; `==` compares")
  (#set! oddness "14"))
((parameter_declaration . type: (_) @type declarator: (identifier) @name) @edit
  (#set! if "given name")
  (#set! new "{type}& {name}")
  (#set! why "without `&`, the function changes a copy of the board")
  (#set! oddness "10") (#set! causes "unchanged") (#set! try "first"))
((parameter_declaration . type: (_) @type declarator: (identifier) @name) @edit
  (#set! if "written name")
  (#set! new "{type}& {name}")
  (#set! why "without `&`, the function changes a copy of the board")
  (#set! oddness "20") (#set! causes "unchanged") (#set! try "first"))
((for_range_loop type: (_) @edit declarator: (identifier) @name)
  (#set! if "written name")
  (#set! new "{edit}&")
  (#set! why "without `&`, `{name}` is a copy, and changing it leaves the board as it was")
  (#set! oddness "14") (#set! causes "unchanged markers-left") (#set! try "first"))
((declaration . type: (_) declarator: (init_declarator declarator: (reference_declarator (identifier) @name) @edit value: (identifier) @from))
  (#set! if "board from")
  (#set! new " {name}")
  (#set! why "with `&`, `{name}` is the board itself, and no copy of it")
  (#set! oddness "14") (#set! causes "not-simultaneous") (#set! try "alone"))
((return_statement (identifier) @from) @edit
  (#set! if "other from")
  (#set! before "{board} = {from};")
  (#set! why "the new board is only returned, and has to be written into `{board}`")
  (#set! oddness "18") (#set! causes "returned-only"))
((declaration . type: (_) @edit declarator: (init_declarator declarator: (identifier) @name))
  (#set! if "hides name")
  (#set! new "")
  (#set! why "the type makes this a new `{name}`, and the class's own is never set")
  (#set! oddness "14") (#set! try "first"))
