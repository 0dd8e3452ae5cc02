//! Edits the fast build's copy of a source, so that each local variable without a value gets one from the shim.
//!
//! The shim chooses at run time between zero and each kind of garbage, so one build serves for all, with any compiler.
//! The edits keep every line where it was.

use tree_sitter::Node;

use crate::base::text::inert;
use crate::program::source::{Edit, Source, SourceLine, declared, words};

/// A local variable that is declared without a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnsetVariable {
    /// The name, as inert text.
    pub name: String,
    pub source: SourceLine,
}

/// Gives each unset variable a value, and adds it to `unset`. The shim knows each by its place in that list, from 1.
pub fn set_variables(source: &Source, unset: &mut Vec<UnsetVariable>) -> Vec<Edit> {
    let mut edits = Vec::new();
    source.walk(|node, ancestors| {
        let is_local = || ancestors.iter().any(|outer| outer.kind() == "compound_statement");
        if node.kind() == "declaration" && !node.has_error() && is_local() {
            let starts_loop = ancestors.last().is_some_and(|parent| parent.kind() == "for_statement");
            edits.extend(set_declared(source, node, starts_loop, unset));
        }
    });
    edits
}

fn set_declared(source: &Source, declaration: Node, starts_loop: bool, unset: &mut Vec<UnsetVariable>) -> Vec<Edit> {
    let has = |word: &str| declaration.children(&mut declaration.walk()).any(|child| source.text_of(child) == word);
    // The parser takes gcc's `__label__ again;` for a variable.
    if has("static") || has("extern") || has("__label__") {
        return Vec::new();
    }
    // No statement can follow the declaration in a `for`, and a `register` variable has no address.
    let allows_call = !starts_loop && !has("register");
    let has_number_type = declaration
        .child_by_field_name("type")
        .is_some_and(|node| matches!(node.kind(), "primitive_type" | "sized_type_specifier" | "enum_specifier"));

    let mut edits = Vec::new();
    for declarator in declaration.children_by_field_name("declarator", &mut declaration.walk()) {
        let Some((variable, shape)) = declared(declarator) else { continue };
        if declarator.kind() == "init_declarator" || shape == Some("function_declarator") {
            continue;
        }
        let name = source.text_of(variable);
        let number = unset.len() + 1;
        let is_scalar = shape == Some("pointer_declarator") || (shape.is_none() && has_number_type);
        let rest_of_declaration = &source.text()[declarator.end_byte()..declaration.end_byte()];
        let (at, code) = if is_scalar {
            // A scalar gets an initialiser: taking its address would move it in the frame, and change what an overrun hits.
            let value = format!("=__ttt_is_stale({number})?{name}:(__typeof__({name}))__ttt_unset_value({number})");
            (declarator.end_byte(), value)
        } else if allows_call && !words(rest_of_declaration).any(|word| word == name) {
            // The call goes after the declaration, which is too late if the declaration goes on to use the variable.
            (declaration.end_byte(), format!("__ttt_unset(&{name},sizeof {name},{number});"))
        } else {
            continue;
        };
        unset.push(UnsetVariable { name: inert(&*name), source: source.line_of(variable) });
        edits.push(Edit::new(at..at, code));
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_local_variables_without_a_value_are_unset() {
        let text = "int global;\nmain() {\n int a, b = 1, *c, d[2], f(int), (*g)(int);\n static int s;\n\
                    struct { int field; } e;\n for (int i; ;) switch (a) { case 1: ; T t; }\n}\nchar *h(int p) {}";
        let mut unset = Vec::new();
        set_variables(&Source::new("a.c", text.into()), &mut unset);
        let unset: Vec<_> = unset.iter().map(|variable| (&*variable.name, variable.source.line)).collect();
        assert_eq!(unset, [("a", 3), ("c", 3), ("d", 3), ("g", 3), ("e", 5), ("i", 6), ("t", 6)]);
    }
}
