; The captures are explained in code/outline.rs.

(method_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(formal_parameters [(formal_parameter) (spread_parameter)] @parameter)
((formal_parameter) @usual (#match? @usual "\\bint\\b.*\\[.*\\["))
[(class_declaration name: (_) @name) (interface_declaration name: (_) @name)
 (enum_declaration name: (_) @name) (record_declaration name: (_) @name)] @class
(class_declaration name: (_) @derived [(superclass (_) @base) (super_interfaces (type_list (_) @base))])
[(object_creation_expression (class_body) @local) (constructor_body) @local]

(method_declaration name: (_) @main @output (#eq? @main "main"))

(type_identifier) @wanted
((identifier) @wanted (#match? @wanted "^[A-Z]"))
[(class_declaration name: (_) @defined) (interface_declaration name: (_) @defined)
 (enum_declaration name: (_) @defined) (record_declaration name: (_) @defined)]

; For this folder's own code.
(package_declaration [(identifier) (scoped_identifier)] @package-name)
(package_declaration) @package
(import_declaration [(identifier) (scoped_identifier)] @imported) @import
((method_declaration type: (void_type) name: (_) @demo-name) @demo (#eq? @demo-name "main"))
((method_declaration (modifiers [(marker_annotation) (annotation)] @mark)) @test
  (#match? @mark "^@(Test|Before|After|Parameterized)"))

(constructor_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @constructor

; For language/trim.rs.
((import_declaration) @library (#not-match? @library "\\s(javax?|javafx\\.util)\\."))
[(superclass) (super_interfaces)] @heritage
((marker_annotation) @override (#eq? @override "@Override"))
