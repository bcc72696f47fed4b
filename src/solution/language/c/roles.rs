//! The kinds of node of C and C++.

use crate::solution::code::{Role, Roles};

#[rustfmt::skip]
pub(in crate::solution::language) const ROLES: &Roles = &[
    (Role::Name, "namespace_identifier"),
    (Role::Number, "number_literal"),
    (Role::Macro, "preproc_arg"),
    (Role::Member, "qualified_identifier"),
    (Role::Arguments, "subscript_argument_list"),
    (Role::List, "initializer_list"),
    (Role::Group, "pointer_expression condition_clause"),
    (Role::Assignment, "field_initializer"),
    (Role::Each, "for_range_loop"),
    (Role::Case, "case_statement"),
    (Role::Block, "compound_statement"),
    (Role::Declaration, "declaration field_declaration parameter_declaration \
        optional_parameter_declaration preproc_def enumerator"),
    (Role::Import, "preproc_include using_declaration"),
    (Role::Class, "struct_specifier class_specifier"),
    (Role::Enum, "enum_specifier"),
    (Role::Alias, "type_definition alias_declaration"),
    (Role::Modifier, "type_qualifier ms_pointer_modifier"),
];
