; The captures are explained in code/outline.rs.

(function_item name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(parameters (parameter) @parameter)
(self_parameter) @parameter @self
[(impl_item type: (_) @name) (trait_item name: (_) @name)] @class
(mod_item name: (_) @name body: (_)) @namespace
(impl_item trait: (_) @base type: (_) @derived)
((mod_item name: (_) @tests) @secondary (#match? @tests "^tests?$"))
; A crate of solutions declares this trait above the file.
((impl_item trait: (scoped_type_identifier) @outer-trait) @secondary
  (#match? @outer-trait "^(super|crate)::(\\w+::)*Solution$"))

(source_file (function_item name: (_) @main @output (#eq? @main "main")))

; For this folder's own code.
(mod_item name: (_) @module !body)
(macro_invocation macro: (_) @macro (token_tree (string_literal) @include) (#match? @macro "^include(_str)?$"))
(attribute (identifier) @attribute value: (string_literal) @include (#eq? @attribute "path"))
([(struct_item name: (_) @solution) (enum_item name: (_) @solution) (type_item name: (_) @solution)]
  (#eq? @solution "Solution"))
((source_file (use_declaration) @outer-use) (#match? @outer-use "use\\s+(super|crate)::(\\w+::)*(Solution|\\*)\\s*;"))
(_ path: [(super) (crate)] name: (_) @outer-name (#eq? @outer-name "Solution")) @outer-path

; For language/trim.rs.
((use_declaration) @library (#not-match? @library "use\\s+(std|core|crate|super|self)\\b"))
