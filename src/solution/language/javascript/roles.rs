//! The kinds of node of JavaScript and TypeScript.

use crate::solution::code::{Role, Roles};

#[rustfmt::skip]
pub(in crate::solution::language) const ROLES: &Roles = &[
    (Role::Name, "property_identifier private_property_identifier \
        shorthand_property_identifier shorthand_property_identifier_pattern"),
    (Role::Number, "number"),
    (Role::Text, "template_string"),
    (Role::Member, "member_expression"),
    (Role::Keyword, "pair"),
    (Role::Assignment, "augmented_assignment_expression"),
    (Role::List, "array array_pattern"),
    (Role::Group, "as_expression non_null_expression satisfies_expression"),
    (Role::Function, "function_expression arrow_function method_definition \
        generator_function_declaration"),
    (Role::Each, "for_in_statement"),
    (Role::Case, "switch_case"),
    (Role::Block, "statement_block"),
    (Role::Declaration, "assignment_pattern required_parameter optional_parameter \
        field_definition public_field_definition enum_assignment"),
    (Role::Sign, "optional_chain"),
    (Role::Class, "class abstract_class_declaration"),
];
