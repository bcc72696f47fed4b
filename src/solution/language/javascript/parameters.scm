; The part of view.scm that TypeScript cannot share.

(formal_parameters (identifier) @declared)
