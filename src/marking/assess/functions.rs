//! The rules about the required functions: each must be defined outside `main`, and called.

use super::{Assessment, Doubt, FunctionProblem, Loss, Shortfall};
use crate::base::text::within_edits;
use crate::marking::{RequiredFunction, Scheme};
use crate::program::source::{Outline, Source};

/// Adds the losses and the doubts about them to an assessment that already says whether the files compile.
pub fn check(files: &[&Source], scheme: &Scheme, assessment: &mut Assessment) {
    let outline = Outline::of(files.iter().copied());
    let reached = outline.reached();
    let parser_was_lost = files.iter().filter_map(|file| file.root()).any(|root| root.has_error());
    for RequiredFunction { name, rule, points, .. } in &scheme.functions {
        let name = name.as_str();
        // A function that is called in a program that links is there, even if the parser has missed it.
        let must_exist = assessment.compiles && reached.contains(name) && !outline.uses.contains_key(name);
        let (problem, function) = match outline.functions.get(name) {
            Some(function) if function.is_nested => (FunctionProblem::Nested, Some(function)),
            Some(function) if !reached.contains(name) => (FunctionProblem::NeverCalled, Some(function)),
            Some(function) => {
                if function.is_empty {
                    assessment.doubts.push(Doubt::EmptyFunction(name.into()));
                }
                continue;
            }
            None if must_exist && parser_was_lost => {
                assessment.doubts.push(Doubt::FunctionNotFound(name.into()));
                continue;
            }
            None => match outline.functions.iter().find(|(other, _)| is_misspelling(other, name)) {
                Some((other, function)) => (FunctionProblem::Misspelt(other.to_string()), Some(function)),
                None => (FunctionProblem::Missing, None),
            },
        };
        let lines = function.map(|function| function.file.line_of(function.name)).into_iter().collect();
        assessment.losses.push(Loss::new(*rule, *points, Shortfall::Function { name: name.into(), problem }, lines));
    }
}

fn is_misspelling(written: &str, name: &str) -> bool {
    within_edits(&written.to_lowercase(), &name.to_lowercase(), (name.len() / 3).min(3))
}
