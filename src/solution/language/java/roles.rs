//! Java's kinds of node.

use crate::solution::code::{Role, Roles};

#[rustfmt::skip]
pub(super) const ROLES: &Roles = &[
    (Role::Number, "decimal_integer_literal hex_integer_literal \
        decimal_floating_point_literal"),
    (Role::Member, "field_access scoped_type_identifier method_reference"),
    (Role::Index, "array_access"),
    (Role::Call, "method_invocation"),
    (Role::List, "array_initializer"),
    (Role::Each, "enhanced_for_statement"),
    (Role::Case, "switch_label"),
    (Role::Block, "constructor_body"),
    (Role::Declaration, "formal_parameter enum_constant"),
    (Role::Class, "interface_declaration"),
    (Role::Modifier, "annotation marker_annotation"),
];
