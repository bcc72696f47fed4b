//! Go's kinds of node.

use crate::solution::code::{Role, Roles};

#[rustfmt::skip]
pub(super) const ROLES: &Roles = &[
    (Role::Number, "int_literal float_literal"),
    (Role::Text, "interpreted_string_literal rune_literal"),
    (Role::Member, "selector_expression"),
    (Role::Slice, "slice_expression"),
    (Role::New, "composite_literal"),
    (Role::Keyword, "keyed_element"),
    (Role::Operation, "inc_statement dec_statement"),
    (Role::Assignment, "assignment_statement"),
    (Role::List, "literal_value"),
    (Role::Group, "literal_element"),
    (Role::Function, "func_literal"),
    (Role::Each, "range_clause"),
    (Role::Case, "expression_case"),
    (Role::Block, "statement_list"),
    (Role::Declaration, "var_spec const_spec parameter_declaration variadic_parameter_declaration \
        field_declaration short_var_declaration"),
    (Role::Class, "struct_type"),
    (Role::Alias, "type_spec type_alias"),
];
