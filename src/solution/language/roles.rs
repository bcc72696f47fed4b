//! The kinds of node that several grammars call by the same name.

use crate::solution::code::{Role, Roles};

#[rustfmt::skip]
pub(super) const ROLES: &Roles = &[
    (Role::Name, "identifier field_identifier type_identifier"),
    (Role::This, "this"),
    (Role::Text, "string string_literal char_literal character_literal raw_string_literal"),
    (Role::Boolean, "true false boolean_literal"),
    (Role::Member, "field_expression"),
    (Role::Index, "subscript_expression index_expression"),
    (Role::Call, "call_expression"),
    (Role::New, "new_expression object_creation_expression"),
    (Role::Arguments, "argument_list arguments"),
    (Role::Allocation, "array_creation_expression"),
    (Role::Operation, "binary_expression unary_expression update_expression"),
    (Role::Assignment, "assignment_expression"),
    (Role::Choice, "conditional_expression ternary_expression"),
    (Role::Group, "parenthesized_expression cast_expression await_expression"),
    (Role::Tuple, "tuple_expression tuple_pattern expression_list"),
    (Role::Function, "function_definition function_declaration method_declaration \
        constructor_declaration lambda_expression"),
    (Role::Loop, "for_statement while_statement do_statement"),
    (Role::If, "if_statement"),
    (Role::Return, "return_statement"),
    (Role::Throw, "throw_statement"),
    (Role::Block, "block"),
    (Role::Statement, "expression_statement"),
    (Role::Declaration, "variable_declarator"),
    (Role::Import, "import_declaration import_statement"),
    (Role::Class, "class_declaration record_declaration"),
    (Role::Enum, "enum_declaration"),
];
