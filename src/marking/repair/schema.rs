//! Builds many candidates into one program, which chooses among them at run time: a mutant schema (Untch, Offutt and
//! Harrold, 1993). It only sifts candidates, so it may differ from a fresh build in what C leaves undefined.
//!
//! With one candidate for `a <= b`, that expression becomes, in short, `__ttt_v == 1 ? (a < b) : (a <= b)`. A run that
//! is started as variant 1 then plays the candidate, and variant 0 plays the program as it is.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::kinds::{Method, Reach};
use super::site::{Site, edit, text};
use super::{Candidate, Chain};
use crate::program::source::{Edit, Source, declared};
use crate::program::toolchain::{Error, Program, Toolchain};

/// Loops count their rounds, so that a candidate that hangs ends soon, and at the same place on every machine.
/// Without `const`, a table can be changed.
const PRELUDE: &str = "unsigned __ttt_variant(void); void __ttt_reach(unsigned); static unsigned __ttt_v, __ttt_rounds;
#define __ttt_round() (++__ttt_rounds > 400000 && (__builtin_exit(1), 0))
#define while(...) while (__ttt_round(), (__VA_ARGS__))
#define for(...) for (__VA_ARGS__) if (__ttt_round()) {} else
#define goto if (__ttt_round()) {} else goto
#define const
";

/// It starts the line of each candidate's code, so that an error there is laid to it.
const TAG: &str = "/*ttt ";

/// A schema whose candidates do not all compile is built again without them so many times. gcc tells of
/// an unknown name only once in a function, so one try may not find them all.
const MOST_TRIES: usize = 8;

/// Code around a range of the source. Of two around the same range, the earlier is outside.
pub struct Wrap {
    pub range: Range<usize>,
    pub before: String,
    pub after: String,
}

/// The part of the source that stands in the schema once for each of its candidates.
///
/// Hosts are sorted only to bring those that are equal together, and to number the variants alike in every run.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Host {
    /// One statement, or several in a row.
    Statements(Span),
    Expression(Span),
    /// A first value that is set before the program starts, and so cannot depend on the variant. Each candidate assigns
    /// its value to `target`, such as `table[1][2]`, at the byte `assigned_at`.
    Static {
        value: Span,
        target: String,
        assigned_at: usize,
    },
}

/// A range of bytes that can be sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    start: usize,
    end: usize,
}

impl Span {
    fn of(site: Site) -> Self {
        Self::between(site, site)
    }

    fn between(first: Site, last: Site) -> Self {
        Self { start: first.range().start, end: last.range().end }
    }
}

impl Host {
    fn range(&self) -> Range<usize> {
        let (Self::Statements(span) | Self::Expression(span) | Self::Static { value: span, .. }) = self;
        span.start..span.end
    }
}

/// A candidate that has a host, with its index among all the candidates.
struct Guest<'a> {
    host: Host,
    index: usize,
    candidate: &'a Candidate,
}

/// A candidate with the number by which a run chooses it.
struct Variant<'a> {
    number: usize,
    candidate: &'a Candidate,
}

/// Where a half of a [`Wrap`] goes. Halves at the same byte are sorted so that the wraps nest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    byte: usize,
    half: Half,
}

/// The variants are in the order in which they stand at one byte. `order` is that of the wraps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Half {
    /// The halves of the wraps of no length come first: the `after`s from the inside out, and then the `before`s.
    EmptyAfter {
        order: Reverse<usize>,
    },
    EmptyBefore {
        order: usize,
    },
    /// Then the wraps that end here close, from the inside out.
    After {
        length: usize,
        order: Reverse<usize>,
    },
    /// Then those that start here open, from the outside in.
    Before {
        length: Reverse<usize>,
        order: usize,
    },
}

pub struct Built {
    /// The text that the compiler saw.
    source: Arc<Source>,
    pub program: Result<Program, Error>,
}

/// Builds the program with this code added.
pub fn build(toolchain: &Toolchain, chain: &Chain, mut wraps: Vec<Wrap>) -> Built {
    if let Some(at) = main_start(&chain.source) {
        wraps.insert(0, Wrap { range: at..at, before: "__ttt_v = __ttt_variant();".into(), after: String::new() });
    }
    let mut halves = Vec::new();
    for (order, Wrap { range, before, after }) in wraps.into_iter().enumerate() {
        let length = range.len();
        let (opening, closing) = if length == 0 {
            (Half::EmptyBefore { order }, Half::EmptyAfter { order: Reverse(order) })
        } else {
            (Half::Before { length: Reverse(length), order }, Half::After { length, order: Reverse(order) })
        };
        halves.push((Place { byte: range.start, half: opening }, before));
        halves.push((Place { byte: range.end, half: closing }, after));
    }
    halves.sort_by_key(|(place, _)| *place);
    let mut edits = vec![edit(0..0, PRELUDE)];
    edits.extend(halves.into_iter().map(|(place, code)| edit(place.byte..place.byte, code)));
    let schema = chain.edited(&edits);
    let program = Program::compile_variants(toolchain, &schema.sources());
    Built { source: schema.source, program }
}

/// The byte after the `{` of `main`.
fn main_start(source: &Source) -> Option<usize> {
    let root = Site { source, node: source.root()? };
    let is_main = |definition: &Site| {
        let declared = definition.field("declarator").and_then(|declarator| declared(declarator.node));
        declared.is_some_and(|(name, _)| source.text_of(name) == "main")
    };
    Some(root.children().into_iter().filter(is_main).find_map(|main| main.field("body"))?.range().start + 1)
}

/// How many bytes a candidate adds to a schema, or `None` if it needs a build of its own, as an edit of a macro does.
pub fn weight(source: &Source, candidate: &Candidate) -> Option<usize> {
    Some(host(source, candidate)?.range().len() + 20)
}

/// Gives each candidate its program, or `None` if it does not compile.
pub fn programs(toolchain: &Toolchain, chain: &Chain, candidates: &[&Candidate]) -> Vec<Option<Program>> {
    let mut programs = vec![None; candidates.len()];
    let mut guests = Vec::new();
    for (index, &candidate) in candidates.iter().enumerate() {
        match host(&chain.source, candidate) {
            Some(host) => guests.push(Guest { host, index, candidate }),
            None => programs[index] = build(toolchain, &chain.edited(&candidate.edits), Vec::new()).program.ok(),
        }
    }
    guests.sort_by(|one, other| one.host.cmp(&other.host));
    if let Some(schema) = build_those_that_compile(toolchain, chain, &mut guests) {
        for (number, guest) in (1..).zip(guests) {
            programs[guest.index] = Some(schema.variant(number));
        }
    }
    programs
}

/// Builds one program for the guests, and drops those that stop it from compiling. Variant 1 is the first that is left.
fn build_those_that_compile(toolchain: &Toolchain, chain: &Chain, guests: &mut Vec<Guest>) -> Option<Program> {
    let source = &*chain.source;
    for tries in 0..MOST_TRIES.min(guests.len()) {
        // A brace too many is an error only further on, in the code of other candidates.
        if tries == MOST_TRIES / 2 && parses(source) {
            guests.retain(|guest| parses(&source.edited(&guest.candidate.edits)));
        }
        let mut by_host = BTreeMap::<&Host, Vec<Variant>>::new();
        for (number, guest) in (1..).zip(guests.iter()) {
            by_host.entry(&guest.host).or_default().push(Variant { number, candidate: guest.candidate });
        }
        let wraps = by_host.into_iter().flat_map(|(host, variants)| wraps(source, host, &variants));
        let built = build(toolchain, chain, wraps.collect());
        let faulty = match built.program {
            Ok(program) => return Some(program),
            Err(error) => variants_at_fault(&built.source, &error),
        };
        if faulty.is_empty() {
            return None;
        }
        let mut number = 0;
        guests.retain(|_| {
            number += 1;
            !faulty.contains(&number)
        });
    }
    None
}

fn parses(source: &Source) -> bool {
    source.root().is_some_and(|root| !root.has_error())
}

/// Lays each of the compiler's errors to the variant whose [`TAG`] is the last before it.
fn variants_at_fault(schema: &Source, error: &Error) -> Vec<usize> {
    let text = schema.whole();
    let lines: Vec<_> = text.lines().collect();
    let number_in_tag = |line: &&str| line.strip_prefix(TAG)?.split('*').next()?.parse().ok();
    let messages = error.messages();
    messages.iter().filter_map(|message| lines.iter().take(message.line).rev().find_map(number_in_tag)).collect()
}

fn host(source: &Source, candidate: &Candidate) -> Option<Host> {
    let Method::Play(reach, ..) = candidate.kind.row().method else { return None };
    // A line that goes takes its white space with it.
    let span = trimmed(source.text(), candidate.span());
    let inner = site_of(source, &span, reach)?;
    match reach {
        Reach::Expression => {
            let whole = whole_expression(inner)?;
            let context =
                whole.ancestors().find(|outer| !is_part_of_expression(*outer) && !outer.is(&["initializer_list"]))?;
            match context.kind() {
                "init_declarator" if is_static(context.parent()?) => static_host(whole, context),
                // C wants a constant here, so the choice is made further out.
                "array_declarator" | "case_statement" | "enumerator" => statement_host(inner, &span, candidate),
                kind if kind.starts_with("preproc_") => None,
                _ => Some(Host::Expression(Span::of(whole))),
            }
        }
        Reach::Statement => statement_host(inner, &span, candidate),
        Reach::Neighbours => neighbours_host(inner, &span),
        Reach::File => None,
    }
}

fn trimmed(text: &[u8], range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_ascii_start().len();
    start..start + text[start..range.end].trim_ascii_end().len()
}

/// The smallest node that holds the span. An insertion belongs to the word that it follows, or else to what follows it.
fn site_of<'a>(source: &'a Source, span: &Range<usize>, reach: Reach) -> Option<Site<'a>> {
    let byte_before = source.text()[..span.start].last().copied().unwrap_or(b' ');
    let starts_something = b" \t\n(,[=!&|".contains(&byte_before) || byte_before == b';' && reach == Reach::Expression;
    let bytes = if !span.is_empty() {
        span.clone()
    } else if starts_something {
        span.start..span.start + 1
    } else {
        span.start - 1..span.start
    };
    Some(Site { source, node: source.root()?.descendant_for_byte_range(bytes.start, bytes.end)? })
}

fn is_part_of_expression(site: Site) -> bool {
    site.kind().ends_with("_expression") || site.is(&["argument_list", "char_literal", "string_literal"])
}

/// The expression around a site that can be chosen as a whole.
fn whole_expression(inner: Site) -> Option<Site> {
    let whole = inner.outwards().find(|site| site.node.is_named() && !needs_its_parent(*site))?;
    if whole.is(&["preproc_arg"]) || whole.is_statement() { None } else { Some(whole) }
}

fn needs_its_parent(site: Site) -> bool {
    let Some(parent) = site.parent().filter(|parent| is_part_of_expression(*parent)) else { return false };
    // A long condition is cut into its parts, unless the edit may regroup them.
    let is_part_of_condition = parent.is_binary(&["&&", "||"]) && !site.is_binary(&["&&", "||"]);
    let is_head_of_statement =
        || parent.is(&["parenthesized_expression"]) && parent.parent().is_some_and(Site::is_statement);
    !is_part_of_condition && !is_head_of_statement()
}

fn is_static(declaration: Site) -> bool {
    let is_global = declaration.parent().is_some_and(|outer| Some(outer.node) == declaration.source.root());
    is_global || declaration.text().starts_with("static")
}

/// The statement of the block that holds the edit, with the one before it and the one after it.
fn neighbours_host(inner: Site, span: &Range<usize>) -> Option<Host> {
    let block = inner.ancestors().find(|outer| outer.is(&["compound_statement"]))?.children();
    let at = block.iter().position(|child| child.range().end > span.start)?;
    let run: Vec<_> =
        block.into_iter().skip(at.saturating_sub(1)).take(3).filter(|child| child.is_statement()).collect();
    Some(Host::Statements(Span::between(*run.first()?, *run.last()?)))
}

/// The smallest statement that holds the edit. Of a block, only the statements that the edit touches are taken.
fn statement_host(inner: Site, span: &Range<usize>, candidate: &Candidate) -> Option<Host> {
    // A new line goes after all that ends there, and not into the innermost body.
    let ends_in_insertion = candidate.edits.last().is_some_and(|last| last.range.is_empty());
    let ends_there =
        |outer: Site| outer.range().end == span.end && (outer.is_statement() || outer.is(&["else_clause"]));
    let is_passed = |site: &Site| ends_in_insertion && site.parent().is_some_and(ends_there);
    let statement = inner.outwards().find(|site| site.is_statement() && !is_passed(site))?;

    let is_touched = |child: &Site| child.range().start <= span.end && span.start <= child.range().end;
    let touched: Vec<_> = statement.children().into_iter().filter(is_touched).collect();
    let is_run = statement.is(&["compound_statement"]) && touched.iter().all(|child| child.is_statement());
    Some(Host::Statements(match touched[..] {
        [first, .., last] if is_run && span.end < statement.range().end => Span::between(first, last),
        _ => Span::of(statement),
    }))
}

fn static_host(value: Site, declarator: Site) -> Option<Host> {
    let mut indexes = String::new();
    let mut element = value;
    while let Some(list) = element.parent().and_then(|parent| parent.of(&["initializer_list"])) {
        let index = list.children().iter().position(|child| child.node == element.node)?;
        indexes.insert_str(0, &format!("[{index}]"));
        element = list;
    }
    let (name, _) = declared(declarator.node)?;
    let target = format!("{}{indexes}", value.source.text_of(name));
    let declaration_end = declarator.parent()?.range().end;
    let is_local = declarator.ancestors().any(Site::is_statement);
    let assigned_at =
        if is_local { declaration_end } else { main_start(value.source).filter(|&main| main > declaration_end)? };
    Some(Host::Static { value: Span::of(value), target, assigned_at })
}

/// The code that chooses among the variants of one host. They are numbered without a gap, so one test passes them all by.
fn wraps(source: &Source, host: &Host, variants: &[Variant]) -> Vec<Wrap> {
    let range = host.range();
    let branches = |branch: &dyn Fn(usize, String) -> String| -> String {
        let mut all = String::new();
        for Variant { number, candidate } in variants {
            let code = edited(source, host.range(), candidate.main_edits()) + "\n";
            all += &format!("\n{TAG}{number}*/{}", branch(*number, code));
        }
        all
    };
    let first = variants[0].number;
    let is_chosen = format!("__ttt_v - {first} < {}", variants.len());
    match host {
        Host::Expression(_) => {
            let unedited = text(&source.text()[range.clone()]);
            let branches = branches(&|number, code| format!("__ttt_v == {number} ? ({code}) :"));
            vec![Wrap { range, before: format!("({is_chosen} ? {branches} ({unedited}\n) : ("), after: "))".into() }]
        }
        Host::Static { target, assigned_at, .. } => {
            let before = branches(&|number, code| format!("if (__ttt_v == {number}) {target} = {code};"));
            vec![Wrap { range: *assigned_at..*assigned_at, before, after: String::new() }]
        }
        Host::Statements(_) => {
            let node = source.root().and_then(|root| root.descendant_for_byte_range(range.start, range.end));
            let smallest = node.map(|node| Site { source, node });
            let labels = smallest.map(|site| local_labels(site, &range)).unwrap_or_default();
            let branches = branches(&|number, code| format!("if (__ttt_v == {number}) {{ {labels} {code} }}"));
            let mut wraps = Vec::new();
            // A single statement may be the body of an `if` or a loop, and must stay one statement.
            if smallest.is_some_and(|site| site.range() == range) {
                wraps.push(Wrap { range: range.clone(), before: "{".into(), after: "}".into() });
            }
            let before = format!("if ({is_chosen}) {{ {branches} goto __ttt_{first}; }}");
            wraps.push(Wrap { range, before, after: format!("__ttt_{first}:;") });
            wraps
        }
    }
}

/// Declares the labels in a range as local, so that each copy of the code can have them.
fn local_labels(site: Site, range: &Range<usize>) -> String {
    let inside = site.descendants().into_iter().filter(|part| range.contains(&part.range().start));
    let labels = inside.filter_map(|part| part.of(&["labeled_statement"])?.field("label"));
    labels.map(|label| format!("__label__ {};", label.text())).collect()
}

/// A range of the text with these edits, which may reach a little past it.
fn edited(source: &Source, range: Range<usize>, edits: &[Edit]) -> String {
    let (mut code, mut from) = (String::new(), range.start);
    for edit in edits {
        code += &(text(&source.text()[from..edit.range.start.max(from)]) + &text(&edit.with));
        from = edit.range.end.max(from);
    }
    code + &text(&source.text()[from..range.end.max(from)])
}
