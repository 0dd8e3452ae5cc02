//! Repairs a program that compiles, fault by fault. An edit counts only once a fresh build of it has had every case.

use std::collections::BTreeSet;
use std::sync::Arc;

use tree_sitter::Node;

use super::checked::Checked;
use super::record::{Repair, Repairs};
use crate::assess::Assessor;
use crate::diagnose::{Defect, Part};
use crate::judge::{Extent, Finding, Outcomes, Review};
use crate::repair::{Candidate, Chain, Coverage, Kind, Screen, Survivor, TIERS, candidates, reword};
use crate::source::{Source, SourceLine};
use crate::toolchain::{Error, Program};

/// The work that one file may take, in the units of [`Screen::sift`], and what a whole check takes of that.
/// It takes more where cases fail, since their replies must be read.
const BUDGET: usize = 13_000;
const CHECK: usize = 400;
const FAILURES_PER_WORK: usize = 3;

/// The most edits of play in one file, and the most faults that are tried at a time.
const MOST_EDITS: usize = 5;
const MOST_FAULTS: usize = 4;

/// So many of one tier's survivors get a whole check.
const MOST_CHECKED: usize = 3;

/// The scripts that sift candidates: so many that pass, and so many for each fault.
const PASSING: usize = 100;
const FAILING: usize = 12;

/// An edit after which the cases take longer than so many timeouts is no repair.
const TIMEOUTS_PER_CHECK: u32 = 15;

const MOST_SUSPECTS: usize = 3;

struct Search<'a> {
    assessor: Assessor<'a>,
    budget: usize,
    /// Each fault of format whose text has had its try, with the edit of the original for it.
    reworded: Vec<(Defect, Option<Candidate>)>,
    is_cut_short: bool,
}

/// A repair in the making: the indexes of its faults, and its edits.
type Found = (Vec<usize>, Vec<Candidate>);

/// `program` and `outcomes` are those of the unedited `sources`.
pub fn search<'a>(
    assessor: Assessor<'a>,
    sources: &[Arc<Source>],
    program: &Program,
    outcomes: Outcomes<'a>,
) -> Repairs {
    let mut search = Search { assessor, budget: BUDGET, reworded: Vec::new(), is_cut_short: false };
    let first = Checked::new(Chain::new(sources), program, outcomes, assessor.options);
    let coverage = search.coverage(&first.chain);

    // An edit that removes no fault by itself waits for the next.
    let (mut found, mut proved, mut waiting) = (Vec::new(), None::<Checked>, None::<Checked>);
    loop {
        let last = proved.as_ref().unwrap_or(&first);
        let now = waiting.as_ref().unwrap_or(last);
        let Some(next) = search.next_edit(now, coverage.as_ref().filter(|_| now.chain.made.is_empty())) else { break };
        if next.removes_a_fault_of(last) {
            search.credit(&mut found, &first, &next, &next.chain.made[last.chain.made.len()..]);
            (proved, waiting) = (Some(next), None);
        } else {
            waiting = Some(next);
        }
    }
    let is_open = |index: usize| found.iter().all(|(faults, _): &Found| !faults.contains(&index));
    let suspects = coverage.map(|coverage| suspects(&first, &coverage, is_open)).unwrap_or_default();
    let found = found.into_iter().map(|(faults, made)| Repair::new(&sources[0], faults, &made)).collect();
    Repairs { found, suspects, is_cut_short: search.is_cut_short, ..Repairs::default() }
}

impl<'a> Search<'a> {
    fn coverage(&mut self, chain: &Chain) -> Option<Coverage> {
        self.noted(Coverage::new(self.assessor.toolchain, chain))
    }

    /// The value, if there is one. A failure of the machine is noted.
    fn noted<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        self.is_cut_short |= matches!(result, Err(Error::Machine(_)));
        result.ok()
    }

    fn check(&mut self, chain: Chain) -> Option<Checked<'a>> {
        self.budget = self.budget.checked_sub(CHECK)?;
        let options = self.assessor.options;
        let program = self.noted(self.assessor.compile(&chain.sources()))?;
        let outcomes = self.noted(self.assessor.run(&program, Some(options.timeout * TIMEOUTS_PER_CHECK)))?;
        // Its faults would seem to be gone, only because they are no longer looked for.
        if outcomes.review.as_ref().is_some_and(Review::is_of_another_game) {
            return None;
        }
        let failing: BTreeSet<_> = outcomes.findings.iter().flat_map(Finding::tasks).collect();
        self.budget = self.budget.saturating_sub(failing.len() / FAILURES_PER_WORK);
        Some(Checked::new(chain, &program, outcomes, options))
    }

    /// Lays the edits just `made` to those faults of the `first` build that have gone with them.
    fn credit(&self, found: &mut Vec<Found>, first: &Checked, now: &Checked, made: &[Candidate]) {
        let findings = &first.outcomes.findings;
        let is_gone =
            |index: &usize| !now.shows(first, *index) && found.iter().all(|(faults, _)| !faults.contains(index));
        let (mut gone, mut made): (Vec<_>, _) = ((0..findings.len()).filter(is_gone).collect(), made.to_vec());
        for (defect, edit) in &self.reworded {
            let fault = gone.iter().position(|&index| findings[index].defect == *defect);
            if let Some((fault, edit)) = fault.zip(made.iter().position(|own| Some(own) == edit.as_ref())) {
                found.push((vec![gone.remove(fault)], vec![made.remove(edit)]));
            }
        }
        match found.last_mut().filter(|_| gone.is_empty() || made.is_empty()) {
            Some((faults, edits)) => _ = (faults.extend(gone), edits.extend(made)),
            None => found.extend((!gone.is_empty()).then_some((gone, made))),
        }
    }

    /// The program with one more edit, or with its messages mended, which makes it better and nothing worse.
    fn next_edit(&mut self, now: &Checked, coverage: Option<&Coverage>) -> Option<Checked<'a>> {
        if let Some(next) = self.reword(now) {
            return Some(next);
        }
        if now.chain.made.iter().filter(|own| own.kind != Kind::Message).count() >= MOST_EDITS {
            return None;
        }
        let is_sought = |own: &&Finding| own.costs_marks && matches!(own.defect, Defect::Format(_));
        let of_play = now.of_play().filter(|own| own.defect != Defect::UnsetVariable && now.can_prove_repair_of(own));
        let faults: Vec<_> = of_play.chain(now.outcomes.findings.iter().filter(is_sought)).take(MOST_FAULTS).collect();
        self.set_variable(now).or_else(|| {
            let own = faults.first().filter(|_| coverage.is_none()).and_then(|_| self.coverage(&now.chain));
            self.sift(now, &faults, own.as_ref().or(coverage).filter(|_| !faults.is_empty())?)
        })
    }

    /// The garbage in a variable is not in the schema, but its line is known.
    fn set_variable(&mut self, now: &Checked) -> Option<Checked<'a>> {
        let line = now.of_play().find(|own| own.defect == Defect::UnsetVariable)?.source.as_ref()?;
        let name =
            now.of_play().find_map(|own| if let Extent::Variable(name) = &own.extent { Some(name) } else { None })?;
        let rows = |node: Node| node.start_position().row..=node.end_position().row;
        let mut values = candidates(
            &now.chain.source,
            |kind, _| kind == Kind::FirstValue,
            |node| rows(node).contains(&(line.line - 1)),
        );
        let declares = |at: usize| {
            now.chain
                .source
                .decoded(0..at)
                .rsplit([',', ' ', '\t'])
                .next()
                .is_some_and(|own| own.split('[').next() == Some(name))
        };
        values.retain(|own| own.edits.iter().any(|edit| declares(edit.range.start)));
        values.iter().find_map(|own| self.check(now.chain.then(own)?).filter(|next| next.is_better_than(now)))
    }

    fn sift(&mut self, now: &Checked, faults: &[&Finding], coverage: &Coverage) -> Option<Checked<'a>> {
        let Checked { chain, outcomes, .. } = now;
        let answers = |task: usize| &outcomes.tasks[task].case.answers;
        // A slip can make a program seem to follow another reading of the rules, which its repair does not.
        let usual: Vec<_> = self
            .assessor
            .plan
            .coursework
            .rules()
            .filter(|rules| outcomes.reading.rules().any(|own| own == *rules))
            .collect();
        let is_usual = |side: u8| usual.iter().any(|rules| rules.size().side() == side);
        let has_usual = faults.iter().any(|own| own.rules.is_none_or(|[side, _]| is_usual(side)));
        let faults: Vec<_> =
            faults.iter().filter(|own| !has_usual || own.rules.is_none_or(|[side, _]| is_usual(side))).collect();
        let sample = |mut tasks: BTreeSet<usize>, count| {
            tasks.retain(|&task| !has_usual || is_usual(outcomes.tasks[task].case.size.side()));
            spread(tasks, count).map(answers)
        };
        let failing = faults
            .iter()
            .enumerate()
            .flat_map(|(fault, own)| sample(own.tasks(), FAILING).map(move |own| (own, Some(fault))));
        let passing = sample(now.passing(), PASSING).map(|own| (own, None));
        let shortest: Vec<_> = faults.iter().map(|own| &own.answers).collect();
        let Assessor { toolchain, options, .. } = self.assessor;
        let mut screen =
            Screen::new(toolchain, chain, (outcomes, options), coverage, &shortest, failing.chain(passing));
        let ran = faults.iter().flat_map(|own| coverage.run(&own.typed)).collect();

        let (mut survivors, mut added, mut second_best) = (Vec::<Survivor>::new(), 0, None);
        let mut seen = Vec::new();
        // A board in a style of its own is common and has no small repair, so format alone gets only the likelier kinds.
        let tiers = if now.of_play().next().is_some() { TIERS } else { TIERS - 1 };
        // The last round is for edits that mend a part of a fault, which may have several causes.
        for tier in 0..=tiers {
            let is_place = |node: Node| coverage.bears_on(&ran, node.start_byte());
            let mut all = candidates(&chain.source, |_, own| own == tier && tier < tiers, is_place);
            all.retain(|own| !seen.contains(own));
            survivors.extend(screen.sift(&all, &mut self.budget, CHECK));
            // An edit that leaves something wrong may have the right line, and a less likely kind may mend it all.
            if let Some(best) =
                survivors.iter().min_by_key(|own| own.rank()).filter(|own| own.is_whole && !own.is_flawless())
            {
                let line = chain.source.line_at(best.candidate.span().start).map(|own| own.line);
                let is_on_line = |node: Node| Some(node.start_position().row + 1) == line;
                let mut early = candidates(&chain.source, |_, own| own > tier, is_on_line);
                early.retain(|own| !seen.contains(own));
                survivors.extend(screen.sift(&early, &mut self.budget, CHECK));
                seen.extend(early);
            }
            survivors.sort_by_cached_key(Survivor::rank);
            for _ in 0..MOST_CHECKED {
                let mut best = survivors.extract_if(.., |own| own.is_whole || tier == tiers);
                let stands = |own: Survivor| chain.then(&own.candidate).filter(|_| screen.still_stands(&own, added));
                let Some(next) = best.find_map(stands).and_then(|chain| self.check(chain)) else { break };
                let is_better = next.is_better_than(now);
                if is_better && next.removes_a_fault_of(now) {
                    return Some(next);
                }
                // What was wrong with this one may be wrong with the next.
                for fault in next.of_play().take(MOST_FAULTS) {
                    screen.add(&fault.answers, None);
                    added += 1;
                }
                second_best = second_best.or(is_better.then_some(next));
            }
        }
        second_best
    }

    /// Mends the strings of all the faults of format that have not had their try, in one check.
    fn reword(&mut self, now: &Checked) -> Option<Checked<'a>> {
        let findings = &now.outcomes.findings;
        let is_new = |&index: &usize| {
            matches!(findings[index].defect, Defect::Format(_))
                && self.reworded.iter().all(|(own, _)| *own != findings[index].defect)
        };
        let (mut open, tried): (Vec<_>, _) = ((0..findings.len()).filter(is_new).collect(), self.reworded.len());
        self.reworded.extend(open.iter().map(|&index| (findings[index].defect, None)));
        loop {
            let mut chain = now.chain.clone();
            open.retain(|&index| {
                let Finding { defect, actual, expected, source, .. } = &findings[index];
                // A message may be printed from several places, and the pieces of a board are alike in many strings.
                // The wrong player's number is right in the string that this one was copied from.
                let [wanted, seen] = [expected, actual].map(|text| text.iter().filter(|byte| !byte.is_ascii_digit()));
                let is_copied = wanted.eq(seen) && *defect != Defect::Format(Part::SizePrompt);
                let everywhere =
                    matches!(defect, Defect::Format(part) if part.is_message() && !is_copied).then_some(None);
                let mut lines = everywhere.into_iter().chain(source.as_ref().map(|source| Some(source.line)));
                let next = lines.find_map(|line| chain.then(&reword(&chain.source, [actual, expected], line)?));
                let own = self.reworded[tried..].iter_mut().filter(|(own, _)| own == defect);
                own.for_each(|(_, edit)| *edit = next.as_ref().and_then(|next| next.made.last().cloned()));
                next.map(|next| chain = next).is_some()
            });
            let next = open.first().and_then(|_| self.check(chain)).filter(|next| next.is_no_worse_than(now))?;
            if open.iter().all(|&index| !next.shows(now, index)) {
                return Some(next);
            }
            open.retain(|&index| !next.shows(now, index));
        }
    }
}

/// About so many of them, from first to last.
fn spread(tasks: BTreeSet<usize>, count: usize) -> impl Iterator<Item = usize> {
    let step = tasks.len().div_ceil(count).max(1);
    tasks.into_iter().step_by(step)
}

/// For each fault of play with no line, the lines that its games all run and no passing game does, if they are few.
fn suspects(first: &Checked, coverage: &Coverage, is_open: impl Fn(usize) -> bool) -> Vec<(usize, Vec<SourceLine>)> {
    let run = |task: usize| coverage.run(&first.outcomes.tasks[task].case.answers);
    let of_fault = |(index, fault): (usize, &Finding)| {
        let mut only =
            Some(coverage.run(&fault.answers)).filter(|_| fault.typed == fault.answers && fault.source.is_none())?;
        let passing = first.passing();
        for task in spread(passing.clone(), PASSING).chain(passing) {
            only = &only - &only.first().map(|_| run(task))?;
        }
        spread(fault.tasks(), FAILING).for_each(|task| only = &only & &run(task));
        let mut lines: Vec<_> = only.into_iter().filter_map(|at| first.chain.source.line_at(at)).collect();
        lines.dedup();
        (1..=MOST_SUSPECTS).contains(&lines.len()).then_some((index, lines))
    };
    let findings = first
        .outcomes
        .findings
        .iter()
        .enumerate()
        .filter(|(index, own)| is_open(*index) && matches!(own.defect, Defect::Logic(_)));
    findings.take(MOST_FAULTS).filter_map(of_fault).collect()
}
