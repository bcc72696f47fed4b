; The captures are explained in code/outline.rs.

(method_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(local_function_statement name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(parameter_list (parameter) @parameter)
(parameter "=") @optional
((parameter) @usual (#match? @usual "^int\\s*\\[\\s*\\]\\s*\\["))
[(class_declaration name: (_) @name) (struct_declaration name: (_) @name) (record_declaration name: (_) @name)] @class
(namespace_declaration name: (_) @name) @namespace
((file_scoped_namespace_declaration name: (_) @name) @namespace (#set! to-end "yes"))
(class_declaration name: (_) @derived (base_list (_) @base))
((class_declaration (modifier) @partial) @kept (#eq? @partial "partial"))
(preproc_if) @kept

(method_declaration name: (_) @main @output (#eq? @main "Main"))
(global_statement) @main
((identifier) @output (#eq? @output "Console"))

((identifier) @wanted (#match? @wanted "^[A-Z]"))
[(class_declaration name: (_) @defined) (struct_declaration name: (_) @defined) (record_declaration name: (_) @defined)
 (interface_declaration name: (_) @defined) (enum_declaration name: (_) @defined)]

; For this folder's own code.
(global_statement) @top-level
(global_statement (local_function_statement)) @bare
((global_statement) @bare (#match? @bare "^const\\s"))
((global_statement) @bare-field (#match? @bare-field "^(int|bool|char)\\b[^(]*;$"))
(using_directive) @using
((using_directive) @test (#match? @test "\\b(Xunit|NUnit|VisualStudio|FluentAssertions)\\b"))
((class_declaration (attribute_list) @mark) @test (#match? @mark "^\\[Test"))
((method_declaration (attribute_list) @mark) @test (#match? @mark "^\\[(Test|Fact|Theory|SetUp)"))

(constructor_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @constructor

; For language/trim.rs.
((using_directive) @library (#not-match? @library "\\sSystem(;|\\.[^W])"))
(base_list) @heritage
