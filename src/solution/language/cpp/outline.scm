; What C++ adds to ../c/outline.scm.

(optional_parameter_declaration) @parameter @optional
((parameter_declaration) @usual (#match? @usual "vector.*vector\\s*<\\s*int\\b"))
[(class_specifier name: (_) @name body: (_)) (struct_specifier name: (_) @name body: (_))] @class
(namespace_definition name: (_) @name) @namespace
[(class_specifier name: (_) @derived (base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base))
 (struct_specifier name: (_) @derived (base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base))]
(template_declaration) @kept

(field_declaration (function_declarator declarator: (field_identifier) @wanted))
(declaration (function_declarator declarator: (identifier) @wanted))
(function_declarator declarator: (qualified_identifier name: (identifier) @defined))

; For this folder's own code.
(function_definition !type declarator: (function_declarator declarator: (identifier) @untyped (#eq? @untyped "main")))
(preproc_def name: (_) @int-macro (#eq? @int-macro "int"))
((field_declaration type: (primitive_type) declarator: (field_identifier) default_value: (_)) @constant
  (#match? @constant "^(static\\s+const|const\\s+static)\\s")
  (#not-match? @constant "\\b(constexpr|inline)\\b"))

(function_definition !type body: (_) @body) @constructor

; For language/trim.rs.
((using_declaration) @library (#match? @library "namespace") (#not-match? @library "\\bstd\\b"))
