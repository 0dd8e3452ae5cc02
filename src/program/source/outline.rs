//! Which functions a program defines, and which names each of them uses.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use tree_sitter::Node;

use super::Source;

#[derive(Default)]
pub struct Outline<'a> {
    /// Of two functions with one name, this holds the first.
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

/// A function whose end the walk has not yet passed.
struct OpenFunction<'a> {
    name: Cow<'a, str>,
    end_byte: usize,
}

impl<'a> Outline<'a> {
    pub fn of(files: impl IntoIterator<Item = &'a Source>) -> Self {
        let mut outline = Self::default();
        for file in files {
            outline.add(file);
        }
        outline
    }

    fn add(&mut self, file: &'a Source) {
        // These are the functions around the node that is being visited, the innermost last.
        let mut around: Vec<OpenFunction> = Vec::new();
        file.walk(|node, ancestors| {
            around.retain(|function| node.start_byte() < function.end_byte);
            match node.kind() {
                "function_definition" => {
                    let Some((name, _)) = node.child_by_field_name("declarator").and_then(declared) else { return };
                    let Some(body) = node.child_by_field_name("body") else { return };
                    let is_empty = body.named_children(&mut body.walk()).all(|child| child.kind() == "comment");
                    let function = Function { file, name, is_nested: !around.is_empty(), is_empty };
                    self.functions.entry(file.text_of(name)).or_insert(function);
                    around.push(OpenFunction { name: file.text_of(name), end_byte: body.end_byte() });
                }
                "identifier" if ancestors.last().is_some_and(|&parent| is_use(node, parent)) => {
                    let user = around.last().map(|function| function.name.clone()).unwrap_or_default();
                    self.uses.entry(user).or_default().insert(file.text_of(node));
                }
                "preproc_def" | "preproc_function_def" => {
                    let Some(name) = node.child_by_field_name("name") else { return };
                    let Some(value) = node.child_by_field_name("value") else { return };
                    let words = file.words(value).into_iter().map(|word| file.decoded(word));
                    self.uses.entry(file.text_of(name)).or_default().extend(words);
                }
                _ => {}
            }
        });
    }

    /// The names that `main` uses, directly or through others.
    pub fn reached(&self) -> HashSet<&str> {
        let mut reached = HashSet::new();
        let mut pending = vec!["main", ""];
        // In a file that does not parse, any use at all is given the benefit of the doubt.
        if !self.functions.contains_key("main") {
            pending.extend(self.uses.values().flatten().map(|name| &**name));
        }
        while let Some(name) = pending.pop() {
            if reached.insert(name)
                && let Some(used) = self.uses.get(name)
            {
                pending.extend(used.iter().map(|name| &**name));
            }
        }
        reached
    }
}

/// The name in a declarator, and the kind of declarator nearest to it, which says what the name is.
///
/// So `*rows[3]` gives `array_declarator`, `(*row)[3]` gives `pointer_declarator`, and a bare name gives no kind.
pub fn declared(mut node: Node<'_>) -> Option<(Node<'_>, Option<&str>)> {
    let mut shape = None;
    while node.kind() != "identifier" {
        if let Some(inner) = node.child_by_field_name("declarator") {
            shape = Some(node.kind());
            node = inner;
        } else if node.kind().ends_with("_declarator") {
            // Brackets around a declarator say nothing of the name.
            node = node.named_child(0)?;
        } else {
            return None;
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
