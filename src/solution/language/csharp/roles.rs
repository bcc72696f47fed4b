//! C#'s kinds of node.

use crate::solution::code::{Role, Roles};

#[rustfmt::skip]
pub(super) const ROLES: &Roles = &[
    (Role::Name, "implicit_parameter"),
    (Role::Number, "integer_literal real_literal"),
    (Role::Member, "member_access_expression qualified_name"),
    (Role::Index, "element_access_expression"),
    (Role::Call, "invocation_expression"),
    (Role::New, "implicit_object_creation_expression"),
    (Role::Arguments, "bracketed_argument_list"),
    (Role::Operation, "prefix_unary_expression postfix_unary_expression"),
    (Role::List, "initializer_expression collection_expression"),
    (Role::Group, "argument arrow_expression_clause"),
    (Role::Function, "local_function_statement"),
    (Role::Each, "foreach_statement"),
    (Role::Case, "constant_pattern"),
    (Role::Declaration, "parameter property_declaration enum_member_declaration"),
    (Role::Import, "using_directive"),
    (Role::Class, "struct_declaration interface_declaration"),
];
