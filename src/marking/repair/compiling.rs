//! Makes a file compile, one error after another.

use std::cmp::Reverse;
use std::sync::Arc;

use super::site::Site;
use super::{Budget, Candidate, Chain, Kind, braces, candidates, names, tokens};
use crate::base::parallel;
use crate::program::source::Source;
use crate::program::toolchain::{Error, Program, Toolchain, Warning};

const MOST_EDITS: usize = 8;

/// How many candidates for one error the compiler sees, so many at a time.
const MOST_TRIED: usize = 24;
const AT_A_TIME: usize = 4;

/// The search ends after so many runs of the compiler.
const MOST_RUNS: usize = 160;

/// Each guess is parsed before the compiler sees it. The guesses for one error may come to so many bytes in all.
const MOST_PARSED: usize = 4 << 20;

/// The work for making the edits of play near one error.
const WORK_PER_ERROR: usize = 400_000;

/// An edited line with one of these warnings compiles, but does not do what was meant.
const SENSELESS: [&str; 3] = ["-Wunused-value", "-Wimplicit-int", "-Wint-conversion"];

/// If one of these gets the compiler further, it was the slip.
const SURE: [Kind; 6] =
    [Kind::PastedCharacter, Kind::Header, Kind::MacroSemicolon, Kind::Brace, Kind::Quote, Kind::MissingSemicolon];

/// A candidate for one of the compiler's errors.
#[derive(Clone)]
pub struct Proposal {
    pub candidate: Candidate,
    /// If it adds a `}`, the line of the `{` that this closes, counted from 1.
    pub opening: Option<usize>,
}

impl From<Candidate> for Proposal {
    fn from(candidate: Candidate) -> Self {
        Self { candidate, opening: None }
    }
}

#[derive(Default)]
pub struct Compiled {
    /// The edit that got past the first error.
    pub first: Option<Proposal>,
    /// The ways to a file that compiles, the likeliest first.
    pub chains: Vec<Chain>,
}

/// A proposal, and the program with it made.
#[derive(Clone)]
struct Attempt {
    proposal: Proposal,
    chain: Chain,
}

/// What the candidates for one error come to.
enum Outcome {
    /// These compile. There is at least one, and the one with the fewest warnings comes first.
    Compiles(Vec<Attempt>),
    /// This one gets furthest, and then meets that error.
    GetsFurther(Box<(Attempt, Error)>),
    Stuck,
}

/// How far the compiler gets. More is better, and the line counts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    line_of_first_error: usize,
    errors: Reverse<usize>,
}

/// `error` is what the compiler says of the `sources`, of which the first is edited.
pub fn make_compile(toolchain: &Toolchain, sources: &[Arc<Source>], error: &Error, jobs: usize) -> Compiled {
    let mut chain = Chain::new(sources);
    let mut error = error.clone();
    let mut first = None;
    let mut runs = 0;
    while chain.made.len() < MOST_EDITS && runs < MOST_RUNS {
        match pass_first_error(toolchain, &chain, &error, jobs, &mut runs) {
            Outcome::Compiles(attempts) => {
                first.get_or_insert_with(|| attempts[0].proposal.clone());
                return Compiled { first, chains: attempts.into_iter().map(|attempt| attempt.chain).collect() };
            }
            Outcome::GetsFurther(further) => {
                let (attempt, next_error) = *further;
                first.get_or_insert(attempt.proposal);
                chain = attempt.chain;
                error = next_error;
            }
            Outcome::Stuck => break,
        }
    }
    // A file that still does not compile proves no guess.
    Compiled { first: first.filter(|first| SURE.contains(&first.candidate.kind)), chains: Vec::new() }
}

/// Compiles the candidates for the first error, batch by batch, until a batch has one that helps.
fn pass_first_error(toolchain: &Toolchain, chain: &Chain, error: &Error, jobs: usize, runs: &mut usize) -> Outcome {
    let attempt = |proposal: Proposal| Some(Attempt { chain: chain.then(&proposal.candidate)?, proposal });
    let attempts: Vec<_> = proposals(&chain.source, error).into_iter().filter_map(attempt).take(MOST_TRIED).collect();
    for batch in attempts.chunks(AT_A_TIME) {
        *runs += batch.len();
        let results = parallel::map(jobs, batch, |attempt| Program::try_building(toolchain, &attempt.chain.sources()));
        let mut compiling = Vec::new();
        let mut further = Vec::new();
        for (attempt, result) in batch.iter().zip(results) {
            match result {
                Ok(warnings) if warnings.iter().any(|warning| is_senseless(warning, &chain.original)) => {}
                Ok(warnings) => compiling.push((warnings.len(), attempt)),
                Err(next_error) => {
                    if let Some(progress) = progress(error, &next_error, &attempt.proposal.candidate) {
                        further.push((progress, attempt, next_error));
                    }
                }
            }
        }
        if !compiling.is_empty() {
            compiling.sort_by_key(|(warnings, _)| *warnings);
            return Outcome::Compiles(compiling.into_iter().map(|(_, attempt)| attempt.clone()).collect());
        }
        // Of those that get equally far, this takes the first, which is the likeliest.
        if let Some((_, attempt, next_error)) = further.into_iter().min_by_key(|(progress, ..)| Reverse(*progress)) {
            return Outcome::GetsFurther(Box::new((attempt.clone(), next_error)));
        }
    }
    Outcome::Stuck
}

/// Whether the warning is one of [`SENSELESS`], about a line that the `original` does not have.
fn is_senseless(warning: &Warning, original: &Source) -> bool {
    SENSELESS.contains(&&*warning.kind) && !original.whole().replace('\t', "    ").contains(&warning.source.text)
}

/// How far the compiler gets `after` a candidate, if the first of the errors from `before` it has gone.
fn progress(before: &Error, after: &Error, candidate: &Candidate) -> Option<Progress> {
    let (before, after) = (before.messages(), after.messages());
    let (old, new) = (before.first()?, after.first()?);
    let added_lines = candidate.edits.iter().flat_map(|edit| &edit.with).filter(|&&byte| byte == b'\n').count();
    let kind = candidate.kind;
    let has_fewer = after.len() < before.len();

    let is_past = new.line > old.line + added_lines || new.is_of_linker && (!old.is_of_linker || has_fewer);
    let is_other = new.line >= old.line
        && new.text != old.text
        && (has_fewer || kind == Kind::Spelling && after.len() == before.len());
    // The lines on either side of a pasted character or a brace may have errors of their own.
    let is_sure =
        matches!(kind, Kind::PastedCharacter | Kind::Header | Kind::MacroSemicolon) || kind == Kind::Brace && has_fewer;
    if !(is_past || is_other || is_sure) {
        return None;
    }
    let line_of_first_error = if new.is_of_linker { usize::MAX } else { new.line.saturating_sub(added_lines) };
    Some(Progress { line_of_first_error, errors: Reverse(after.len()) })
}

/// The candidates for the first error, the likeliest first.
fn proposals(source: &Source, error: &Error) -> Vec<Proposal> {
    let messages = error.messages();
    let Some(first) = messages.first() else { return Vec::new() };
    let row = first.line.saturating_sub(1);
    let unknown = first.unknown_name();

    let mut likely = Vec::new();
    likely.extend(retype_pasted(source, row));
    likely.extend(names::header(source, row));
    likely.extend(names::macro_semicolons(source, row));
    likely.extend(names::spellings(source, row, unknown).into_iter().take(4));
    if let Some(name) = unknown.or(first.clashing_name()) {
        likely.extend(names::declaration(source, row, name));
    }
    likely.extend(unknown.and_then(|name| names::short_name(source, row, name)));
    likely.extend(names::split_name(source, row));
    likely.extend(quotes(source, row));
    likely.extend(tokens::habits(source, row));
    likely.extend(tokens::stray_line(source, row));
    if first.text.contains("invalid operands") {
        likely.extend(tokens::remainders(source, row));
    }

    let mut guesses = braces::braces(source);
    guesses.truncate(6);
    // A `,` for a `;` makes the next statement a part of a declaration.
    if first.is_of_syntax() || first.clashing_name().is_some() {
        guesses.extend(tokens::signs(source, row, first.before()).into_iter().map(Proposal::from));
        // A stray `;` or a missing pair of braces can part an `else` from its `if`.
        let is_near = |node: tree_sitter::Node| (row.saturating_sub(4)..=row).contains(&node.start_position().row);
        let is_wanted = |kind, _| matches!(kind, Kind::Semicolon | Kind::Braces);
        let of_play = Budget::new(WORK_PER_ERROR, 0).pay_for_steps(|| candidates(source, is_wanted, is_near));
        guesses.extend(of_play.into_iter().map(Proposal::from));
    }
    guesses.truncate(most_parses(source));
    likely.into_iter().map(Proposal::from).chain(sorted_by_parser(source, guesses)).collect()
}

fn most_parses(source: &Source) -> usize {
    MOST_PARSED / source.text().len().max(1)
}

/// Retypes all the pasted characters of the file, if the first of them is not past the line of the error.
fn retype_pasted(source: &Source, row: usize) -> Option<Candidate> {
    let edits: Vec<_> = tokens::pasted(source).into_iter().map(|pasted| pasted.edit).collect();
    if edits.first()?.range.start > tokens::line(source, row)?.end {
        return None;
    }
    Some(Candidate::new(Kind::PastedCharacter, edits))
}

fn quotes(source: &Source, row: usize) -> Vec<Candidate> {
    let mut quotes = tokens::quotes(source, row);
    quotes.truncate(most_parses(source));
    quotes.sort_by_cached_key(|candidate| {
        let edited = source.edited(&candidate.edits);
        // The parser takes a word between two texts for a macro, so a misplaced quotation mark need not confuse it.
        let joined_texts = Site::all(&edited).iter().filter(|site| site.is(&["concatenated_string"])).count();
        (damage(&edited), joined_texts)
    });
    quotes
}

/// The parser is far quicker than the compiler, so it sorts the many guesses, and drops those that do harm.
fn sorted_by_parser(source: &Source, guesses: Vec<Proposal>) -> Vec<Proposal> {
    let before = damage(source);
    let mut judged: Vec<_> =
        guesses.into_iter().map(|guess| (damage(&source.edited(&guess.candidate.edits)), guess)).collect();
    judged.retain(|(after, _)| *after <= before);
    judged.sort_by_key(|(after, _)| *after);
    judged.into_iter().map(|(_, guess)| guess).collect()
}

/// In how many places the parser is lost.
fn damage(source: &Source) -> usize {
    if source.root().is_some_and(|root| !root.has_error()) {
        return 0;
    }
    Site::all(source).iter().filter(|site| site.node.is_error() || site.node.is_missing()).count()
}
