; What TypeScript adds to ../javascript/outline.scm.

(internal_module name: (_) @name) @class
(abstract_class_declaration name: (_) @name) @class
