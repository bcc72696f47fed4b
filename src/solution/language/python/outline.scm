; The captures are explained in code/outline.rs.

(function_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(assignment left: (identifier) @name right: (lambda parameters: (_) @parameters body: (_) @body)) @function
; A second name for a function, as in `gameOfLife = in_place`.
(assignment left: (identifier) @name right: [(identifier) (attribute)] (#eq? @name "gameOfLife")) @function

([(parameters (_) @parameter) (lambda_parameters (_) @parameter)] (#not-match? @parameter "^(#|[*/]$)"))
[(default_parameter) (typed_default_parameter) (list_splat_pattern) (dictionary_splat_pattern)] @optional
(typed_parameter [(list_splat_pattern) (dictionary_splat_pattern)]) @optional
([(parameters (_) @self) (lambda_parameters (_) @self)] (#match? @self "^(self|cls|this)\\b"))

(class_definition name: (_) @name) @class
(class_definition name: (_) @derived superclasses: (argument_list (_) @base))

(module
  [(if_statement) (for_statement) (while_statement) (with_statement) (try_statement) (print_statement)
   (expression_statement [(call) (assignment) (list_comprehension)])] @main)
((identifier) @output (#any-of? @output "print" "pprint" "stdout" "write" "input" "stdin"))
(print_statement) @output

; For this folder's own code.
(import_statement name: [(dotted_name) @module (aliased_import name: (_) @module)])
(import_from_statement module_name: (_) @module)
(import_from_statement module_name: (_) @package name: [(dotted_name) @member (aliased_import name: (_) @member)])

; For language/trim.rs.
((class_definition superclasses: (_) @heritage) (#not-match? @heritage "Enum"))
