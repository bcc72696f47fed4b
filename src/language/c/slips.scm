; The captures are explained in repair/code.rs, and the edits in repair/propose/rewrites.rs.

(subscript_expression argument: (_) @object index: (_) @index @value) @subscript

(if_statement condition: (_ (_) @test))
((while_statement condition: (_ (_) @test @loop-test))
  (#set! tick "lj_at(0) < 255 && "))
(parameter_list . (_) . (_) . (parameter_declaration declarator: (pointer_declarator declarator: (identifier) @widths)))

((if_statement condition: (_ (assignment_expression "=" @edit) @whole))
  (#set! new "==")
  (#set! why "`=` stores a value; `==` compares")
  (#set! oddness "14"))
((expression_statement (assignment_expression left: (identifier) @name right: (identifier) @from)) @edit
  (#set! if "given name")
  (#set! new "for (int each = 0; each < {side}; each++) {name}[each] = {from}[each];")
  (#set! why "this only points the name `{board}` elsewhere, and the caller's board stays as it was")
  (#set! oddness "16") (#set! causes "unchanged"))
