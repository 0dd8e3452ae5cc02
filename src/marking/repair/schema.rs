//! Builds many candidates into one program, which chooses among them at run time: a mutant schema (Untch, Offutt and
//! Harrold, 1993). It only sifts candidates, so it may differ from a fresh build in what C leaves undefined.
//!
//! With one candidate for `a <= b`, that expression becomes, in short, `__ttt_v == 1 ? (a < b) : (a <= b)`. A run that
//! is started as variant 1 then plays the candidate, and variant 0 plays the program as it is.
//!
//! The expression or the statements that are copied to hold an edit are its *host*. A [`Site`] is a node of the syntax
//! tree, and a [`Chain`] is the source with the edits that have been accepted so far.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::bench::{Bench, Entrant};
use super::budget::{Budget, WORK_PER_BYTE, has_steps_left, work_of_build};
use super::kinds::Reach;
use super::site::{Site, edit, text};
use super::{Candidate, Chain};
use crate::program::process::Ending;
use crate::program::source::{Edit, Source, declared};
use crate::program::toolchain::{Error, Program, Toolchain};

/// Loops count their rounds, so that a candidate that hangs ends soon, and at the same place on every machine.
/// Without `const`, a table can be changed.
const PRELUDE: &str = "unsigned __ttt_variant(void); void __ttt_reach(unsigned); static unsigned __ttt_v, __ttt_rounds, __ttt_most = 400000;
#define __ttt_round() (++__ttt_rounds > __ttt_most && (__builtin_exit(113), 0))
#define while(...) while (__ttt_round(), (__VA_ARGS__))
#define for(...) for (__VA_ARGS__) if (__ttt_round()) {} else
#define goto if (__ttt_round()) {} else goto
#define const
";

/// `main` starts with this. The top byte of the variant's number gives the [`Rounds`], unless it is 0.
const START: &str =
    "__ttt_v = __ttt_variant(); if (__ttt_v >> 24) __ttt_most = 1u << (__ttt_v >> 24); __ttt_v &= 0xffffff;";

/// How a run ends whose loops have had all their rounds.
pub const OUT_OF_ROUNDS: Ending = Ending::Exited(113);

/// How many rounds the loops of one run may take in all, as a power of two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rounds(pub usize);

impl Rounds {
    /// The variant of a schema, with this limit.
    pub fn of(self, schema: &Program, variant: usize) -> Program {
        schema.variant(self.0 << 24 | variant)
    }

    /// What it costs to take them all.
    pub fn work(self) -> usize {
        (1 << self.0) / 200
    }
}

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

/// A candidate with its place in a schema.
#[derive(Clone)]
pub(super) struct Guest<'a> {
    /// There are none if it needs a build of its own, as an edit of a macro does.
    parts: Vec<Part<'a>>,
    /// Its index among all the candidates.
    index: usize,
    candidate: &'a Candidate,
}

/// Those of a candidate's edits that lie in one host.
#[derive(Clone)]
struct Part<'a> {
    host: Host,
    edits: &'a [Edit],
}

/// A part of a candidate, with the number by which a run chooses it.
struct Variant<'a> {
    number: usize,
    edits: &'a [Edit],
}

/// Where a half of a [`Wrap`] goes. Halves at the same byte are sorted so that the wraps nest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    byte: usize,
    half: Half,
}

/// Halves at one byte are written in the order of this list. `order` is that of the wraps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Half {
    /// The halves of the wraps of no length come first: the `after`s from the inside out, and then the `before`s. Such a
    /// wrap is a plain insertion, and uses only one of its halves.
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
    // The variant is known before all else, since the whole body of `main` may be a host.
    if let Some(body) = main_body(&chain.source) {
        wraps.insert(0, Wrap { range: body, before: format!("{{ {START}"), after: "}".into() });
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

fn main_body(source: &Source) -> Option<Range<usize>> {
    let root = Site { source, node: source.root()? };
    let is_main = |definition: &Site| {
        let declared = definition.field("declarator").and_then(|declarator| declared(declarator.node));
        declared.is_some_and(|(name, _)| source.text_of(name) == "main")
    };
    Some(root.children().into_iter().filter(is_main).find_map(|main| main.field("body"))?.range())
}

impl Guest<'_> {
    /// How many bytes it adds to a schema, or `None` if it needs a build of its own.
    pub fn weight(&self) -> Option<usize> {
        let of_part = |part: &Part| {
            let added: usize = part.edits.iter().map(|edit| edit.with.len()).sum();
            let removed: usize = part.edits.iter().map(|edit| edit.range.len()).sum();
            (part.host.range().len() + added).saturating_sub(removed) + 20
        };
        self.parts.iter().map(of_part).reduce(|sum, more| sum + more)
    }
}

/// Finds the hosts of as many candidates as there are steps for.
pub(super) fn guests<'a>(source: &Source, candidates: &'a [Candidate]) -> Vec<Guest<'a>> {
    let guest = |(index, candidate)| Guest { parts: parts(source, candidate).unwrap_or_default(), index, candidate };
    candidates.iter().enumerate().map(guest).take_while(|_| has_steps_left()).collect()
}

/// Builds the guests, and leaves out those that do not compile. They stay in their order.
pub(super) fn build_guests<'a>(bench: &Bench, guests: &[Guest<'a>], budget: &mut Budget) -> Vec<Entrant<'a>> {
    let entrant = |guest: &Guest<'a>, schema: &Program, variant| Entrant {
        candidate: guest.candidate,
        index: guest.index,
        program: bench.rounds.of(schema, variant),
    };
    let (alone, mut together): (Vec<_>, Vec<_>) = guests.iter().partition(|guest| guest.parts.is_empty());
    let mut entrants = Vec::new();
    together.sort_by(|one, other| one.parts[0].host.cmp(&other.parts[0].host));
    if let Some(schema) = build_those_that_compile(bench, &mut together, budget) {
        entrants.extend((1..).zip(together).map(|(number, guest)| entrant(guest, &schema, number)));
    }
    for guest in alone {
        if budget.try_spend(work_of_build(bench.chain))
            && let Ok(program) = build(bench.toolchain, &bench.chain.edited(&guest.candidate.edits), Vec::new()).program
        {
            entrants.push(entrant(guest, &program, 0));
        }
    }
    entrants.sort_by_key(|entrant| entrant.index);
    entrants
}

/// Builds one program for the guests, and drops those that stop it from compiling. Variant 1 is the first that is left.
fn build_those_that_compile(bench: &Bench, guests: &mut Vec<&Guest>, budget: &mut Budget) -> Option<Program> {
    let source = &*bench.chain.source;
    for tries in 0..MOST_TRIES.min(guests.len()) {
        // A brace too many is an error only further on, in the code of other candidates.
        if tries == MOST_TRIES / 2 && parses(source) {
            let work_to_parse = source.text().len() / 4;
            guests.retain(|guest| budget.try_spend(work_to_parse) && parses(&source.edited(&guest.candidate.edits)));
        }
        if budget.spare() == 0 {
            return None;
        }
        let mut by_host = BTreeMap::<&Host, Vec<Variant>>::new();
        for (number, guest) in (1..).zip(guests.iter()) {
            for Part { host, edits } in &guest.parts {
                by_host.entry(host).or_default().push(Variant { number, edits });
            }
        }
        let wraps = by_host.into_iter().flat_map(|(host, variants)| wraps(source, host, &variants));
        let built = build(bench.toolchain, bench.chain, wraps.collect());
        let code: usize = guests.iter().filter_map(|guest| guest.weight()).sum();
        let work = work_of_build(bench.chain) + code * WORK_PER_BYTE;
        // A build that fails stops before it makes code.
        budget.spend(if built.program.is_ok() { work } else { work / 3 });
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

/// The code to copy for a candidate, or `None` if it cannot be chosen at run time.
fn parts<'a>(source: &Source, candidate: &'a Candidate) -> Option<Vec<Part<'a>>> {
    let (edits, reach) = (candidate.main_edits(), candidate.kind.reach()?);
    if reach != Reach::Scattered {
        return Some(vec![Part { host: host(source, edits, reach)?, edits }]);
    }
    let mut parts: Vec<Part> = Vec::new();
    for end in 1..=edits.len() {
        let mut start = end - 1;
        let mut its_host = host(source, &edits[start..end], reach)?;
        // Hosts of one candidate must not nest, since a copy of the outer one would lack the inner edit.
        while let Some(last) = parts.pop_if(|last| its_host.range().start < last.host.range().end) {
            start -= last.edits.len();
            if last.host.range().end >= its_host.range().end {
                its_host = last.host;
            }
        }
        parts.push(Part { host: its_host, edits: &edits[start..end] });
    }
    Some(parts)
}

fn host(source: &Source, edits: &[Edit], reach: Reach) -> Option<Host> {
    // A line that goes takes its white space with it.
    let span = trimmed(source.text(), edits.first()?.range.start..edits.last()?.range.end);
    let inner = site_of(source, &span, reach)?;
    match reach {
        Reach::Expression => {
            let whole = whole_expression(inner)?;
            let context =
                whole.ancestors().find(|outer| !is_part_of_expression(*outer) && !outer.is(&["initializer_list"]))?;
            match context.kind() {
                "init_declarator" if is_static(context.parent()?) => static_host(whole, context),
                // C wants a constant here, so the choice is made further out.
                "array_declarator" | "case_statement" | "enumerator" => statement_host(inner, &span, edits),
                kind if kind.starts_with("preproc_") => None,
                _ => Some(Host::Expression(Span::of(whole))),
            }
        }
        Reach::Statement | Reach::Scattered => statement_host(inner, &span, edits),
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
    let whole = inner.outwards().find(|site| site.node.is_named() && !cannot_be_copied_alone(*site))?;
    if whole.is(&["preproc_arg"]) || whole.is_statement() { None } else { Some(whole) }
}

fn cannot_be_copied_alone(site: Site) -> bool {
    let Some(parent) = site.parent().filter(|parent| is_part_of_expression(*parent)) else { return false };
    // An operand of `&&` or `||` can be copied alone, unless it is such a condition itself: an edit of its operator may
    // regroup the whole.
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
    let neighbours: Vec<_> =
        block.into_iter().skip(at.saturating_sub(1)).take(3).filter(|child| child.is_statement()).collect();
    Some(Host::Statements(Span::between(*neighbours.first()?, *neighbours.last()?)))
}

/// The smallest statement that holds the edit. Of a block, only the statements that the edit touches are taken.
fn statement_host(inner: Site, span: &Range<usize>, edits: &[Edit]) -> Option<Host> {
    // A statement that is inserted after `if (a) b;` follows the whole `if`, so the host is the `if` and not `b;`.
    let ends_in_insertion = edits.last().is_some_and(|last| last.range.is_empty());
    let ends_there =
        |outer: Site| outer.range().end == span.end && (outer.is_statement() || outer.is(&["else_clause"]));
    let is_inner_body = |site: &Site| ends_in_insertion && site.parent().is_some_and(ends_there);
    let statement = inner.outwards().find(|site| site.is_statement() && !is_inner_body(site))?;

    let is_touched = |child: &Site| child.range().start <= span.end && span.start <= child.range().end;
    let touched: Vec<_> = statement.children().into_iter().filter(is_touched).collect();
    let touches_only_statements =
        statement.is(&["compound_statement"]) && touched.iter().all(|child| child.is_statement());
    Some(Host::Statements(match touched[..] {
        [first, .., last] if touches_only_statements && span.end < statement.range().end => Span::between(first, last),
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
    let assigned_at = if is_local {
        declaration_end
    } else {
        main_body(value.source).map(|body| body.start + 1).filter(|&main| main > declaration_end)?
    };
    Some(Host::Static { value: Span::of(value), target, assigned_at })
}

/// The code that chooses among the variants of one host.
fn wraps(source: &Source, host: &Host, variants: &[Variant]) -> Vec<Wrap> {
    let range = host.range();
    let branches = |branch: &dyn Fn(usize, String) -> String| -> String {
        let mut all = String::new();
        for Variant { number, edits } in variants {
            let code = edited(source, host.range(), edits) + "\n";
            all += &format!("\n{TAG}{number}*/{}", branch(*number, code));
        }
        all
    };
    // Most are numbered without a gap, and `__ttt_v` is unsigned, so `v - first < count` tells whether any is chosen.
    let runs = variants.chunk_by(|one, next| one.number + 1 == next.number);
    let tests: Vec<_> = runs.map(|run| format!("__ttt_v - {} < {}", run[0].number, run.len())).collect();
    let is_chosen = tests.join(" || ");
    match host {
        Host::Expression(_) => {
            // This gives `(chosen ? v == 1 ? (edit) : (copy) : (original))`. The copy only ends the row of choices.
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
            let end = format!("__ttt_{}_{}", range.start, range.end);
            let before = format!("if ({is_chosen}) {{ {branches} goto {end}; }}");
            wraps.push(Wrap { range, before, after: format!("{end}:;") });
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
