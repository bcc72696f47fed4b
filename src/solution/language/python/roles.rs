//! Python's kinds of node.

use crate::solution::code::{Role, Roles};

#[rustfmt::skip]
pub(super) const ROLES: &Roles = &[
    (Role::Number, "integer float"),
    (Role::Member, "attribute"),
    (Role::Index, "subscript"),
    (Role::Slice, "slice"),
    (Role::Call, "call"),
    (Role::Keyword, "keyword_argument pair"),
    (Role::Operation, "binary_operator boolean_operator comparison_operator unary_operator \
        not_operator"),
    (Role::Assignment, "assignment augmented_assignment named_expression"),
    (Role::List, "list set list_pattern"),
    (Role::Tuple, "tuple pattern_list"),
    (Role::Comprehension, "list_comprehension set_comprehension dictionary_comprehension \
        generator_expression"),
    (Role::Group, "await"),
    (Role::Function, "lambda"),
    (Role::Each, "for_statement for_in_clause"),
    (Role::If, "elif_clause"),
    (Role::Case, "case_pattern"),
    (Role::Throw, "raise_statement"),
    (Role::Declaration, "default_parameter typed_parameter typed_default_parameter"),
    (Role::Global, "global_statement"),
    (Role::Import, "import_from_statement"),
    (Role::Class, "class_definition"),
];
