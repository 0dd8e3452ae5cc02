//! The teacher's page, and each student's.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;

use super::html::{Card, render};
use super::marks;
use crate::check::Kind;
use crate::diagnose::Behaviour;
use crate::game::Size;
use crate::grade::{Loss, Marked, Points, Rubric, Rule, Section};

const COMMONEST: usize = 10;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    marked: &'a Marked,
    rubric: &'a Rubric,
    faults: Vec<Card<'a>>,
    /// Each behaviour, with its class and its word for each size.
    by_size: Vec<(&'static str, Vec<(&'static str, &'static str)>)>,
    /// Each rule that deducts, with its points and its losses.
    rules: Vec<(Rule, Points, Vec<ShownLoss<'a>>)>,
}

/// A loss, and the cards of the runs that show it.
type ShownLoss<'a> = (&'a Loss, Vec<Card<'a>>);

/// The class and the word for whether a behaviour works.
fn state(works: &Option<bool>) -> (&'static str, &'static str) {
    match works {
        Some(true) => ("good", "✓ works"),
        Some(false) => ("bad", "✗ fails"),
        None => ("warn", "not reached"),
    }
}

/// It is given only this student's result, so it can name no other.
pub fn feedback(marked: &Marked, rubric: &Rubric) -> String {
    let sizes = || marked.sections.iter().filter(|section| section.size.is_some());
    let row = |behaviour: Behaviour| {
        let find = |section: &Section| {
            section.behaviours.iter().find(|(own, _)| *own == behaviour).map_or(("", ""), |(_, works)| state(works))
        };
        (behaviour.name(), sizes().map(find).collect())
    };
    let losses = |rule| {
        marked
            .losses
            .iter()
            .filter(move |loss| loss.rule == rule)
            .map(|loss| (loss, loss.runs.iter().map(|run| Card::new(run, true)).collect()))
    };
    let rules = Rule::ALL.into_iter().zip(marked.deductions).filter(|(_, points)| *points > Points::ZERO);
    render(&Feedback {
        marked,
        rubric,
        faults: marked.faults.iter().map(|fault| Card::new(fault, true)).collect(),
        by_size: Behaviour::of_size(Size::ALL[3]).into_iter().map(row).collect(),
        rules: rules.map(|(rule, points)| (rule, points, losses(rule).collect())).collect(),
    })
}

#[derive(Template)]
#[template(path = "class.html")]
struct Index<'a> {
    rows: Vec<(&'a Marked, &'a String)>,
    advised: Vec<(&'a Marked, &'a String)>,
    full_mark: Points,
    with_mark: usize,
    for_review: usize,
    mean: Option<Points>,
    /// Each tenth of the scale: its lowest mark, its number of students, and its bar's height in pixels.
    bars: Vec<(Points, usize, usize)>,
    commonest: Vec<(String, usize)>,
}

pub fn index(class: &[Marked], pages: &[String], rubric: &Rubric) -> String {
    let full_mark = rubric.full_mark();
    let mut bands = [0; 10];
    for mark in class.iter().filter_map(Marked::mark) {
        bands[(1..10).filter(|&tenth| mark >= full_mark.share(tenth, 10)).count()] += 1;
    }
    let tallest = bands.into_iter().max().unwrap_or(0).max(1);
    let mut students = BTreeMap::<String, usize>::new();
    class.iter().flat_map(faults_of).for_each(|fault| *students.entry(fault).or_default() += 1);
    let mut commonest: Vec<_> = students.into_iter().collect();
    commonest.sort_by_key(|(_, students)| std::cmp::Reverse(*students));
    commonest.truncate(COMMONEST);
    render(&Index {
        rows: class.iter().zip(pages).collect(),
        advised: class.iter().zip(pages).filter(|(marked, _)| !marked.advice.is_empty()).collect(),
        full_mark,
        with_mark: bands.iter().sum(),
        for_review: class.iter().filter(|marked| !marked.review.is_empty()).count(),
        mean: marks::mean(class),
        bars: (0..10).map(|tenth| (full_mark.share(tenth, 10), bands[tenth], bands[tenth] * 220 / tallest)).collect(),
        commonest,
    })
}

/// One student's faults, in words that are the same for all who have them.
fn faults_of(marked: &Marked) -> BTreeSet<String> {
    let behaviours = marked.sections.iter().flat_map(|section| &section.behaviours);
    let broken = behaviours
        .filter(|(_, works)| *works == Some(false))
        .map(|(behaviour, _)| format!("Fails: {}", behaviour.name()));
    let unbuilt = marked
        .faults
        .iter()
        .filter(|fault| fault.kind == Kind::Compile)
        .map(|_| "The file does not compile".to_owned());
    broken.chain(unbuilt).chain(marked.losses.iter().map(|loss| loss.summary.clone())).collect()
}
