//! Makes a file compile, one error after another.

use std::sync::Arc;

use super::site::Site;
use super::{Candidate, Chain, Kind, braces, candidates, names, tokens};
use crate::parallel;
use crate::source::{Source, SourceLine};
use crate::toolchain::{Error, Program, Toolchain, Warning};

const MOST_EDITS: usize = 8;

/// How many candidates for one error the compiler sees, so many at a time.
const MOST_TRIED: usize = 24;
const AT_A_TIME: usize = 4;

/// The search ends after so many runs of the compiler.
const MOST_RUNS: usize = 160;

/// An edited line with one of these warnings compiles, but does not do what was meant.
const SENSELESS: [&str; 3] = ["-Wunused-value", "-Wimplicit-int", "-Wint-conversion"];

/// If one of these gets the compiler further, it was the slip.
const SURE: [Kind; 5] = [Kind::PastedCharacter, Kind::Header, Kind::Brace, Kind::Quote, Kind::MissingSemicolon];

#[derive(Default)]
pub struct Compiled {
    /// The edit that got past the first error, and for a missing `}` the line of its `{`.
    pub first: Option<(Candidate, Option<usize>)>,
    /// The ways to a file that compiles, the likeliest first.
    pub chains: Vec<Chain>,
}

/// `error` is what the compiler says of the `sources`, of which the first is edited.
pub fn make_compile(toolchain: &Toolchain, sources: &[Arc<Source>], error: &Error, jobs: usize) -> Compiled {
    let (mut chain, mut error) = (Chain::new(sources), error.clone());
    let (mut found, mut runs) = (Compiled::default(), 0);
    let compile = |chain: &Chain| Program::try_building(toolchain, &chain.sources());
    let is_edited = |line: &SourceLine| !sources[0].whole().replace('\t', "    ").contains(&line.text);
    let is_senseless = |own: &Warning| SENSELESS.contains(&&*own.kind) && is_edited(&own.source);
    while chain.made.len() < MOST_EDITS && runs < MOST_RUNS {
        let mut best: Option<(_, Chain, Error, _)> = None;
        let next = next_edits(&chain.source, &error).into_iter().filter_map(|own| Some((chain.then(&own.0)?, own)));
        for batch in next.take(MOST_TRIED).collect::<Vec<_>>().chunks(AT_A_TIME) {
            runs += batch.len();
            let results = parallel::map(jobs, batch, |(chain, _)| compile(chain));
            let whole = batch.iter().zip(&results).filter_map(|(own, result)| Some((result.as_ref().ok()?, own)));
            let mut whole: Vec<_> = whole.filter(|(warnings, _)| !warnings.iter().any(is_senseless)).collect();
            whole.sort_by_key(|(warnings, _)| warnings.len());
            if let Some((_, (_, edit))) = whole.first() {
                found.first.get_or_insert_with(|| edit.clone());
                found.chains = whole.into_iter().map(|(_, (chain, _))| chain.clone()).collect();
                return found;
            }
            for ((next, edit), after) in
                batch.iter().zip(results).filter_map(|(own, result)| Some((own, result.err()?)))
            {
                let added = edit.0.edits.iter().flat_map(|edit| &edit.with).filter(|&&byte| byte == b'\n').count();
                let gain = progress(&error, &after, added, edit.0.kind);
                if gain.is_some() && best.as_ref().is_none_or(|(best, ..)| gain > *best) {
                    best = Some((gain, next.clone(), after, edit.clone()));
                }
            }
            if best.is_some() {
                break;
            }
        }
        let Some((_, next, after, edit)) = best else { break };
        found.first.get_or_insert(edit);
        (chain, error) = (next, after);
    }
    // A file that still does not compile proves no guess.
    found.first.take_if(|(edit, _)| !SURE.contains(&edit.kind));
    found
}

/// How much better the errors are `after` an edit that added so many lines, if the first has gone.
fn progress(before: &Error, after: &Error, added: usize, kind: Kind) -> Option<(usize, isize)> {
    let (Error::Compile { .. }, before, after) = (after, before.messages(), after.messages()) else { return None };
    let (old, new) = (before.first()?, after.first()?);
    let is_past = new.line > old.line + added || new.is_of_linker && (!old.is_of_linker || after.len() < before.len());
    let is_other = new.line >= old.line
        && new.text != old.text
        && after.len() < before.len() + usize::from(kind == Kind::Spelling);
    // The lines on either side of a pasted character or a brace may have errors of their own.
    let is_sure =
        [Kind::PastedCharacter, Kind::Header].contains(&kind) || kind == Kind::Brace && after.len() < before.len();
    (is_past || is_other || is_sure).then_some((
        if new.is_of_linker { usize::MAX } else { new.line.saturating_sub(added) },
        -(after.len() as isize),
    ))
}

/// The candidates for the first error, the likeliest first.
fn next_edits(source: &Source, error: &Error) -> Vec<(Candidate, Option<usize>)> {
    let messages = error.messages();
    let Some(first) = messages.first() else { return Vec::new() };
    let (row, unknown) = (first.line.saturating_sub(1), first.unknown_name());
    let pasted: Vec<_> = tokens::pasted(source).into_iter().map(|(_, edit)| edit).collect();
    let is_first =
        pasted.first().zip(tokens::line(source, row)).is_some_and(|(edit, line)| edit.range.start <= line.end);
    let mut named: Vec<_> = is_first.then(|| Candidate::new(Kind::PastedCharacter, pasted)).into_iter().collect();
    named.extend(names::header(source, row));
    named.extend(names::spellings(source, row, unknown).into_iter().take(4));
    named.extend(unknown.or(first.clashing_name()).into_iter().flat_map(|name| names::declarations(source, row, name)));
    let mut quotes = tokens::quotes(source, row);
    // The parser takes a word between two texts for a macro, so a misplaced quotation mark need not confuse it.
    let joined = |source: &Source| Site::all(source).iter().filter(|own| own.is(&["concatenated_string"])).count();
    quotes.sort_by_cached_key(|own| {
        let edited = source.edited(&own.edits);
        (damage(&edited), joined(&edited))
    });
    named.extend(quotes);
    named.extend(tokens::habits(source, row));

    // The parser is far quicker than the compiler, so it sorts the many edits of one sign.
    let is_near = |node: tree_sitter::Node| (row.saturating_sub(4)..=row).contains(&node.start_position().row);
    let of_play = candidates(source, |kind, _| [Kind::Semicolon, Kind::Braces].contains(&kind), is_near);
    let signs = tokens::signs(source, row, first.before()).into_iter().chain(of_play).map(|own| (own, None));
    let signs = braces::braces(source).into_iter().take(6).chain(signs.filter(|_| first.is_of_syntax()));
    let before = damage(source);
    let mut signs: Vec<_> =
        signs.map(|own| (damage(&source.edited(&own.0.edits)), own)).filter(|(after, _)| *after <= before).collect();
    signs.sort_by_key(|(after, _)| *after);
    named.into_iter().map(|own| (own, None)).chain(signs.into_iter().map(|(_, own)| own)).collect()
}

/// In how many places the parser is lost.
fn damage(source: &Source) -> usize {
    let is_damaged = source.root().is_none_or(|root| root.has_error());
    let sites = if is_damaged { Site::all(source) } else { Vec::new() };
    sites.iter().filter(|own| own.node.is_error() || own.node.is_missing()).count()
}
