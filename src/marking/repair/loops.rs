//! The edits for the first and the last round of a loop, and for the end of the input. Each public function gives the
//! ways of one kind in [`super::kinds`], at one site.

use super::site::{Binary, LOOPS, Site, Ways, each_alone};

const ORDERINGS: [&str; 4] = ["<", "<=", ">", ">="];

/// The variable that counts the rounds of a loop.
pub struct Counter {
    name: String,
    start: String,
    goes_up: bool,
}

impl Counter {
    pub fn of(its_loop: Site) -> Option<Self> {
        let condition = its_loop.of(&LOOPS)?.field("condition")?;
        let mut steps = its_loop.field("update").or(its_loop.body())?.inwards().filter_map(step_of);
        let (name, goes_up) = steps.find(|(name, _)| condition.mentions(name))?;
        Some(Self { start: start_of(&name, its_loop)?, name, goes_up })
    }

    /// A test that fails only in the first round.
    pub fn is_past_start(&self) -> String {
        format!("{} {} {}", self.name, if self.goes_up { ">" } else { "<" }, self.start)
    }
}

/// A test that fails only in the last round of a `for` loop that counts in ones, as `i < n - 1` does for `i < n`.
pub fn is_before_end(its_loop: Site) -> Option<String> {
    let counter = its_loop.field("update")?.of(&["update_expression"])?.field("argument")?.text();
    let Binary { left, operator, right } = its_loop.field("condition")?.binary(&ORDERINGS)?;
    if left.text() != counter || right.has_effect() {
        return None;
    }
    let bound = right.text();
    Some(match operator.kind() {
        "<" => format!("{counter} < {bound} - 1"),
        "<=" => format!("{counter} < {bound}"),
        ">" if bound == "0" => format!("{counter} > 1"),
        ">" => format!("{counter} > {bound} + 1"),
        _ => format!("{counter} > {bound}"),
    })
}

/// The variable that `i++`, `i -= 2` or `i = i + 1` changes, and whether it goes up.
fn step_of(site: Site) -> Option<(String, bool)> {
    if site.is(&["update_expression"]) {
        return Some((site.field("argument")?.text(), site.operator() == Some("++")));
    }
    let Binary { left, operator, right } = site.binary(&["+=", "-=", "="])?;
    let sign = match operator.kind() {
        "=" => right.binary(&["+", "-"]).filter(|sum| sum.left.text() == left.text())?.operator,
        _ => operator,
    };
    Some((left.text(), sign.kind().starts_with('+')))
}

/// The value that a variable is last given in the text before a loop's test.
fn start_of(name: &str, its_loop: Site) -> Option<String> {
    let head_end = its_loop.field("initializer").map_or(its_loop.range().start, |start| start.range().end);
    let earlier = its_loop.function()?.descendants().into_iter().take_while(|part| part.range().start < head_end);
    let value = earlier.filter_map(|part| value_given(part, name)).last()?;
    if value.has_effect() || value.mentions(name) { None } else { Some(value.text()) }
}

/// The value, if the site gives one to this variable.
fn value_given<'a>(site: Site<'a>, name: &str) -> Option<Site<'a>> {
    let (variable, value) = match site.binary(&["="]) {
        Some(assignment) => (assignment.left, assignment.right),
        None => (site.of(&["init_declarator"])?.field("declarator")?, site.field("value")?),
    };
    if variable.text() == name { Some(value) } else { None }
}

/// Whether a loop gives this variable a character of the input.
fn is_read_in(variable: Site, its_loop: Site) -> bool {
    let name = variable.text();
    its_loop.inwards().any(|part| value_given(part, &name).is_some_and(|value| value.calls(&["getchar"])))
}

/// A loop that reads up to one character must also stop at the end of the input, of a line or of a word.
pub fn end_of_input(site: Site) -> Ways {
    let Binary { left, operator, .. } = site.binary(&["!=", "=="])?;
    let variable = left.bare().binary(&["="]).map_or(left.bare(), |assignment| assignment.left);
    let owner = site.ancestors().find(|outer| outer.is_statement())?;
    // The test is `c != x` in the loop's head, or `c == x` before a `break`.
    let (ends_loop, joint, other_joint) = match operator.kind() {
        "!=" => (owner.is(&LOOPS), "&&", "||"),
        _ => (owner.body()?.inwards().any(|part| part.is(&["break_statement"])), "||", "&&"),
    };
    let its_loop = owner.outwards().find(|outer| outer.is(&LOOPS))?;
    if !ends_loop || site.parent()?.is_binary(&[other_joint]) || !is_read_in(variable, its_loop) {
        return None;
    }
    let condition = owner.field("condition")?.text();
    let ends = ["EOF", r"'\n'", "' '"].into_iter().filter(|end| !condition.contains(end));
    each_alone(ends.map(|end| site.after(format!(" {joint} {} {} {end}", variable.text(), operator.text()))))
}

/// A loop that fills a string character by character must end it with a zero.
pub fn string_end(site: Site) -> Ways {
    if !site.is(&LOOPS) || !site.parent_is(&["compound_statement"]) {
        return None;
    }
    let is_string =
        |name: &str| site.variables().iter().any(|variable| variable.name == name && variable.shape == "char*");
    let mut edits = Vec::new();
    for assignment in site.inwards().filter_map(|part| part.binary(&["="])) {
        let Some(element) = assignment.left.of(&["subscript_expression"]) else { continue };
        let (string, index) = (element.field("argument")?.text(), element.field("index")?);
        let index = index.of(&["update_expression"]).and_then(|step| step.field("argument")).unwrap_or(index);
        if is_string(&string) && index.is(&["identifier"]) && index.fits_at(site) {
            edits.push(site.line_after(&format!(r"{string}[{}] = '\0';", index.text())));
        }
    }
    each_alone(edits)
}

/// A loop that deals with each item when it reads the character after it must deal with the last one when the input
/// ends. So a statement of the loop is copied after it, under those of its conditions that are not about that character.
pub fn last_item(site: Site) -> Ways {
    if !site.is(&LOOPS) || !site.parent_is(&["compound_statement"]) {
        return None;
    }
    let read = site.inwards().filter_map(|part| part.binary(&["="])).find(|read| read.right.calls(&["getchar"]))?;
    let character = read.left.text();
    let can_follow = |part: &Site| !part.mentions(&character) && !part.mentions("getchar") && part.fits_at(site);
    let mut statements = Vec::new();
    for statement in site.body()?.inwards().filter(|part| part.is(&["expression_statement", "if_statement"])) {
        if !can_follow(&statement) {
            continue;
        }
        let code = statement.text_for(site);
        let tests: Vec<_> = conditions_of(statement, site).into_iter().filter(|test| can_follow(&test.site)).collect();
        let tests: Vec<_> = tests.iter().map(Condition::text).collect();
        if statement.is(&["if_statement"]) || tests.is_empty() {
            statements.push(code);
        } else {
            statements.push(format!("if ({}) {code}", tests.join(" && ")));
        }
    }
    each_alone(statements.iter().map(|statement| site.line_after(statement)))
}

/// A test that must hold, or fail, for a statement to run.
struct Condition<'a> {
    site: Site<'a>,
    holds: bool,
}

impl Condition<'_> {
    fn text(&self) -> String {
        let written = self.site.text();
        match (self.holds, self.site.is(&["binary_expression"])) {
            (true, _) if self.site.is_binary(&["||"]) => format!("({written})"),
            (true, _) => written,
            (false, true) => format!("!({written})"),
            (false, false) => format!("!{written}"),
        }
    }
}

/// The conditions between a loop and a statement in it, from the outside in, with each `&&` taken apart.
fn conditions_of<'a>(statement: Site<'a>, its_loop: Site) -> Vec<Condition<'a>> {
    let mut conditions = Vec::new();
    for inner in statement.outwards().take_while(|inner| inner.node != its_loop.node) {
        let Some(branch) = inner.parent().and_then(|parent| parent.of(&["if_statement"])) else { continue };
        let holds = !inner.is(&["else_clause"]);
        // The tests that an `else if` has passed by seldom matter.
        if !holds && inner.body().is_some_and(|body| body.is(&["if_statement"])) {
            continue;
        }
        let mut tests: Vec<_> = branch.field("condition").into_iter().collect();
        while let Some(test) = tests.pop().map(Site::bare) {
            match test.binary(&["&&"]) {
                Some(both) if holds => tests.extend([both.left, both.right]),
                _ if test.has_effect() => {}
                _ => conditions.insert(0, Condition { site: test, holds }),
            }
        }
    }
    conditions
}

/// The least or the greatest value so far must be the first one in the first round, whatever it started as.
pub fn first_round(site: Site) -> Ways {
    let test = site.of(&["if_statement"])?.field("condition")?.bare();
    let Binary { left, right, .. } = test.binary(&ORDERINGS)?;
    let stores = |part: Site, best: Site, value: Site| {
        value_given(part, &best.text()).is_some_and(|given| given.text() == value.text())
    };
    if !site.body()?.inwards().any(|part| stores(part, left, right) || stores(part, right, left)) {
        return None;
    }
    let Counter { name, start, .. } = Counter::of(site.ancestors().find(|outer| outer.is(&LOOPS))?)?;
    each_alone([test.before(format!("{name} == {start} || "))])
}

/// A loop goes if its body is empty, or if it only prints and has no test. `while (1);` is written to keep a window open.
pub fn stray(site: Site) -> Ways {
    let condition = site.of(&LOOPS)?.field("condition").map(Site::bare);
    let is_endless = condition.is_none_or(|condition| ["1", "true"].contains(&&*condition.text()));
    let is_idle = |statement: Site| {
        let is_endless_print = |part: &Site| is_endless && part.calls(&["printf", "puts", "putchar"]);
        statement.is(&["expression_statement"]) && statement.children().iter().all(is_endless_print)
    };
    let mut statements = site.body()?.inwards().filter(|part| part.is_statement() && !part.is(&["compound_statement"]));
    if statements.all(is_idle) { each_alone([site.removal()?]) } else { None }
}
