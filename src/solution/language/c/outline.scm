; The captures are explained in code/outline.rs. C++ uses this file too.

(function_definition type: (_) body: (_) @body) @function
(function_declarator declarator: (_) @name parameters: (_) @parameters) @signature
(parameter_list (parameter_declaration) @parameter (#not-eq? @parameter "void"))
; Some course sites call the function `solution`.
(function_declarator
  declarator: (identifier) @alias
  parameters: (parameter_list . (_) @board . (_) . (_) .)
  (#eq? @alias "solution")
  (#match? @board "^[^*\\[]*([*\\[][^*\\[]*){2}$"))

(function_declarator declarator: (identifier) @main @output (#eq? @main "main"))
[(preproc_if) (preproc_ifdef)] @kept

(call_expression function: (identifier) @wanted)
(declaration (storage_class_specifier) @storage (#eq? @storage "extern")
  declarator: [(identifier) @wanted (_ (identifier) @wanted) (_ (_ (identifier) @wanted))])
(function_definition
  declarator: [(_ declarator: (identifier) @defined) (_ (_ declarator: (identifier) @defined)) (_ (_ (_ declarator: (identifier) @defined)))])
(translation_unit (declaration (init_declarator
  declarator: [(identifier) @defined (_ (identifier) @defined) (_ (_ (identifier) @defined))])))

; For this folder's own code.
(preproc_include path: (string_literal) @include)
(preproc_def value: (_) @include (#match? @include "^\\s*\".*\"\\s*$"))
(preproc_include path: (system_lib_string) @system)

; For language/trim.rs.
((preproc_include) @library
  (#match? @library "[./]|<Q[A-Z]")
  (#not-match? @library "<((std\\w+|assert|ctype|errno|float|inttypes|limits|locale|math|signal|strings?|time|wchar|unistd|pthread|termios|fcntl|getopt)\\.h|(sys|bits)/)"))
