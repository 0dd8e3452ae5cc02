//! The rules about the two required functions: each must be defined outside `main`, and called.

use std::collections::{BTreeMap, HashSet};

use tree_sitter::Node;

use super::syntax::Syntax;
use crate::coursework::{Coursework, Rule};
use crate::grade::loss::{Doubt, FunctionProblem, Loss, Shortfall};
use crate::text::within_edits;

/// Who defines and who uses which names.
#[derive(Default)]
struct Outline<'a> {
    functions: BTreeMap<&'a str, Function<'a>>,
    /// The names that each function or macro uses. Those used outside any stand under "".
    uses: BTreeMap<&'a str, HashSet<&'a str>>,
}

struct Function<'a> {
    file: &'a Syntax,
    row: usize,
    is_nested: bool,
    is_empty: bool,
}

pub fn defines_main(tree: &Syntax) -> bool {
    Outline::of(std::slice::from_ref(tree)).functions.contains_key("main")
}

pub fn judge(trees: &[Syntax], coursework: &Coursework, compiles: bool) -> (Vec<Loss>, Vec<Doubt>) {
    let outline = Outline::of(trees);
    let (reached, required) = (outline.reached(), &coursework.submission);
    let (mut losses, mut doubts) = (Vec::new(), Vec::new());
    for (rule, name) in
        [(Rule::BoardFunction, &*required.board_function), (Rule::ResultFunction, &*required.result_function)]
    {
        let (problem, function) = match outline.functions.get(name) {
            Some(function) if function.is_nested => (FunctionProblem::Nested, Some(function)),
            Some(function) if !reached.contains(name) => (FunctionProblem::NeverCalled, Some(function)),
            Some(function) => {
                doubts.extend(function.is_empty.then_some(Doubt::EmptyFunction(rule)));
                continue;
            }
            None if compiles
                && reached.contains(name)
                && !outline.uses.contains_key(name)
                && trees.iter().any(Syntax::has_errors) =>
            {
                doubts.push(Doubt::FunctionNotFound(rule));
                continue;
            }
            None => {
                let edits = (name.len() / 3).min(3);
                let is_near = |other: &str| within_edits(&other.to_lowercase(), &name.to_lowercase(), edits);
                match outline.functions.iter().find(|(other, _)| is_near(other)) {
                    Some((other, function)) => (FunctionProblem::Misspelt((*other).into()), Some(function)),
                    None => (FunctionProblem::Missing, None),
                }
            }
        };
        let lines = function.map(|function| function.file.cite(function.row)).into_iter().collect();
        losses.push(Loss {
            rule,
            points: coursework.rubric.limit(rule),
            shortfall: Shortfall::Function(problem),
            lines,
        });
    }
    (losses, doubts)
}

impl<'a> Outline<'a> {
    fn of(trees: &'a [Syntax]) -> Self {
        let mut outline = Self::default();
        for file in trees {
            // The functions around the node being visited, each with the byte at which it ends.
            let mut within: Vec<(&str, usize)> = Vec::new();
            file.walk(|node, ancestors| {
                within.retain(|&(_, end)| node.start_byte() < end);
                let user = within.last().map_or("", |&(name, _)| name);
                if let Some((name, body)) = definition(file, node) {
                    let is_empty = body.named_children(&mut body.walk()).all(|child| child.kind() == "comment");
                    let function =
                        Function { file, row: node.start_position().row, is_nested: !within.is_empty(), is_empty };
                    outline.functions.entry(name).or_insert(function);
                    within.push((name, body.end_byte()));
                } else if node.kind() == "identifier" && ancestors.last().is_some_and(|&parent| is_use(node, parent)) {
                    outline.uses.entry(user).or_default().insert(file.text_of(node));
                } else if matches!(node.kind(), "preproc_def" | "preproc_function_def")
                    && let (Some(name), Some(value)) =
                        (node.child_by_field_name("name"), node.child_by_field_name("value"))
                {
                    let code = file.text_of(value).split('"').step_by(2);
                    let words = code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'));
                    outline.uses.entry(file.text_of(name)).or_default().extend(words.filter(|word| !word.is_empty()));
                }
            });
        }
        outline
    }

    /// The names that `main` uses, directly or through others.
    fn reached(&self) -> HashSet<&'a str> {
        let mut reached = HashSet::new();
        let mut pending = vec!["main", ""];
        // In a file that does not parse, any use at all is given the benefit of the doubt.
        pending.extend(
            self.uses.keys().filter(|_| !self.functions.contains_key("main")).flat_map(|user| &self.uses[user]),
        );
        while let Some(name) = pending.pop() {
            if reached.insert(name) {
                pending.extend(self.uses.get(name).into_iter().flatten());
            }
        }
        reached
    }
}

/// The name and the body of the function that `node` defines.
fn definition<'a>(file: &'a Syntax, node: Node<'a>) -> Option<(&'a str, Node<'a>)> {
    let mut declarator = (node.kind() == "function_definition").then(|| node.child_by_field_name("declarator"))??;
    while declarator.kind() != "identifier" {
        declarator = declarator.child_by_field_name("declarator").or_else(|| declarator.named_child(0))?;
    }
    Some((file.text_of(declarator), node.child_by_field_name("body")?))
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
