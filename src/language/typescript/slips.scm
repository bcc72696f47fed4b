; What TypeScript adds to ../javascript/slips.scm.

[(required_parameter pattern: (identifier) @declared) (optional_parameter pattern: (identifier) @declared)]
