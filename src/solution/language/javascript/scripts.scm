; The scripts of a page share their top-level names. Only a class is looked for in another file: a
; function that is missing may well be defined by someone else's solution.

(new_expression constructor: (identifier) @wanted)
(program [(function_declaration name: (_) @defined)
          (class_declaration name: (_) @defined)
          (_ (variable_declarator name: (identifier) @defined))])

; For language/trim.rs. React's markup needs a library, even where no import names it.
[(jsx_opening_element "<" @library) (jsx_self_closing_element "<" @library)]
