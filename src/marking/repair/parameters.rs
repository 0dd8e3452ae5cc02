//! The edit that lets a function change its caller's variables.

use super::site::{Site, Ways};
use crate::program::source::{Edit, declared};

/// Each plain parameter that the function stores in becomes a pointer, alone or with all the others.
pub fn by_value(site: Site) -> Ways {
    let body = site.of(&["function_definition"])?.field("body")?.descendants();
    let mut ways = Vec::new();
    for (index, parameter) in parameters(site.field("declarator")?).into_iter().enumerate() {
        let Some(name) = parameter.field("declarator").and_then(|name| name.of(&["identifier"])) else { continue };
        let uses: Vec<_> =
            body.iter().copied().filter(|part| part.is(&["identifier"]) && part.text() == name.text()).collect();
        if uses.iter().copied().any(is_stored_in) {
            let mut edits: Vec<_> = uses.into_iter().map(through_pointer).collect();
            edits.extend(heads_and_calls(site, index)?);
            ways.push(edits);
        }
    }
    if ways.len() > 1 {
        ways.push(ways.concat());
    }
    Some(ways)
}

fn is_stored_in(name: Site) -> bool {
    name.parent().is_some_and(|outer| {
        outer.is(&["update_expression", "assignment_expression"]) && outer.children()[0].node == name.node
    })
}

fn through_pointer(name: Site) -> Edit {
    // `*n++` would move the pointer.
    if name.parent_is(&["update_expression"]) { name.replace(format!("(*{})", name.text())) } else { name.before("*") }
}

fn parameters(declarator: Site) -> Vec<Site> {
    declarator.field("parameters").map(Site::children).unwrap_or_default()
}

/// Makes one parameter a pointer in a function's definition and prototypes, and passes it an address in each call.
fn heads_and_calls(function: Site, index: usize) -> Option<Vec<Edit>> {
    let name = function.source.text_of(declared(function.field("declarator")?.node)?.0);
    let is_named = |site: Site, field| site.field(field).is_some_and(|word| word.text() == name);
    let edit = |site: Site| match site.kind() {
        "call_expression" if is_named(site, "function") => {
            Some(site.field("arguments")?.children().get(index)?.before("&"))
        }
        "function_declarator" if is_named(site, "declarator") => {
            let parameter = *parameters(site).get(index)?;
            Some(parameter.field("declarator").map_or(parameter.after(" *"), |name| name.before("*")))
        }
        _ => None,
    };
    Some(Site::all(function.source).into_iter().filter_map(edit).collect())
}
