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
    /// Inert.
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

/// A scalar gets an initialiser: taking its address would move it in the frame, and change what an overrun hits.
fn set_declared(source: &Source, node: Node, starts_loop: bool, unset: &mut Vec<UnsetVariable>) -> Vec<Edit> {
    let has = |word: &str| node.children(&mut node.walk()).any(|child| source.text_of(child) == word);
    if has("static") || has("extern") {
        return Vec::new();
    }
    let has_address = !starts_loop && !has("register");
    let is_number = node
        .child_by_field_name("type")
        .is_some_and(|kind| ["primitive_type", "sized_type_specifier", "enum_specifier"].contains(&kind.kind()));
    let set = |declarator: Node| {
        let (variable, shape) = declared(declarator).filter(|_| declarator.kind() != "init_declarator")?;
        let (name, number) = (source.text_of(variable), unset.len() + 1);
        // The call goes after the declaration, which is too late if the declaration goes on to use the variable.
        let is_used_sooner = words(&source.text()[declarator.end_byte()..node.end_byte()]).any(|word| word == name);
        let (at, code) = match shape {
            Some("function_declarator") => return None,
            _ if shape == Some("pointer_declarator") || shape.is_none() && is_number => (
                declarator.end_byte(),
                format!("=__ttt_is_stale({number})?{name}:(__typeof__({name}))__ttt_unset_value({number})"),
            ),
            _ if has_address && !is_used_sooner => {
                (node.end_byte(), format!("__ttt_unset(&{name},sizeof {name},{number});"))
            }
            _ => return None,
        };
        unset.push(UnsetVariable { name: inert(&*name), source: source.line_of(variable) });
        Some(Edit::new(at..at, code))
    };
    node.children_by_field_name("declarator", &mut node.walk()).filter_map(set).collect()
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
