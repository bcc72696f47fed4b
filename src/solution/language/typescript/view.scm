; What TypeScript adds to ../javascript/view.scm.

[(required_parameter pattern: (identifier) @declared) (optional_parameter pattern: (identifier) @declared)]
