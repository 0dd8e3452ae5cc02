//! The edit that lets a function change its caller's variables.

use super::site::{Site, Ways};
use crate::source::{Edit, declared};

/// Each plain parameter that the function stores in becomes a pointer, alone or with all the others.
pub fn by_value(site: Site) -> Ways {
    let body = site.of(&["function_definition"])?.field("body")?.descendants();
    let is_target = |own: &Site| {
        own.parent().is_some_and(|outer| {
            outer.is(&["update_expression", "assignment_expression"]) && outer.children()[0].node == own.node
        })
    };
    let mut ways = Vec::new();
    for (index, parameter) in parameters(site.field("declarator")?).into_iter().enumerate() {
        let Some(name) = parameter.field("declarator").filter(|own| own.is(&["identifier"])) else { continue };
        let uses: Vec<_> = body.iter().filter(|own| own.is(&["identifier"]) && own.text() == name.text()).collect();
        if uses.iter().any(|own| is_target(own)) {
            let through_pointer = |own: &&Site| match own.parent() {
                Some(outer) if outer.is(&["update_expression"]) => own.replace(format!("(*{})", own.text())),
                _ => own.before("*"),
            };
            ways.push([uses.iter().map(through_pointer).collect(), heads_and_calls(site, index)?].concat());
        }
    }
    let together = Some(ways.concat()).filter(|_| ways.len() > 1);
    Some(ways.into_iter().chain(together).collect())
}

fn parameters(declarator: Site) -> Vec<Site> {
    declarator.field("parameters").map(Site::children).unwrap_or_default()
}

/// Makes one parameter a pointer in a function's definition and prototypes, and passes it an address in each call.
fn heads_and_calls(function: Site, index: usize) -> Option<Vec<Edit>> {
    let name = function.source.text_of(declared(function.field("declarator")?.node)?.0);
    let is_named = |own: Site, field| own.field(field).is_some_and(|own| own.text() == name);
    let edit = |own: Site| match own.kind() {
        "call_expression" if is_named(own, "function") => {
            Some(own.field("arguments")?.children().get(index)?.before("&"))
        }
        "function_declarator" if is_named(own, "declarator") => {
            let parameter = *parameters(own).get(index)?;
            Some(parameter.field("declarator").map_or(parameter.after(" *"), |name| name.before("*")))
        }
        _ => None,
    };
    Some(Site::all(function.source).into_iter().filter_map(edit).collect())
}
