//! Builds many candidates into one program, which chooses among them at run time: a mutant schema (Untch, Offutt and
//! Harrold, 1993). It only sifts candidates, so it may differ from a fresh build in what C leaves undefined.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::kinds::{Reach, Search};
use super::site::{Site, edit, text};
use super::{Candidate, Chain};
use crate::source::{Edit, Source, declared};
use crate::toolchain::{Error, Program, Toolchain};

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
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Host {
    /// Statements running, from one byte to another.
    Statements([usize; 2]),
    Expression([usize; 2]),
    /// A first value that is set before the program starts: its range, its place as C, and where to set that instead.
    Static([usize; 2], String, usize),
}

/// The program with this code added, and its text.
pub fn build(toolchain: &Toolchain, chain: &Chain, wraps: Vec<Wrap>) -> (Arc<Source>, Result<Program, Error>) {
    let start = main_start(&chain.source).map(|at| Wrap {
        range: at..at,
        before: "__ttt_v = __ttt_variant();".into(),
        after: String::new(),
    });
    let mut insertions = vec![((0, false, 0, 0), PRELUDE.to_owned())];
    for (order, Wrap { range, before, after }) in (0..).zip(start.into_iter().chain(wraps)) {
        let length = range.len() as isize;
        insertions
            .extend([((range.start, length > 0, -length, order), before), ((range.end, false, length, -order), after)]);
    }
    insertions.sort_by_key(|(place, _)| *place);
    let edits: Vec<_> = insertions.into_iter().map(|((at, ..), code)| edit(at..at, code)).collect();
    let schema = chain.edited(&edits);
    let program = Program::compile_variants(toolchain, &schema.sources());
    (schema.source, program)
}

fn main_start(source: &Source) -> Option<usize> {
    let root = Site { source, node: source.root()? };
    let is_main = |own: &Site| {
        own.field("declarator")
            .and_then(|own| declared(own.node))
            .is_some_and(|(name, _)| source.text_of(name) == "main")
    };
    Some(root.children().into_iter().filter(is_main).find_map(|main| main.field("body"))?.range().start + 1)
}

/// How many bytes a candidate adds to a schema, or `None` if it needs a build of its own, as an edit of a macro does.
pub fn weight(source: &Source, candidate: &Candidate) -> Option<usize> {
    let (Host::Statements([start, end]) | Host::Expression([start, end]) | Host::Static([start, end], ..)) =
        host(source, candidate)?;
    Some(end - start + 20)
}

/// A program for each candidate that compiles.
pub fn programs(toolchain: &Toolchain, chain: &Chain, candidates: &[&Candidate]) -> Vec<Option<Program>> {
    let (source, mut programs) = (&*chain.source, vec![None; candidates.len()]);
    let mut hosted = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        match host(source, candidate) {
            Some(host) => hosted.push((host, index)),
            None => programs[index] = build(toolchain, &chain.edited(&candidate.edits), Vec::new()).1.ok(),
        }
    }
    hosted.sort();
    for tries in (0..MOST_TRIES).take(hosted.len()) {
        // A brace too many is an error only further on, in the code of other candidates.
        if tries == MOST_TRIES / 2 {
            let is_broken = |source: &Source| source.root().is_none_or(|root| root.has_error());
            hosted.retain(|(_, index)| is_broken(source) || !is_broken(&source.edited(&candidates[*index].edits)));
        }
        let mut by_host = BTreeMap::<_, Vec<_>>::new();
        (1..)
            .zip(&hosted)
            .for_each(|(variant, (host, index))| by_host.entry(host).or_default().push((variant, candidates[*index])));
        let wraps = by_host.into_iter().flat_map(|(host, variants)| wraps(source, host, &variants));
        match build(toolchain, chain, wraps.collect()) {
            (_, Ok(program)) => {
                (1..).zip(hosted).for_each(|(variant, (_, index))| programs[index] = Some(program.variant(variant)));
                break;
            }
            (schema, Err(error)) => {
                let (text, mut variants) = (schema.whole(), 1..);
                let lines: Vec<_> = text.lines().collect();
                let variant = |line: usize| {
                    lines
                        .iter()
                        .take(line)
                        .rev()
                        .find_map(|line| line.strip_prefix(TAG)?.split('*').next()?.parse().ok())
                };
                let faulty: Vec<usize> = error.messages().iter().filter_map(|message| variant(message.line)).collect();
                if faulty.is_empty() {
                    break;
                }
                hosted.retain(|_| variants.next().is_some_and(|variant| !faulty.contains(&variant)));
            }
        }
    }
    programs
}

fn host(source: &Source, candidate: &Candidate) -> Option<Host> {
    let Search::Play(reach @ (Reach::Expression | Reach::Statement | Reach::Neighbours), ..) =
        candidate.kind.row().search
    else {
        return None;
    };
    let (span, text) = (candidate.span(), source.text());
    // A line that goes takes its white space with it.
    let start = span.end - text[span.clone()].trim_ascii_start().len();
    let span = start..start + text[start..span.end].trim_ascii_end().len();
    let root = source.root()?;
    let ends = |site: Site| [site.range().start, site.range().end];
    // An insertion at the end of a name belongs to that name.
    let last = text[..span.start].last().copied().unwrap_or(b' ');
    let is_after_word =
        span.is_empty() && !b" \t\n(,[=!&|".contains(&last) && (last != b';' || reach != Reach::Expression);
    let inner = Site {
        source,
        node: root.descendant_for_byte_range(
            span.start - usize::from(is_after_word),
            span.end.max(span.start + usize::from(!is_after_word)),
        )?,
    };
    let outwards = || [inner].into_iter().chain(inner.ancestors());
    if reach == Reach::Expression {
        let is_part = |own: &Site| {
            own.kind().ends_with("_expression") || own.is(&["argument_list", "char_literal", "string_literal"])
        };
        // A long condition is cut into its parts, unless the edit may regroup them.
        let is_logic = |own: &Site| own.binary(&["&&", "||"]).is_some();
        let is_whole = |own: &Site| {
            let parent = own.parent().filter(|parent| is_part(parent) && (is_logic(own) || !is_logic(parent)));
            let is_head = |parent: Site| {
                parent.is(&["parenthesized_expression"]) && parent.parent().is_some_and(|outer| outer.is_statement())
            };
            own.node.is_named() && parent.is_none_or(is_head)
        };
        let whole = outwards().find(is_whole).filter(|whole| !whole.is(&["preproc_arg"]) && !whole.is_statement())?;
        let context = whole.ancestors().find(|outer| !is_part(outer) && !outer.is(&["initializer_list"]))?;
        let is_static = |declaration: Site| {
            declaration.text().starts_with("static") || declaration.parent().is_some_and(|outer| outer.node == root)
        };
        match context.kind() {
            "init_declarator" if is_static(context.parent()?) => return static_host(whole, context),
            "array_declarator" | "case_statement" | "enumerator" => {}
            kind if kind.starts_with("preproc_") => return None,
            _ => return Some(Host::Expression(ends(whole))),
        }
    }
    if reach == Reach::Neighbours {
        let block = outwards().skip(1).find(|own| own.is(&["compound_statement"]))?.children();
        let at = block.iter().position(|own| own.range().end > span.start)?;
        let run: Vec<_> = block.iter().skip(at.saturating_sub(1)).take(3).filter(|own| own.is_statement()).collect();
        return Some(Host::Statements([ends(**run.first()?)[0], ends(**run.last()?)[1]]));
    }
    // A new line goes after all that ends there, and not into the innermost body.
    let is_passed = |own: &Site| {
        candidate.edits.last().is_some_and(|last| last.range.is_empty())
            && own.parent().is_some_and(|outer| {
                outer.range().end == span.end && (outer.is_statement() || outer.is(&["else_clause"]))
            })
    };
    let statement = outwards().find(|own| own.is_statement() && !is_passed(own))?;
    let touches = |own: &Site| own.range().start <= span.end && span.start <= own.range().end;
    let run: Vec<_> = statement.children().into_iter().filter(touches).collect();
    let is_run = statement.is(&["compound_statement"]) && run.iter().all(|own| own.is_statement());
    Some(Host::Statements(match &run[..] {
        [first, .., last] if is_run && span.end < statement.range().end => [ends(*first)[0], ends(*last)[1]],
        _ => ends(statement),
    }))
}

fn static_host(value: Site, declarator: Site) -> Option<Host> {
    let mut place = String::new();
    for (element, list) in [value]
        .into_iter()
        .chain(value.ancestors())
        .zip(value.ancestors())
        .take_while(|(_, list)| list.is(&["initializer_list"]))
    {
        place.insert_str(0, &format!("[{}]", list.children().iter().position(|own| own.node == element.node)?));
    }
    place.insert_str(0, &value.source.text_of(declared(declarator.node)?.0));
    let (declaration, is_local) =
        (declarator.parent()?.range(), declarator.ancestors().any(|outer| outer.is_statement()));
    let at =
        if is_local { declaration.end } else { main_start(value.source).filter(|&main| main > declaration.end)? };
    Some(Host::Static([value.range().start, value.range().end], place, at))
}

/// `variants` are numbered without a gap, so one test passes them all by.
fn wraps(source: &Source, host: &Host, variants: &[(usize, &Candidate)]) -> Vec<Wrap> {
    let (Host::Statements([start, end]) | Host::Expression([start, end]) | Host::Static([start, end], ..)) = *host;
    let each = |code: &dyn Fn(usize, String) -> String| -> String {
        let tagged = |&(variant, candidate): &(usize, &Candidate)| {
            format!("\n{TAG}{variant}*/{}", code(variant, edited(source, start..end, candidate.own_edits()) + "\n"))
        };
        variants.iter().map(tagged).collect()
    };
    let (first, range) = (variants[0].0, start..end);
    let is_chosen = format!("__ttt_v - {first} < {}", variants.len());
    match host {
        Host::Expression(_) => {
            let (own, chain) = (
                text(&source.text()[range.clone()]),
                each(&|variant, code| format!("__ttt_v == {variant} ? ({code}) :")),
            );
            vec![Wrap { range, before: format!("({is_chosen} ? {chain} ({own}\n) : ("), after: "))".into() }]
        }
        Host::Static(_, place, at) => {
            let before = each(&|variant, code| format!("if (__ttt_v == {variant}) {place} = {code};"));
            vec![Wrap { range: *at..*at, before, after: String::new() }]
        }
        Host::Statements(_) => {
            let smallest = source
                .root()
                .and_then(|root| root.descendant_for_byte_range(start, end))
                .map(|node| Site { source, node });
            let inside =
                smallest.into_iter().flat_map(Site::descendants).filter(|own| range.contains(&own.range().start));
            let labels: String = inside
                .filter_map(|own| {
                    Some(format!("__label__ {};", own.of(&["labeled_statement"])?.field("label")?.text()))
                })
                .collect();
            let chain = each(&|variant, code| format!("if (__ttt_v == {variant}) {{ {labels} {code} }}"));
            let jump = Wrap {
                range: range.clone(),
                before: format!("if ({is_chosen}) {{ {chain} goto __ttt_{first}; }}"),
                after: format!("__ttt_{first}:;"),
            };
            let is_one = smallest.is_some_and(|own| own.range() == range);
            is_one.then(|| Wrap { range, before: "{".into(), after: "}".into() }).into_iter().chain([jump]).collect()
        }
    }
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
