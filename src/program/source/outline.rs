//! Which functions a program defines, and which names each of them uses.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use tree_sitter::Node;

use super::Source;

#[derive(Default)]
pub struct Outline<'a> {
    /// The first of each name.
    pub functions: BTreeMap<Cow<'a, str>, Function<'a>>,
    /// The names that each function or macro uses. Those used outside any stand under "".
    pub uses: BTreeMap<Cow<'a, str>, HashSet<Cow<'a, str>>>,
}

pub struct Function<'a> {
    pub file: &'a Source,
    pub name: Node<'a>,
    pub is_nested: bool,
    pub is_empty: bool,
}

impl<'a> Outline<'a> {
    pub fn of(files: impl IntoIterator<Item = &'a Source>) -> Self {
        let mut outline = Self::default();
        for file in files {
            // The functions around the node being visited, each with the byte at which it ends.
            let mut within: Vec<(Cow<str>, usize)> = Vec::new();
            file.walk(|node, ancestors| {
                within.retain(|&(_, end)| node.start_byte() < end);
                let field = |name| node.child_by_field_name(name);
                if node.kind() == "function_definition"
                    && let (Some((name, _)), Some(body)) = (field("declarator").and_then(declared), field("body"))
                {
                    let is_empty = body.named_children(&mut body.walk()).all(|child| child.kind() == "comment");
                    let function = Function { file, name, is_nested: !within.is_empty(), is_empty };
                    outline.functions.entry(file.text_of(name)).or_insert(function);
                    within.push((file.text_of(name), body.end_byte()));
                } else if node.kind() == "identifier" && ancestors.last().is_some_and(|&parent| is_use(node, parent)) {
                    let user = within.last().map(|(name, _)| name.clone()).unwrap_or_default();
                    outline.uses.entry(user).or_default().insert(file.text_of(node));
                } else if matches!(node.kind(), "preproc_def" | "preproc_function_def")
                    && let (Some(name), Some(value)) = (field("name"), field("value"))
                {
                    let words = file.words(value).into_iter().map(|word| file.decoded(word));
                    outline.uses.entry(file.text_of(name)).or_default().extend(words);
                }
            });
        }
        outline
    }

    /// The names that `main` uses, directly or through others.
    pub fn reached(&self) -> HashSet<&str> {
        let mut reached = HashSet::new();
        let mut pending = vec!["main", ""];
        // In a file that does not parse, any use at all is given the benefit of the doubt.
        pending
            .extend(self.uses.values().filter(|_| !self.functions.contains_key("main")).flatten().map(|name| &**name));
        while let Some(name) = pending.pop() {
            if reached.insert(name) {
                pending.extend(self.uses.get(name).into_iter().flatten().map(|name| &**name));
            }
        }
        reached
    }
}

/// The name in a declarator, and the kind of declarator nearest to it, which says what the name is.
pub fn declared(mut node: Node<'_>) -> Option<(Node<'_>, Option<&str>)> {
    let mut shape = None;
    while node.kind() != "identifier" {
        if let Some(inner) = node.child_by_field_name("declarator") {
            (shape, node) = (Some(node.kind()), inner);
        } else {
            node = node.named_child(0).filter(|_| node.kind().ends_with("_declarator"))?;
        }
    }
    Some((node, shape))
}

/// Whether an identifier is called, or taken as a value that can be called later. A prototype, or a bare `name;`, is neither.
fn is_use(identifier: Node, parent: Node) -> bool {
    match parent.kind() {
        "init_declarator" | "assignment_expression" => parent.named_child(0) != Some(identifier),
        kind => matches!(
            kind,
            "call_expression"
                | "argument_list"
                | "initializer_list"
                | "initializer_pair"
                | "pointer_expression"
                | "conditional_expression"
                | "parenthesized_expression"
        ),
    }
}
