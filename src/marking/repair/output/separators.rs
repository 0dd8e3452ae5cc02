//! The edit that prints a separator between the items of a loop, and not after each of them or never.
//!
//! `for (i = 0; i < n; i++) printf("%d ", i);` gets the body `if (i > 0) printf(" "); printf("%d", i);`.

use super::print::{Format, Print};
use super::{Expected, has_letter};
use crate::marking::repair::Kind;
use crate::marking::repair::candidate::List;
use crate::marking::repair::loops::{Counter, is_before_end};
use crate::marking::repair::site::{LOOPS, Site};
use crate::marking::repair::statements::append;
use crate::program::source::Edit;

pub fn add(sites: &[Site], prints: &[Print], expected: &Expected, list: &mut List) {
    let mut separators = vec![" "];
    let is_separator = |gap: &&String| (1..=3).contains(&gap.len()) && !has_letter(gap) && *gap != " ";
    separators.extend(expected.gaps.iter().filter(is_separator).map(String::as_str));
    separators.retain(|separator| expected.contains(separator));

    for &site in sites.iter().filter(|site| site.is(&LOOPS)) {
        let inside: Vec<_> = prints.iter().filter(|print| print.is_inside(site)).collect();
        if inside.is_empty() {
            continue;
        }
        for separator in &separators {
            let Some(taken_out) = take_out(&inside, separator) else { continue };
            let with_later = before_later_items(site, prints, separator);
            if let Some(edits) = before_each_but_first(site, taken_out.clone(), separator) {
                list.add(Kind::Separator, edits.clone());
                list.add(Kind::Separator, [edits, with_later].concat());
            }
            if let Some(edits) = after_each_but_last(site, separator) {
                list.add(Kind::Separator, [taken_out, edits].concat());
            }
        }
    }
}

/// The edits after which these prints no longer print the separator.
fn take_out(prints: &[&Print], separator: &str) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for print in prints {
        let format = without(&print.format, separator);
        // In `if (i > 0) printf("%d", i); else printf(" ");` the space is an item.
        let branch = print.call.ancestors().find(|outer| outer.is(&["if_statement"]) || outer.is(&LOOPS));
        let is_item = format.is_empty() && branch.is_some_and(|branch| branch.field("alternative").is_some());
        if format != print.format && !is_item {
            edits.push(print.rewritten(&format)?);
        }
    }
    Some(edits)
}

fn after_each_but_last(its_loop: Site, separator: &str) -> Option<Vec<Edit>> {
    append(its_loop, &format!("if ({}) {}", is_before_end(its_loop)?, Format::plain(separator).statement()))
}

fn before_each_but_first(its_loop: Site, mut edits: Vec<Edit>, separator: &str) -> Option<Vec<Edit>> {
    let guarded = format!("if ({}) {}", Counter::of(its_loop)?.is_past_start(), Format::plain(separator).statement());
    let body = its_loop.body()?;
    // If the first statement printed only the separator, the new one takes its place.
    let first = if body.is(&["compound_statement"]) { *body.children().first()? } else { body };
    match edits.first_mut() {
        Some(removal) if removal.range.contains(&first.range().start) && removal.with.is_empty() => {
            *removal = first.replace(guarded);
        }
        _ => edits.extend(its_loop.prepend(&guarded)?),
    }
    Some(edits)
}

/// The items that later statements add to the same line each get the separator in front.
fn before_later_items(its_loop: Site, prints: &[Print], separator: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in its_loop.following() {
        for print in prints.iter().filter(|print| print.is_inside(statement)) {
            if print.format.only_text().is_some_and(|text| text.starts_with('\n')) {
                return edits;
            }
            let mut format = without(&print.format, separator);
            if !format.is_empty() {
                format.texts[0].insert_str(0, separator);
            }
            if format != print.format {
                edits.extend(print.rewritten(&format));
            }
        }
    }
    edits
}

/// The format without the separator at its end, or else at its start.
fn without(format: &Format, separator: &str) -> Format {
    let mut format = format.clone();
    if let Some(shorter) = format.last_text().strip_suffix(separator).map(String::from) {
        *format.last_text() = shorter;
    } else if let Some(shorter) = format.texts[0].strip_prefix(separator) {
        format.texts[0] = shorter.into();
    }
    format
}
