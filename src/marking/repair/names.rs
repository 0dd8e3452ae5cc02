//! The edits of names and headers that the compiler does not know.

use std::collections::{BTreeMap, BTreeSet};

use super::site::{Site, edit, text};
use super::tokens::{line, tokens};
use super::unused::drop_declarator;
use super::{Candidate, Kind};
use crate::program::source::{Edit, Outline, Source, tokens as source_tokens, words};

/// The words of C and of its library that a beginner uses.
const WORDS: &str = "break case char const continue default define do double else enum float for goto if include int long main \
    return sizeof static struct switch typedef unsigned void while EOF NULL atoi exit fflush fgets getchar gets memset printf \
    putchar puts scanf sprintf stdin strcmp strcpy strlen system";

/// Each header has the names that a beginner takes from it, and that stop the compiler without it.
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

/// Mends a line, counted from 0, that was meant to be an `#include`.
pub fn header(source: &Source, row: usize) -> Option<Candidate> {
    let range = line(source, row)?;
    let written = text(&source.text()[range.clone()]);
    let mut words = written.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let directive = words.next()?;
    let has_lost_its_start = "include".ends_with(directive) && written.contains(".h");
    if distance(directive, "include") > 2 && !has_lost_its_start {
        return None;
    }
    let name = words.next()?;
    let (apart, header) =
        HEADERS.iter().map(|(header, _)| (distance(name, header.trim_end_matches(".h")), header)).min()?;
    let right = format!("#include <{header}>");
    if apart > 2 || written.trim() == right {
        return None;
    }
    Some(Candidate::new(Kind::Header, vec![edit(range, right)]))
}

/// Takes the `;` from the end of each `#define` that is on a line, counted from 0, or is used there.
pub fn macro_semicolons(source: &Source, row: usize) -> Vec<Candidate> {
    let on_line: Vec<_> = words(&source.text()[line(source, row).unwrap_or_default()]).collect();
    let candidate = |definition: Site| {
        let name = definition.of(&["preproc_def"])?.field("name")?.text();
        let value = definition.field("value")?;
        let last = source_tokens(&source.text()[value.range()]).last().filter(|last| last.text == b";")?;
        let at = value.range().start + last.range.start;
        on_line.contains(&&*name).then(|| Candidate::new(Kind::MacroSemicolon, vec![edit(at..at + 1, "")]))
    };
    Site::all(source).into_iter().filter_map(candidate).collect()
}

/// How unlikely a change of spelling is. The fields are in the order of their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Unlikelihood {
    distance: usize,
    /// A word that is written often is seldom the misspelt one.
    uses: usize,
    compiler_knows_it: bool,
}

/// Respells the name that is `unknown` to the compiler, or else any word on or just before the line that may be a
/// keyword. The likeliest candidate comes first.
pub fn spellings(source: &Source, row: usize, unknown: Option<&str>) -> Vec<Candidate> {
    let mut uses = BTreeMap::<String, Vec<Site>>::new();
    for token in tokens(source) {
        if token.kind().ends_with("identifier") || token.is(&["preproc_directive"]) {
            uses.entry(token.text()).or_default().push(token);
        }
    }
    let mut found = Vec::new();
    for (word, places) in uses.iter().filter(|(word, _)| word.len() < 60) {
        let is_rare = places.len() < 3;
        let is_near = places.iter().any(|place| (row.saturating_sub(1)..=row).contains(&place.row()));
        let maybe_meant = match unknown {
            Some(unknown) if unknown == word => uses.keys().cloned().chain(keywords_like(word)).collect(),
            // The definition may be the one that is misspelt, as with `mian`.
            Some(unknown) if is_rare => vec![unknown.to_owned()],
            None if is_rare && is_near && word.len() > 1 => keywords_like(word),
            _ => Vec::new(),
        };
        let most_apart = if unknown.is_some() { ((word.len() + 1) / 4).min(3) } else { 1 };
        for (distance, spelling) in respellings(word, maybe_meant, most_apart) {
            let rank = Unlikelihood { distance, uses: places.len(), compiler_knows_it: unknown != Some(word.as_str()) };
            let edits = places.iter().map(|place| place.replace(&spelling)).collect();
            found.push((rank, Candidate::new(Kind::Spelling, edits)));
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, candidate)| candidate).collect()
}

/// All of [`WORDS`], with a `#` in front if the word has one.
fn keywords_like(word: &str) -> Vec<String> {
    let hash = if word.starts_with('#') { "#" } else { "" };
    WORDS.split_whitespace().map(|known| format!("{hash}{known}")).collect()
}

/// Those of the `others` that are near to the word, and C's form of it if it is foreign. Each comes with its distance.
fn respellings(word: &str, others: Vec<String>, most_apart: usize) -> Vec<(usize, String)> {
    let measured = others.into_iter().map(|other| (distance(word, &other), other));
    let near = measured.filter(|(apart, other)| *apart <= most_apart && other != word);
    let translated = FOREIGN.iter().filter(|(foreign, _)| *foreign == word).map(|(_, in_c)| (0, (*in_c).to_owned()));
    near.chain(translated).collect()
}

/// Joins two words on a line, counted from 0, into a name that the file has elsewhere: `int count 1;` into `int count1;`.
pub fn split_name(source: &Source, row: usize) -> Option<Candidate> {
    let line = line(source, row)?;
    let on_line: Vec<_> = source_tokens(&source.text()[line.clone()]).collect();
    let names: BTreeSet<_> = words(source.text()).collect();
    on_line.windows(2).find_map(|pair| {
        let joined = format!("{}{}", pair[0].word()?, text(pair[1].text));
        let range = line.start + pair[0].range.start..line.start + pair[1].range.end;
        names.contains(&*joined).then(|| Candidate::new(Kind::Spelling, vec![edit(range, &joined)]))
    })
}

/// A name that never gets a value may be short for the one variable that starts with it, as `n` is for `number`.
pub fn short_name(source: &Source, row: usize, name: &str) -> Option<Candidate> {
    let uses: Vec<_> = tokens(source).into_iter().filter(|token| token.text() == name).collect();
    let variables = uses.iter().find(|place| place.row() == row)?.variables();
    let longer = variables.iter().filter(|variable| variable.name.starts_with(name));
    let meant = longer.clone().min_by_key(|variable| variable.name.len())?;
    if gets_value(source, name) || !longer.clone().all(|other| other.name.starts_with(&meant.name)) {
        return None;
    }
    Some(Candidate::new(Kind::Spelling, uses.iter().map(|place| place.replace(&meant.name)).collect()))
}

fn gets_value(source: &Source, name: &str) -> bool {
    let tokens: Vec<_> = tokens(source).into_iter().map(Site::text).collect();
    tokens.windows(2).any(|pair| pair == [name, "="] || pair == ["&", name])
}

/// Gives a name that is used on this line the one declaration that it needs.
pub fn declaration(source: &Source, row: usize, name: &str) -> Option<Candidate> {
    let sites = Site::all(source);
    if let Some(edits) = sites.iter().filter(|site| site.row() == row).find_map(|&site| move_types_to_parameters(site))
    {
        return Some(Candidate::new(Kind::Declaration, edits));
    }
    let edit = add_header(name)
        .or_else(|| add_prototype(source, &sites, name))
        .or_else(|| drop_second_declaration(&sites, row, name))
        .or_else(|| add_variable(source, &sites, row, name))?;
    Some(Candidate::new(Kind::Declaration, vec![edit]))
}

fn add_header(name: &str) -> Option<Edit> {
    let (header, _) = HEADERS.iter().find(|(_, names)| names.contains(&name))?;
    Some(edit(0..0, format!("#include <{header}>\n")))
}

fn add_prototype(source: &Source, sites: &[Site], name: &str) -> Option<Edit> {
    let outline = Outline::of([source]);
    let definition = Site { source, node: outline.functions.get(name)?.name }.function()?;
    let heading = text(&source.text()[definition.range().start..definition.field("declarator")?.range().end]);
    let first_function = sites.iter().find(|site| site.is(&["function_definition"]))?;
    Some(first_function.before(heading + ";\n\n"))
}

/// `f(a, b) { int a, b;` becomes `f(int a, int b) {`.
fn move_types_to_parameters(declaration: Site) -> Option<Vec<Edit>> {
    let type_name = declaration.of(&["declaration"])?.field("type")?.text();
    let parameters = declaration.function()?.field("declarator")?.field("parameters")?.children();
    let mut edits = vec![declaration.delete()];
    for declarator in declaration.fields("declarator") {
        let parameter = parameters.iter().find(|parameter| parameter.text() == declarator.text())?;
        edits.push(parameter.before(format!("{type_name} ")));
    }
    Some(edits)
}

/// `int n = 1;` becomes `n = 1;`, and `int n;` goes.
fn drop_second_declaration(sites: &[Site], row: usize, name: &str) -> Option<Edit> {
    for site in sites.iter().filter(|site| site.row() == row && site.is(&["declaration"])) {
        let variables = site.declares();
        let Some(variable) = variables.iter().rfind(|variable| variable.name == name) else { continue };
        if !variable.has_first_value() {
            return drop_declarator(variable.site);
        }
        return Some(edit(site.range().start..variables[0].site.range().start, ""));
    }
    None
}

fn add_variable(source: &Source, sites: &[Site], row: usize, name: &str) -> Option<Edit> {
    // A name that never gets a value needs more than a declaration.
    if !gets_value(source, name) {
        return None;
    }
    let function =
        sites.iter().find(|site| site.is(&["function_definition"]) && site.node.end_position().row >= row)?;
    let is_too_late = |child: &Site| !child.is(&["declaration"]) || child.mentions(name);
    Some(function.field("body")?.children().into_iter().find(is_too_late)?.line_before(&format!("int {name};")))
}
