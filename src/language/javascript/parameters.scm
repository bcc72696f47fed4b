; The part of slips.scm that TypeScript cannot share.

(formal_parameters (identifier) @declared)
