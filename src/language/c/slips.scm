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
(subscript_expression argument: (_) @object index: (_) @index @value) @subscript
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

(if_statement condition: (_ (_) @test))
((while_statement condition: (_ (_) @test @loop-test))
  (#set! tick "lj_at(0) < 255 && "))
(parameter_list . (_) . (_) . (parameter_declaration declarator: (pointer_declarator declarator: (identifier) @widths)))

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
((if_statement condition: (_ (assignment_expression "=" @edit) @whole))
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
((expression_statement (assignment_expression left: (identifier) @name right: (identifier) @from)) @edit
  (#set! if "given name")
  (#set! new "for (int each = 0; each < {side}; each++) {name}[each] = {from}[each];")
  (#set! why "this only points the name `{board}` elsewhere, and the caller's board stays as it was")
  (#set! oddness "16") (#set! causes "unchanged"))
