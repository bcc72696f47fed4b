; The captures are explained in code/outline.rs. TypeScript uses this file too.

(function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(method_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @function
; A function that is given a name: as a variable, a property or a class's field.
(_ [(identifier) (property_identifier)] @name
   value: [(function_expression parameters: (_) @parameters body: (_) @body)
           (arrow_function [(formal_parameters) (identifier)] @parameters body: (_) @body)]) @function
(assignment_expression
  left: [(identifier) @name
         (member_expression
           object: [(identifier) @receiver (member_expression object: (_) @receiver)]
           property: (_) @name)]
  right: [(function_expression parameters: (_) @parameters body: (_) @body)
          (arrow_function [(formal_parameters) (identifier)] @parameters body: (_) @body)]) @function
((export_statement "default" @name @alias
   [value: [(function_expression) (arrow_function) (identifier)] declaration: (function_declaration)]) @function
  (#set! name "the exported function"))
((assignment_expression left: (_) @name @alias right: [(function_expression) (arrow_function) (identifier)]) @function
  (#eq? @name "module.exports")
  (#set! name "the exported function"))

(formal_parameters (_) @parameter (#not-match? @parameter "^/"))
(arrow_function parameter: (_) @parameter)
(formal_parameters (_) @optional (#match? @optional "^\\.\\.\\.|[=?]"))

(class_declaration name: (_) @name) @class
(variable_declarator name: (identifier) @name value: [(class) (object)]) @class
(assignment_expression left: (_) @name right: [(class) (object)]) @class
(class_declaration name: (_) @derived (class_heritage (_) @base))
[(arguments) (array)] @local
[(function_expression body: (_) @local) (arrow_function body: (_) @local) (if_statement) @local (try_statement) @local]

((member_expression) @main @output (#match? @main "^console\\.log$|\\.(stdout|write(File)?Sync)$"))
((identifier) @main @output (#match? @main "^(stdout|write(File)?Sync)$"))

[(import_statement) (export_statement)] @sharing
((identifier) @sharing (#eq? @sharing "require"))
(program (expression_statement (assignment_expression left: (_) @sharing))
  (#match? @sharing "^(module\\.)?exports\\b"))

; For this folder's own code.
[(import_statement) (export_statement)] @module
(_ source: (string) @import)
(call_expression function: (_) @loader arguments: (arguments . (string) @import) (#any-of? @loader "require" "import"))
(program (expression_statement (string) @strict) (#match? @strict "use strict"))
(hash_bang_line) @interpreter
; Top-level code, which may be the file's own demo.
(program
  [(expression_statement) (if_statement) (for_statement) (for_in_statement) (while_statement)
   (do_statement) (try_statement) (switch_statement) (throw_statement)] @step
  (#not-match? @step "^(namespace|module|declare)\\s+\\w"))
(program (_ (variable_declarator
  value: [(call_expression) (new_expression) (member_expression) (subscript_expression) (binary_expression) (array)] @initial))
  (#not-match? @initial "\\bawait\\b"))

; For language/trim.rs.
((import_statement) @library
  (#not-match? @library "[\"'](\\.|node:|(fs|readline|assert|path|process|util|os|timers|lodash)\\b)"))
