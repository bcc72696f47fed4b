; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

(binary_expression left: (_) @left @value operator: _ @operator right: (_) @right @value) @operation
(assignment_expression left: (_) @left "=" @operator right: (_) @right @value) @operation
(parenthesized_expression (_) @value) @group
[(argument_list (expression) @value) (return_statement (expression) @value)]
[(compound_statement [(expression_statement) (return_statement) (if_statement) (for_statement)] @statement)
 (if_statement consequence: (expression_statement) @statement) (for_statement body: [(expression_statement) (for_statement) (if_statement)] @statement)
 (else_clause (expression_statement) @statement)]
(number_literal) @number
(identifier) @name
(subscript_expression argument: (_) @object indices: (_ (_) @index @value)) @subscript
(argument_list) @arguments
[(compound_statement) (for_statement)] @scope
(assignment_expression left: (_) @left operator: _ @operator right: (_) @right @value (#not-eq? @operator "=")) @operation
(update_expression argument: (_) @left operator: _ @operator) @operation
[(conditional_expression (_) @value) (init_declarator value: (expression) @value)]
((for_statement condition: (_) @test @loop-test)
  (#set! tick "lj_at(0) < 255 && "))
(initializer_list) @table

(declaration type: (_) @type declarator: [(identifier) @declared (init_declarator declarator: (identifier) @declared value: (_) @initial)])
(parameter_declaration type: (_) @type declarator: (identifier) @declared)
[(array_declarator declarator: (identifier) @declared @object) (pointer_declarator declarator: (identifier) @declared @object)]
(preproc_def name: (_) @declared)
(enumerator name: (_) @declared)
(function_definition) @scope

(condition_clause value: (expression) @test)
((while_statement condition: (_ (_) @loop-test))
  (#set! tick "lj_at(0) < 255 && "))
(compound_statement (for_range_loop) @statement)
(call_expression function: (field_expression argument: (_) @object field: (_) @field) (#eq? @field "size")) @size
(field_expression argument: (_) @object)
(for_range_loop declarator: [(identifier) @item (reference_declarator (_) @item)] right: (_) @list)
[(reference_declarator (identifier) @declared) (init_declarator declarator: (identifier) @declared value: (argument_list))
 (structured_binding_declarator (identifier) @declared)]
(for_range_loop type: (_) @type declarator: (identifier) @declared)
(field_declaration type: (_) @type declarator: (field_identifier) @declared default_value: (_)? @initial)
(field_declaration declarator: (array_declarator declarator: (field_identifier) @declared @object))
[(for_range_loop) (lambda_expression)] @scope
(field_declaration_list) @open

((expression_statement (binary_expression operator: "==" @edit)) @whole
  (#set! new "=")
  (#set! why "`==` only compares; `=` stores the value")
  (#set! oddness "12"))
((for_statement body: (compound_statement . (_) @edit))
  (#set! before "{counter} = 0;")
  (#set! why "`{counter}` is never set back to 0, so it counts on from the cell before")
  (#set! oddness "30") (#set! causes "state-leak"))
((if_statement condition: (_ (binary_expression left: (subscript_expression) @cell))) @edit
  (#not-match? @edit "\\belse\\s*[^i\\s]")
  (#set! if "cell cell")
  (#set! new "{edit}\n{indent}else if ({cell} == {marker}) {cell} = {bit};")
  (#set! why "cells that hold `{marker}` are never turned back into 0 or 1")
  (#set! oddness "32") (#set! causes "markers-left"))
([(assignment_expression right: (subscript_expression) @edit) (binary_expression left: (subscript_expression) @edit operator: "==")]
  (#set! if "packed edit")
  (#set! new "({edit} & 1)")
  (#set! why "the cell may already hold its next state too, and only its low bit is the old one")
  (#set! oddness "30") (#set! causes "not-simultaneous"))
((compound_statement (expression_statement (assignment_expression right: (subscript_expression))) @edit)
  (#set! new "if ({bound}) {edit}")
  (#set! why "nothing checks that `{bound}`")
  (#set! oddness "44") (#set! causes "wraps-around"))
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
((binary_expression left: (binary_expression operator: ["<" "<="] right: (_) @edit) operator: ["<" "<="]) @whole
  (#set! new "{edit} && {edit}")
  (#set! why "comparisons do not chain here, so it takes two")
  (#set! oddness "14") (#set! causes "wrong-rule border"))
((compound_statement (declaration type: (primitive_type) declarator: (identifier) @edit))
  (#set! if "counted edit")
  (#set! new "{edit} = 0")
  (#set! why "`{edit}` is used before it is set")
  (#set! oddness "24") (#set! try "first"))
((for_range_loop body: (compound_statement . (_) @edit))
  (#set! before "{counter} = 0;")
  (#set! why "`{counter}` is never set back to 0, so it counts on from the cell before")
  (#set! oddness "30") (#set! causes "state-leak"))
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
