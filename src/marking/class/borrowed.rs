//! Finds the students whose programs are like one from outside the class. Each of those is read once, and looked up
//! among the class's fingerprints, so the time grows with their number and not with its square.

use std::collections::{HashMap, HashSet};

use super::input::OtherProgram;
use super::similar::{self, Excerpt, Similar};
use crate::base::parallel;
use crate::program::source::{Passage, Source, fingerprints};

/// One source may have been copied for years, and the teacher need not see every copy of it.
const MOST_FOR_A_STUDENT: usize = 3;

#[derive(Default)]
pub struct Borrowed {
    pub programs: Vec<OtherProgram>,
    /// The most alike first.
    pub matches: Vec<Match>,
}

pub struct Match {
    pub student: usize,
    pub program: usize,
    pub share: f64,
}

impl Borrowed {
    pub fn find(class: &Similar, programs: Vec<OtherProgram>, jobs: usize) -> Self {
        if programs.is_empty() {
            return Self::default();
        }
        let index = Index::of(class);
        let found = parallel::map(jobs, &programs, |program| index.students_like(&passages(program)));
        let mut matches = Vec::new();
        for (program, students) in found.into_iter().enumerate() {
            matches.extend(students.into_iter().map(|(student, share)| Match { student, program, share }));
        }
        matches.sort_by(|left, right| {
            let by_share = right.share.total_cmp(&left.share);
            by_share.then(left.student.cmp(&right.student)).then(left.program.cmp(&right.program))
        });
        let mut listed = vec![0; class.students()];
        matches.retain(|found| {
            listed[found.student] += 1;
            listed[found.student] <= MOST_FOR_A_STUDENT
        });
        Self { programs, matches }
    }
}

/// The passages are made again for a page, which costs less than to keep those of thousands of programs.
pub fn passages(program: &OtherProgram) -> Vec<Passage> {
    fingerprints([&Source::new(&*program.name, program.bytes.clone())])
}

/// Each passage of the student's program beside the one that is most like it in the other.
pub fn side_by_side<'a>(class: &Similar, student: usize, passages: [&'a [Passage]; 2]) -> Vec<[Excerpt<'a>; 2]> {
    similar::side_by_side(&telling_prints(class, student), passages)
}

/// The sorted fingerprints by which a student is compared. What the class shares counts only for the members of a
/// group, since all of them may have copied one published program.
fn telling_prints(class: &Similar, student: usize) -> Vec<u64> {
    let mut prints = class.rare[student].clone();
    if class.is_in_group(student) {
        prints.extend(&class.common[student]);
        prints.sort_unstable();
    }
    prints
}

/// The class, by its telling fingerprints.
struct Index {
    holders: HashMap<u64, Vec<usize>>,
    /// What much of the class shares.
    common: HashSet<u64>,
    students: Vec<Compared>,
}

struct Compared {
    prints: usize,
    is_in_group: bool,
}

impl Index {
    fn of(class: &Similar) -> Self {
        let mut holders = HashMap::<u64, Vec<usize>>::new();
        let mut students = Vec::new();
        for student in 0..class.students() {
            let prints = telling_prints(class, student);
            for &print in &prints {
                holders.entry(print).or_default().push(student);
            }
            students.push(Compared { prints: prints.len(), is_in_group: class.is_in_group(student) });
        }
        Self { holders, common: class.common.iter().flatten().copied().collect(), students }
    }

    /// Each student who is alike, with the share.
    fn students_like(&self, passages: &[Passage]) -> Vec<(usize, f64)> {
        let prints: HashSet<_> = similar::prints_of(passages).collect();
        let rare = prints.difference(&self.common).count();
        let mut shared = vec![0; self.students.len()];
        for &student in prints.iter().filter_map(|print| self.holders.get(print)).flatten() {
            shared[student] += 1;
        }
        let mut alike = Vec::new();
        for (at, student) in self.students.iter().enumerate() {
            let length = if student.is_in_group { prints.len() } else { rare };
            if let Some(share) = similar::share_if_alike(shared[at], student.prints.min(length)) {
                alike.push((at, share));
            }
        }
        alike
    }
}
