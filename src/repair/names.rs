//! The edits of names and headers that the compiler does not know.

use std::collections::BTreeMap;

use super::site::{Site, edit, text};
use super::tokens::{line, tokens};
use super::{Candidate, Kind};
use crate::source::{Outline, Source};

const WORDS: &str = "break case char const continue default define do double else enum float for goto if include int long main \
    return sizeof static struct switch typedef unsigned void while EOF NULL atoi exit fflush fgets getchar gets memset printf \
    putchar puts scanf sprintf stdin strcmp strcpy strlen system";

/// Each with the names that a beginner takes from it, and that stop the compiler without it.
#[rustfmt::skip]
const HEADERS: &[(&str, &[&str])] = &[
    ("stdio.h", &["EOF", "FILE", "NULL", "stdin", "stdout"]), ("stdbool.h", &["bool", "false", "true"]), ("stdlib.h", &["EXIT_SUCCESS"]),
    ("string.h", &[]), ("math.h", &[]), ("time.h", &["time_t"]), ("ctype.h", &[]), ("conio.h", &[]), ("windows.h", &[]),
];

/// The words of other languages, and the letter that looks like a digit.
#[rustfmt::skip]
const FOREIGN: &[(&str, &str)] = &[("and", "&&"), ("or", "||"), ("elseif", "else if"), ("elif", "else if"), ("o", "0"), ("O", "0")];

fn distance(one: &str, other: &str) -> usize {
    strsim::osa_distance(&one.to_lowercase(), &other.to_lowercase())
}

/// For a line that was meant to be an `#include`, counted from 0.
pub fn header(source: &Source, row: usize) -> Option<Candidate> {
    let range = line(source, row)?;
    let own = text(&source.text()[range.clone()]);
    let mut words = own.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.next().filter(|word| distance(word, "include") <= 2)?;
    let name = words.next()?;
    let (apart, header) =
        HEADERS.iter().map(|(header, _)| (distance(name, header.trim_end_matches(".h")), header)).min()?;
    let right = format!("#include <{header}>");
    (apart <= 2 && own.trim() != right).then(|| Candidate::new(Kind::Header, vec![edit(range, right)]))
}

/// For the name that the compiler lacks, or else for any word on or just before the line that may be a keyword.
pub fn spellings(source: &Source, row: usize, unknown: Option<&str>) -> Vec<Candidate> {
    let tokens = tokens(source);
    let mut uses = BTreeMap::<String, Vec<&Site>>::new();
    let words = tokens.iter().filter(|own| own.kind().ends_with("identifier") || own.is(&["preproc_directive"]));
    words.for_each(|own| uses.entry(own.text()).or_default().push(own));
    let mut found = Vec::new();
    for (word, places) in uses.iter().filter(|(word, _)| word.len() < 60) {
        let is_near = places.iter().any(|own| (row.saturating_sub(1)..=row).contains(&own.node.start_position().row));
        let (is_unknown, hash) = (Some(&**word) == unknown, if word.starts_with('#') { "#" } else { "" });
        let keywords = WORDS.split_whitespace().map(|known| format!("{hash}{known}"));
        let others: Vec<_> = match () {
            () if is_unknown => uses.keys().cloned().chain(keywords).collect(),
            () if unknown.is_none() && is_near && word.len() > 1 && places.len() < 3 => keywords.collect(),
            // The definition may be the one that is misspelt, as with `mian`.
            () => unknown.filter(|_| places.len() < 3).map(String::from).into_iter().collect(),
        };
        let most = if unknown.is_some() { ((word.len() + 1) / 4).min(3) } else { 1 };
        let near = others
            .into_iter()
            .map(|other| (distance(word, &other), other))
            .filter(|(apart, other)| *apart <= most && other != word);
        let foreign = FOREIGN.iter().filter(|(foreign, _)| foreign == word).map(|(_, own)| (0, (*own).to_owned()));
        for (apart, other) in near.chain(foreign) {
            found.push((
                (apart, places.len(), !is_unknown),
                Candidate::new(Kind::Spelling, places.iter().map(|own| own.replace(&other)).collect()),
            ));
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, candidate)| candidate).collect()
}

/// What would declare a name that is used on this line: its header, its prototype, or a new `int`.
pub fn declarations(source: &Source, row: usize, name: &str) -> Vec<Candidate> {
    let sites = Site::all(source);
    let function = sites.iter().find(|own| own.is(&["function_definition"]) && own.node.end_position().row >= row);
    let header = HEADERS
        .iter()
        .find(|(_, names)| names.contains(&name))
        .map(|(header, _)| edit(0..0, format!("#include <{header}>\n")));
    let prototype = Outline::of([source]).functions.get(name).and_then(|own| {
        let definition = Site { source, node: own.name }.function()?;
        let heading = text(&source.text()[definition.range().start..definition.field("declarator")?.range().end]);
        Some(sites.iter().find(|own| own.is(&["function_definition"]))?.before(heading + ";\n\n"))
    });
    // A name that never gets a value needs more than a declaration.
    let tokens: Vec<_> = tokens(source).into_iter().map(Site::text).collect();
    let is_set = tokens.windows(2).any(|pair| pair == [name, "="] || pair == ["&", name]);
    let first = function.filter(|_| is_set).and_then(|own| own.field("body")?.children().first().copied());
    let variable = first.map(|first| first.line_before(&format!("int {name};")));
    let is_declared =
        |own: &&Site| own.node.start_position().row == row && own.declares().iter().any(|own| own.name == name);
    let repeated = sites.iter().filter(is_declared).find_map(|own| {
        let declarator = own.of(&["declaration"])?.field("declarator")?;
        Some(if declarator.field("value").is_some() {
            edit(own.range().start..declarator.range().start, "")
        } else {
            own.delete()
        })
    });
    let edits = header.or(prototype).or(repeated).or(variable);
    edits.into_iter().map(|edit| Candidate::new(Kind::Declaration, vec![edit])).collect()
}
