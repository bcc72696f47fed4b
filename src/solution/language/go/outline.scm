; The captures are explained in code/outline.rs.

(function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @receiver))
  name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(parameter_declaration name: (_) @parameter)

(function_declaration name: (_) @main @output (#eq? @main "main"))

[(identifier) (type_identifier) (field_identifier)] @wanted
[(function_declaration name: (_) @defined) (method_declaration name: (_) @defined) (type_spec name: (_) @defined)]
(source_file (_ [(var_spec name: (_) @defined) (const_spec name: (_) @defined) (_ (var_spec name: (_) @defined))]))
[(parameter_declaration name: (_) @bound) (var_spec name: (_) @bound) (const_spec name: (_) @bound)
 (short_var_declaration left: (_ (identifier) @bound)) (range_clause left: (_ (identifier) @bound))]

; For this folder's own code.
(package_clause) @package
(import_spec path: (_) @import)
((comment) @constraint (#match? @constraint "^//go:build "))
(selector_expression operand: (identifier) @qualifier)
(qualified_type package: (_) @qualifier)
