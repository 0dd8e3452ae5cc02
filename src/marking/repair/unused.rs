//! Takes out the variables that nothing reads any more, once a statement has gone.

use super::site::{Site, Variable, edit};
use super::{Candidate, Chain, Kind};
use crate::program::source::{Edit, Source};

/// The edit for all the local variables that the original reads, and the edited program does not.
pub fn left_by(chain: &Chain) -> Option<Candidate> {
    let unread_before: Vec<_> = unread(&chain.original).into_iter().map(|variable| variable.name).collect();
    let variable = unread(&chain.source).into_iter().find(|variable| !unread_before.contains(&variable.name))?;
    let mut edits = vec![drop_declarator(variable.site)?];
    for name in uses(&variable) {
        edits.push(drop_store(name)?);
    }
    Some(Candidate::new(Kind::UnusedVariable, edits))
}

fn unread(source: &Source) -> Vec<Variable<'_>> {
    let declarations =
        Site::all(source).into_iter().filter(|site| site.is(&["declaration"]) && site.function().is_some());
    declarations.flat_map(Site::declares).filter(|variable| uses(variable).into_iter().all(is_stored_in)).collect()
}

/// Each place where its name stands after its declarator.
fn uses<'a>(variable: &Variable<'a>) -> Vec<Site<'a>> {
    let scope = variable.site.ancestors().nth(1).map(Site::descendants).unwrap_or_default();
    let is_use = |part: &Site| {
        part.is(&["identifier"]) && part.range().start >= variable.site.range().end && part.text() == variable.name
    };
    scope.into_iter().filter(is_use).collect()
}

/// Whether the name is the left side of a statement such as `name = 1;`.
fn is_stored_in(name: Site) -> bool {
    name.parent().is_some_and(|store| {
        store.is_binary(&["="]) && name.is_field_of(store, "left") && store.parent_is(&["expression_statement"])
    })
}

/// `n = f();` becomes `f();`, and `n = 1;` goes.
fn drop_store(name: Site) -> Option<Edit> {
    let store = name.parent()?;
    let value = store.field("right")?;
    if value.has_effect() {
        Some(edit(store.range().start..value.range().start, ""))
    } else {
        store.parent()?.removal()
    }
}

/// Takes one variable out of its declaration.
pub fn drop_declarator(declarator: Site) -> Option<Edit> {
    if declarator.has_effect() {
        return None;
    }
    let declaration = declarator.parent()?;
    let all = declaration.fields("declarator");
    let index = all.iter().position(|other| other.node == declarator.node)?;
    Some(match (index.checked_sub(1), all.get(index + 1)) {
        (Some(previous), _) => edit(all[previous].range().end..declarator.range().end, ""),
        (None, Some(next)) => edit(declarator.range().start..next.range().start, ""),
        (None, None) => declaration.delete(),
    })
}
