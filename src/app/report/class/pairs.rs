//! The pages that show two programs side by side.

use askama::Template;

use super::{Explanation, Paths};
use crate::app::report::html::render;
use crate::app::report::listing::{Line, Listing};
use crate::marking::class::borrowed::{self, Match};
use crate::marking::class::similar::{Excerpt, Pair};
use crate::marking::class::{Marks, names};

/// So many pairs within the class have a page, and as many with a program from outside it.
pub const MOST_PAIRS: usize = 300;

#[derive(Clone, Copy)]
pub enum Alike<'a> {
    Within(&'a Pair),
    Outside(&'a Match),
}

pub fn within(marks: &Marks) -> impl Iterator<Item = (String, &Pair)> {
    (1..=MOST_PAIRS).map(|rank| format!("{}/{rank}.html", names::SIMILAR)).zip(&marks.similar.pairs)
}

pub fn outside(marks: &Marks) -> impl Iterator<Item = (String, &Match)> {
    (1..=MOST_PAIRS).map(|rank| format!("{}/outside-{rank}.html", names::SIMILAR)).zip(&marks.borrowed.matches)
}

/// All that have a page, each with its path.
pub fn all(marks: &Marks) -> impl Iterator<Item = (String, Alike<'_>)> {
    let within = within(marks).map(|(path, pair)| (path, Alike::Within(pair)));
    within.chain(outside(marks).map(|(path, found)| (path, Alike::Outside(found))))
}

#[derive(Template)]
#[template(config = "src/app/report/templates/askama.toml", path = "pair.html")]
struct Page<'a> {
    sides: [Side<'a>; 2],
    share: f64,
    passages: Vec<[Listing; 2]>,
}

struct Side<'a> {
    title: &'a str,
    /// A student's name and page. A program from outside the class has neither.
    name: Option<String>,
    page: Option<&'a str>,
    listings: Vec<Listing>,
}

impl<'a> Side<'a> {
    fn of_student(at: usize, marks: &'a Marks, paths: &'a [Paths]) -> Self {
        let student = Explanation::of(&marks.students[at], marks);
        let listings = student.feedback.listings();
        Self { title: student.id, name: student.name, page: Some(&paths[at].feedback), listings }
    }

    fn excerpt(&self, Excerpt { passage, alike_lines }: &Excerpt) -> Listing {
        let Listing { name, lines } = &self.listings[passage.file];
        let [first, last] = passage.lines;
        let within = lines.iter().take(last).skip(first - 1);
        let lines = within.map(|line| Line { is_marked: alike_lines.contains(&line.number), ..line.clone() });
        Listing { name: name.clone(), lines: lines.collect() }
    }
}

pub fn page(marks: &Marks, alike: Alike, paths: &[Paths]) -> String {
    let passages_of = |student: usize| &marks.students[student].assessment.passages[..];
    match alike {
        Alike::Within(pair) => {
            let sides = pair.students.map(|at| Side::of_student(at, marks, paths));
            lay_out(sides, pair.share, &marks.similar.side_by_side(pair, pair.students.map(passages_of)))
        }
        Alike::Outside(found) => {
            let program = &marks.borrowed.programs[found.program];
            let file = program.name.rsplit('/').next().unwrap_or(&program.name);
            let other = Side {
                title: &program.name,
                name: None,
                page: None,
                listings: vec![Listing::new(file, &program.bytes)],
            };
            let passages = borrowed::passages(program);
            let excerpts =
                borrowed::side_by_side(&marks.similar, found.student, [passages_of(found.student), &passages]);
            lay_out([Side::of_student(found.student, marks, paths), other], found.share, &excerpts)
        }
    }
}

fn lay_out(sides: [Side; 2], share: f64, excerpts: &[[Excerpt; 2]]) -> String {
    let passages = excerpts.iter().map(|[left, right]| [sides[0].excerpt(left), sides[1].excerpt(right)]).collect();
    render(&Page { sides, share, passages })
}
