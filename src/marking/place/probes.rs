//! Builds a program that tells of each decision, statement and returned value, and can have any one of them forced.

use std::time::Duration;

use super::FailingRun;
use super::trials::Trial;
use crate::marking::repair::schema::{self, Wrap};
use crate::marking::repair::{Chain, Site};
use crate::program::process::Limits;
use crate::program::toolchain::{Program, Toolchain};

/// A run tells of a moment in one number: 12 bits for the probe, 4 for the depth, and 16 for the value.
const MOST_PROBES: usize = 1 << 12;

/// A variant's number has 5 bits for the index of a forced value, then one for whether it is held, and then 18 for the
/// moment, from 1.
const HELD: usize = 1 << 5;
const BITS_BELOW_MOMENT: usize = 6;
const MOST_MOMENTS: usize = (1 << 18) - 1;

/// The shim has room for as many signals as it has for bytes of output.
const LIMITS: Limits = Limits { time: Duration::from_secs(2), output: 1 << 20 };

/// A function is made to return these, and the first few characters that the file names.
const USUAL_VALUES: [i32; 5] = [0, 1, 2, -1, 3];
const MOST_CHARACTERS: usize = 10;

/// `__ttt_v` is the schema's number of the variant. gcc's classes 1 to 4 are the types of whole numbers.
const FUNCTIONS: &str = "static unsigned __ttt_now, __ttt_depth, __ttt_held = -1;
static void __ttt_leave(char *frame) { __ttt_depth--; }
static int __ttt_at(unsigned probe, int value) {
    __ttt_reach(probe << 20 | (__ttt_depth < 15 ? __ttt_depth : 15) << 16 | (value & 0xffff));
    return ++__ttt_now == __ttt_v >> 6;
}
static int __ttt_decide(unsigned probe, int value) { return value ^ __ttt_at(probe, value); }
static void __ttt_give(unsigned probe, void *at, unsigned size, int class) {
    if (class < 1 || class > 4 || size > 8) return;
    if (!__ttt_at(probe, size == 1 ? *(signed char *)at : *(short *)at) && probe != __ttt_held) return;
    if (__ttt_v & 32) __ttt_held = probe;
    long long forced = __ttt_values[__ttt_v & 31];
    __builtin_memcpy(at, &forced, size);
}
";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The start of a function. It only tells one call from the next, and is never forced.
    Entry,
    /// The condition of an `if`, a loop or a `?`, which is forced the other way.
    Decision,
    /// An expression that stands as a statement, or the step of a `for`. It is left out.
    Statement,
    Return,
    /// The 0 in `int score = 0`.
    FirstValue,
}

pub struct Probe<'a> {
    pub kind: Kind,
    pub site: Site<'a>,
    /// The definition that it stands in.
    pub function: Site<'a>,
}

/// One pass of a run through a probe.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Its place among the moments of the run.
    pub index: usize,
    pub probe: usize,
    /// How many of the program's functions have been called and have not returned.
    pub depth: usize,
    pub value: i32,
    pub lines_read: usize,
    pub bytes_printed: usize,
}

pub struct Probed<'a> {
    program: Program,
    probes: Vec<Probe<'a>>,
    /// The values that can be forced.
    pub values: Vec<i32>,
}

impl<'a> Probed<'a> {
    pub fn build(toolchain: &Toolchain, chain: &'a Chain) -> Option<Self> {
        let sites = Site::all(&chain.source);
        let functions: Vec<_> = sites.iter().copied().filter(|site| site.is(&["function_definition"])).collect();
        let probes: Vec<_> = functions.iter().flat_map(|&function| probes_in(function)).take(MOST_PROBES).collect();
        let values = values(&sites);

        let table: Vec<_> = values.iter().map(i32::to_string).collect();
        let mut wraps = vec![insert(0, format!("static int __ttt_values[] = {{{}}};\n{FUNCTIONS}", table.join(",")))];
        wraps.extend(probes.iter().enumerate().map(|(number, probe)| probe.wrap(number)));
        Some(Self { program: schema::build(toolchain, chain, wraps).program.ok()?, probes, values })
    }

    pub fn probe(&self, moment: &Moment) -> &Probe<'a> {
        &self.probes[moment.probe]
    }

    pub fn unforced(&self) -> Program {
        self.program.variant(0)
    }

    pub fn forced(&self, trial: &Trial) -> Program {
        let held = if trial.is_held { HELD } else { 0 };
        self.program.variant((trial.moment.index + 1) << BITS_BELOW_MOMENT | held | trial.value_index)
    }

    /// The moments up to the fault. There are none for a run that is too long to follow.
    pub fn moments(&self, run: &FailingRun) -> Option<Vec<Moment>> {
        let mut moments = Vec::new();
        for (index, reached) in self.unforced().reached(&run.input, LIMITS).into_iter().enumerate() {
            let (lines_read, bytes_printed) = (reached.lines_read, reached.bytes_printed);
            if lines_read > run.lines_read || bytes_printed > run.bytes_printed {
                break;
            }
            let (probe, depth) = ((reached.place >> 20) as usize, (reached.place >> 16 & 15) as usize);
            if index == MOST_MOMENTS || probe >= self.probes.len() {
                return None;
            }
            let value = i32::from(reached.place as u16 as i16);
            moments.push(Moment { index, probe, depth, value, lines_read, bytes_printed });
        }
        Some(moments)
    }
}

impl Probe<'_> {
    fn wrap(&self, number: usize) -> Wrap {
        let (before, after) = match self.kind {
            Kind::Entry => {
                let frame = "char __ttt_frame __attribute__((cleanup(__ttt_leave))) = ++__ttt_depth;";
                return insert(self.site.range().end, format!("{frame} __ttt_at({number}, 0);"));
            }
            Kind::Decision => (format!("__ttt_decide({number}, !!("), "))".into()),
            // With an `else` of its own, this `if` cannot take one that follows.
            Kind::Statement if self.site.is_statement() => {
                (format!("if (__ttt_at({number}, 0)) {{}} else "), String::new())
            }
            Kind::Statement => (format!("(__ttt_at({number}, 0) ? (void)0 : (void)("), "))".into()),
            Kind::Return | Kind::FirstValue => (
                "({ __auto_type __ttt_r = (".into(),
                format!(
                    "); __ttt_give({number}, &__ttt_r, sizeof __ttt_r, __builtin_classify_type(__ttt_r)); __ttt_r; }})"
                ),
            ),
        };
        Wrap { range: self.site.range(), before, after }
    }
}

fn insert(at: usize, code: String) -> Wrap {
    Wrap { range: at..at, before: code, after: String::new() }
}

fn probes_in(function: Site) -> Vec<Probe> {
    let returns_pointer = function.field("declarator").is_some_and(|name| name.is(&["pointer_declarator"]));
    let returns_value = !returns_pointer && function.field("type").is_some_and(|name| name.text() != "void");
    let mut probes = Vec::new();
    let mut add = |kind, site: Option<_>| probes.extend(site.map(|site| Probe { kind, site, function }));
    add(Kind::Entry, function.field("body").and_then(|body| body.token("{")));
    for site in function.descendants() {
        match site.kind() {
            "if_statement" | "while_statement" | "do_statement" => add(Kind::Decision, condition(site)),
            "conditional_expression" if !must_be_constant(site) => add(Kind::Decision, condition(site)),
            "for_statement" => {
                add(Kind::Decision, condition(site));
                add(Kind::Statement, site.field("update"));
            }
            "expression_statement" if !site.children().is_empty() => add(Kind::Statement, Some(site)),
            "return_statement" if returns_value => add(Kind::Return, site.children().first().copied()),
            "init_declarator" if starts_at_zero(site) => add(Kind::FirstValue, site.field("value")),
            _ => {}
        }
    }
    probes
}

/// `while (1)` decides nothing.
fn condition(site: Site) -> Option<Site> {
    Some(site.field("condition")?.bare()).filter(|condition| !condition.is(&["number_literal", "true"]))
}

fn must_be_constant(site: Site) -> bool {
    site.ancestors().any(|outer| {
        let is_static = outer.is(&["declaration"]) && outer.text().starts_with("static");
        is_static || outer.is(&["array_declarator", "enumerator"])
    })
}

fn starts_at_zero(declarator: Site) -> bool {
    let is_counter_of_loop = declarator.parent().is_some_and(|declaration| declaration.parent_is(&["for_statement"]));
    declarator.field("declarator").is_some_and(|name| name.is(&["identifier"]))
        && declarator.field("value").is_some_and(|value| value.text() == "0")
        && !is_counter_of_loop
        && !must_be_constant(declarator)
}

fn values(sites: &[Site]) -> Vec<i32> {
    let mut values = USUAL_VALUES.to_vec();
    // A macro's body is not parsed, so `#define CROSS 'X'` is found by its text.
    for site in sites.iter().filter(|site| site.is(&["char_literal", "preproc_arg"])) {
        if let [b'\'', character @ b' '..=b'~', b'\'', ..] = site.text().trim_start().as_bytes()
            && !values.contains(&i32::from(*character))
            && values.len() < USUAL_VALUES.len() + MOST_CHARACTERS
        {
            values.push(i32::from(*character));
        }
    }
    values
}
