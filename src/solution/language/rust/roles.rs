//! Rust's kinds of node.

use crate::solution::code::{Role, Roles};

#[rustfmt::skip]
pub(super) const ROLES: &Roles = &[
    (Role::This, "self"),
    (Role::Number, "integer_literal float_literal"),
    (Role::Member, "scoped_identifier"),
    (Role::Call, "macro_invocation"),
    (Role::New, "struct_expression"),
    (Role::Keyword, "field_initializer shorthand_field_initializer"),
    (Role::Operation, "range_expression"),
    (Role::Assignment, "compound_assignment_expr"),
    (Role::List, "array_expression"),
    (Role::Group, "reference_expression type_cast_expression mut_pattern reference_pattern \
        try_expression"),
    (Role::Function, "function_item closure_expression"),
    (Role::Loop, "while_expression loop_expression"),
    (Role::Each, "for_expression"),
    (Role::If, "if_expression"),
    (Role::Case, "match_pattern"),
    (Role::Return, "return_expression"),
    (Role::Declaration, "let_declaration parameter const_item static_item field_declaration \
        enum_variant"),
    (Role::Import, "use_declaration"),
    (Role::Class, "struct_item"),
    (Role::Enum, "enum_item"),
    (Role::Alias, "type_item"),
    (Role::Modifier, "lifetime mutable_specifier"),
];
