//! Makes a stretch of lines of the moments that put a run right. Those are called cures.
//!
//! A wrong value can be cured at each step on its way to the output, so the earliest cure is the nearest to the cause.

use std::collections::BTreeSet;

use super::probes::{Kind, Moment, Probed};
use super::trials::Trial;
use super::{Clue, Lines};
use crate::base::text::inert;
use crate::marking::repair::Site;
use crate::program::source::declared;

/// A stretch ends with the whole of a statement that has no more lines than this, and otherwise with its head.
const SHORT_STATEMENT: usize = 8;

/// There is at least one of the `cures`, and they are in the order of the `run`.
pub fn of_cures(cures: &[Trial], run: &[Moment], probed: &Probed) -> (Lines, Clue) {
    let cures = without_callers(cures, run, probed);
    let first = cures[0];
    if computing_call(&first.moment, &cures, run, probed).is_none() {
        let function = probed.probe(&first.moment).function;
        let probes = cures.iter().map(|cure| probed.probe(&cure.moment));
        let sites: Vec<_> =
            probes.filter(|probe| probe.function.node == function.node).map(|probe| probe.site).collect();
        return (around(&sites), clue(first, probed));
    }
    // A missed win can be cured in any loop of any function that looks for one, so all of those calls are in doubt.
    let mut calls: Vec<&[Moment]> = Vec::new();
    for cure in &cures {
        if calls.last().is_none_or(|call| call[call.len() - 1].index < cure.moment.index) {
            calls.extend(computing_call(&cure.moment, &cures, run, probed));
        }
    }
    // One cure in a call may be luck, so the call with the most is named. Of those that tie, it is the first.
    let cures_in = |call: &[Moment]| -> Vec<&Trial> {
        let indexes = call[0].index..=call[call.len() - 1].index;
        cures.iter().copied().filter(|cure| indexes.contains(&cure.moment.index)).collect()
    };
    let likeliest = *calls.iter().rev().max_by_key(|call| cures_in(call).len()).expect("the first cure is in a call");
    let lines = of_calls(&calls, probed).or(of_calls(&[likeliest], probed));
    let lines = lines.unwrap_or(lines_of(probed.probe(&likeliest[0]).function));
    let cure = cure_of_result(likeliest, &cures, probed).unwrap_or(cures_in(likeliest)[0]);
    (lines, clue(cure, probed))
}

/// Leaving out `won = check()` cures whatever `check` does wrong, and so says less than a cure inside that call.
fn without_callers<'c>(cures: &'c [Trial], run: &[Moment], probed: &Probed) -> Vec<&'c Trial> {
    let is_caller = |at: usize| {
        let (moment, Some(next)) = (&cures[at].moment, cures.get(at + 1)) else { return false };
        let between = run.get(moment.index + 1..=next.moment.index).unwrap_or_default();
        probed.probe(moment).kind == Kind::Statement && between.iter().all(|inner| inner.depth > moment.depth)
    };
    (0..cures.len()).filter(|&at| !is_caller(at)).map(|at| &cures[at]).collect()
}

/// A function that only hands on the `number` that it reads can be made to give a worse one, which is then refused. That
/// says nothing of the test that is missing, so only the cures after it are kept, if there are any.
pub fn drop_cures_of_reading(cures: &mut Vec<Trial>, number: i32, run: &[Moment], probed: &Probed) {
    if let Some(end) = cures.iter().map(|cure| cure.moment).find(|moment| hands_on(number, moment, run, probed))
        && cures.iter().any(|cure| cure.moment.index > end.index)
    {
        cures.retain(|cure| cure.moment.index > end.index);
    }
}

/// Whether at this moment a function returns the `number` that it has read.
pub fn hands_on(number: i32, moment: &Moment, run: &[Moment], probed: &Probed) -> bool {
    let probe = probed.probe(moment);
    let returns_it = probe.kind == Kind::Return && probe.site.is(&["identifier"]) && moment.value == number;
    returns_it && reads(call_at(moment.depth, moment, run, probed), run)
}

/// The outermost call around this moment that only works out a result. That of `main` is none.
fn computing_call<'r>(moment: &Moment, cures: &[&Trial], run: &'r [Moment], probed: &Probed) -> Option<&'r [Moment]> {
    let mut calls = (2..=moment.depth).map(|depth| call_at(depth, moment, run, probed));
    calls.find(|call| !reads(call, run) && (!prints(call, run) || cure_of_result(call, cures, probed).is_some()))
}

fn cure_of_result<'c>(call: &[Moment], cures: &[&'c Trial], probed: &Probed) -> Option<&'c Trial> {
    let last = call.last().filter(|last| probed.probe(last).kind == Kind::Return)?;
    let cure = cures.iter().find(|cure| cure.moment.index == last.index)?;
    (last.depth == call[0].depth).then_some(cure)
}

/// The statement that reads at this moment, with the `if` or the loop that it stands in.
pub fn of_read(moment: &Moment, probed: &Probed) -> Lines {
    let probe = probed.probe(moment);
    // A read in the function's first declarations has no moment of its own.
    if probe.kind == Kind::Entry {
        return lines_of(probe.function);
    }
    let read = probe.site;
    let governs = |outer: &Site| outer.is(&["if_statement", "while_statement", "do_statement", "for_statement"]);
    match read.ancestors().find(governs).map(lines_of) {
        Some(lines) if lines.to - lines.from < SHORT_STATEMENT => lines,
        // What is done with the answer follows the read.
        _ => around(&[read].into_iter().chain(read.following().into_iter().take(2)).collect::<Vec<_>>()),
    }
}

/// The busiest of the functions that go on from one read to the next, as far as it runs in this `reply`.
pub fn of_last_reply(reply: &[Moment], run: &[Moment], probed: &Probed) -> Option<Lines> {
    let mut by_function: Vec<Vec<Site>> = Vec::new();
    let mut seen = BTreeSet::new();
    for moment in reply.iter().filter(|moment| seen.insert(moment.probe)) {
        let call = call_at(moment.depth, moment, run, probed);
        let is_cut_off = call.last().is_some_and(|last| last.index + 1 == run.len());
        let probe = probed.probe(moment);
        // A function that prints nothing only fetches the answer, and another decides what follows.
        let is_of_dialogue = reads(call, run) && prints(call, run);
        if probe.kind == Kind::Entry || !(is_of_dialogue || is_cut_off) {
            continue;
        }
        match by_function.iter_mut().find(|sites| probe.function.range().contains(&sites[0].range().start)) {
            Some(sites) => sites.push(probe.site),
            None => by_function.push(vec![probe.site]),
        }
    }
    Some(around(by_function.iter().max_by_key(|sites| sites.len())?))
}

/// The moments of the call at this depth that is under way at `moment`. The first is its entry.
fn call_at<'r>(depth: usize, moment: &Moment, run: &'r [Moment], probed: &Probed) -> &'r [Moment] {
    let enters = |other: &Moment| other.depth == depth && probed.probe(other).kind == Kind::Entry;
    let start = run[..=moment.index].iter().rposition(enters).unwrap_or_default();
    let after = run[moment.index + 1..].iter().find(|other| other.depth < depth || enters(other));
    &run[start..after.map_or(run.len(), |after| after.index)]
}

/// A statement runs after its moment, so what a call does last shows only in the moment that follows it.
fn ends_of<'r>(call: &'r [Moment], run: &'r [Moment]) -> (&'r Moment, &'r Moment) {
    let last = &call[call.len() - 1];
    (&call[0], run.get(last.index + 1).unwrap_or(last))
}

fn reads(call: &[Moment], run: &[Moment]) -> bool {
    let (first, after) = ends_of(call, run);
    first.lines_read != after.lines_read
}

fn prints(call: &[Moment], run: &[Moment]) -> bool {
    let (first, after) = ends_of(call, run);
    first.bytes_printed != after.bytes_printed
}

/// All the functions that run in these calls, unless more lines lie between them than in them.
fn of_calls(calls: &[&[Moment]], probed: &Probed) -> Option<Lines> {
    let moments = calls.iter().copied().flatten();
    let functions: BTreeSet<_> = moments.map(|moment| lines_of(probed.probe(moment).function)).collect();
    let all = Lines { from: functions.first()?.from, to: functions.last()?.to };
    let within: usize = functions.iter().map(|lines| lines.to + 1 - lines.from).sum();
    (all.to - all.from < 2 * within).then_some(all)
}

/// The statements of one block that hold all these sites, which are in one function.
fn around(sites: &[Site]) -> Lines {
    let first = *sites.iter().min_by_key(|site| site.range().start).expect("there is a site");
    let last = *sites.iter().max_by_key(|site| site.range().end).expect("there is a site");
    let holds_both = |outer: Site| outer.range().start <= first.range().start && last.range().end <= outer.range().end;
    let in_block = |site: Site<'_>| {
        let is_whole =
            |outer: &Site| outer.parent().is_some_and(|block| block.is(&["compound_statement"]) && holds_both(block));
        lines_of(site.outwards().find(is_whole).unwrap_or(site))
    };
    let (opening, closing) = (in_block(first), in_block(last));
    let own_end = lines_of(last).to;
    Lines { from: opening.from, to: if closing.to - own_end < SHORT_STATEMENT { closing.to } else { own_end } }
}

fn lines_of(site: Site) -> Lines {
    Lines { from: site.row() + 1, to: site.node.end_position().row + 1 }
}

fn clue(cure: &Trial, probed: &Probed) -> Clue {
    let probe = probed.probe(&cure.moment);
    let line = probe.site.row() + 1;
    match probe.kind {
        Kind::Decision => Clue::Decides { line, wrong: cure.moment.value != 0 },
        Kind::Statement | Kind::Entry => Clue::Runs { line },
        Kind::FirstValue => Clue::StartsAgain { line },
        Kind::Return => {
            let name = probe.function.field("declarator").and_then(|declarator| declared(declarator.node));
            Clue::Returns {
                function: name.map_or("a function".into(), |(name, _)| inert(&*probe.site.source.text_of(name))),
                wrong: as_in_c(cure.moment.value, probed),
                right: as_in_c(probed.values[cure.value_index], probed),
            }
        }
    }
}

/// A number is written as a character if the file names that character.
fn as_in_c(value: i32, probed: &Probed) -> String {
    match u8::try_from(value) {
        Ok(byte @ b' '..=b'~') if probed.values.contains(&value) => format!("'{}'", char::from(byte)),
        _ => value.to_string(),
    }
}
