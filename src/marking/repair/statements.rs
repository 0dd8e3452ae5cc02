//! The edits that add, drop, move or regroup statements. Each public function gives the ways of one kind in
//! [`super::kinds`], at one site.

use std::collections::HashSet;

use super::site::{Binary, LOOPS, Site, Variable, Ways, each_alone, edit};
use crate::program::source::{Edit, declared};

const BLOCK: [&str; 1] = ["compound_statement"];
const JUMPS: [&str; 3] = ["break_statement", "continue_statement", "return_statement"];

/// A statement that is one expression, such as a call or an assignment.
const SIMPLE: [&str; 1] = ["expression_statement"];

pub fn semicolon(site: Site) -> Ways {
    if site.is(&["do_statement"]) {
        return None;
    }
    let body = site.body()?;
    if body.text() == ";" {
        // `while (1) return 0;` would only hide the loop.
        let leaves_loop = site.is(&LOOPS) && site.following().first().is_some_and(|next| next.is(&JUMPS));
        return if leaves_loop { None } else { body.becomes([""]) };
    }
    // A loop that should have no body takes the next line for one.
    if site.is(&["while_statement"]) && body.row() > site.row() && !body.is(&BLOCK) {
        return each_alone([site.field("condition")?.after(";")]);
    }
    None
}

/// Adds a statement at the end of a body, with braces if it has none. Nothing is added after a block's last jump.
pub fn append(owner: Site, statement: &str) -> Option<Vec<Edit>> {
    let body = owner.body()?;
    if !body.is(&BLOCK) {
        if body.row() == owner.row() {
            return Some(vec![body.before("{ "), body.after(format!(" {statement} }}"))]);
        }
        let head_end = owner.head_end()?;
        let rest = format!("\n{}{statement}\n{}}}", body.indent(), owner.indent());
        return Some(vec![edit(head_end..head_end, " {"), body.after(rest)]);
    }
    let last = body.children().pop().filter(|last| !last.is(&JUMPS))?;
    Some(vec![last.line_after(statement)])
}

pub fn braces(site: Site) -> Ways {
    let body = site.body()?;
    let is_else_if = site.is(&["else_clause"]) && body.is(&["if_statement"]);
    if body.text() == ";" || is_else_if {
        return None;
    }
    // The body of an `else` ends its whole `if` too, and it is that which other statements follow.
    let whole = site.outwards().take_while(|outer| outer.range().end == body.range().end).last();
    let following = whole.map(Site::following).unwrap_or_default();
    let following: Vec<_> = following.into_iter().take_while(|next| next.is_statement()).take(3).collect();
    if body.is(&BLOCK) { move_closing_brace(site, body, following.first()) } else { add_braces(site, &following) }
}

/// Puts braces round a body that has none, and round one or more of the statements that follow it.
fn add_braces(owner: Site, following: &[Site]) -> Ways {
    let head_end = owner.head_end()?;
    let way = |last: &Site| vec![edit(head_end..head_end, " {"), last.after(format!("\n{}}}", owner.indent()))];
    Some(following.iter().map(way).collect())
}

/// Takes the `next` statement into a block, or the block's last statement out of it.
fn move_closing_brace(owner: Site, block: Site, next: Option<&Site>) -> Ways {
    let statements = block.children();
    let last = statements.last()?;
    let mut ways = Vec::new();
    if let Some(next) = next {
        ways.push(vec![last.line_after(&next.text_for(*last)), next.delete()]);
    }
    if !owner.is(&["else_clause"]) && statements.len() > 1 && last.is_statement() && last.fits_at(owner) {
        ways.push(vec![last.delete(), owner.after(format!("\n{}{}", owner.indent(), last.text_for(owner)))]);
    }
    Some(ways)
}

/// The statement of a branch that holds just one, unless that has a body itself.
fn only_statement(branch: Site) -> Option<Site> {
    let body = branch.body()?;
    let statements = if body.is(&BLOCK) { body.children() } else { vec![body] };
    match statements[..] {
        [only] if only.body().is_none() => Some(only),
        _ => None,
    }
}

pub fn stray_jump(site: Site) -> Ways {
    // `else return 0;` gives up in a loop's first round.
    if site.is(&["else_clause"]) && only_statement(site)?.is(&JUMPS) {
        return each_alone([site.delete()]);
    }
    let jump = site.of(&JUMPS)?;
    let mut edits = Vec::new();
    if jump.parent_is(&["compound_statement", "case_statement"]) {
        edits.push(jump.delete());
    }
    if jump.is_inside(&LOOPS) {
        let others = ["break;", "continue;"].into_iter().filter(|other| *other != jump.text());
        edits.extend(others.map(|other| jump.replace(other)));
    }
    each_alone(edits)
}

pub fn missing_jump(site: Site) -> Ways {
    match site.kind() {
        "case_statement" => {
            let last = site.children().pop().filter(|last| last.is_statement() && !last.is(&JUMPS))?;
            each_alone([last.line_after("break;")])
        }
        "expression_statement" => return_last_call(site),
        "function_definition" => return_at_end(site),
        "if_statement" | "else_clause" => jump_from_branch(site),
        _ => None,
    }
}

/// Whether the function around a site returns a value. `None` if there is no such function, or it has no type.
fn returns_value(site: Site) -> Option<bool> {
    Some(site.function()?.field("type")?.text() != "void")
}

fn last_statement(body: Site) -> Option<Site> {
    if body.is(&BLOCK) { body.children().pop() } else { Some(body) }
}

/// A function that asks again by calling itself must return what that call gives.
fn return_last_call(statement: Site) -> Ways {
    let call = statement.children().pop()?.of(&["call_expression"])?;
    if !returns_value(statement)? || !statement.following().is_empty() {
        return None;
    }
    each_alone([call.before("return ")])
}

fn return_at_end(function: Site) -> Ways {
    let last = last_statement(function.field("body")?)?;
    if !returns_value(function)? || last.is(&JUMPS) {
        return None;
    }
    let numbers = last.variables().into_iter().chain(last.declares()).filter(Variable::is_number).take(4);
    let values = ["0", "1", "-1"].map(String::from).into_iter().chain(numbers.map(|number| number.name));
    each_alone(values.map(|value| last.line_after(&format!("return {value};"))))
}

fn jump_from_branch(branch: Site) -> Ways {
    if last_statement(branch.body()?)?.is(&JUMPS) {
        return None;
    }
    let mut jumps = Vec::new();
    if branch.is_inside(&LOOPS) {
        jumps.extend(["break;", "continue;"]);
    }
    if returns_value(branch)? {
        jumps.extend(["return 0;", "return 1;"]);
    } else {
        jumps.push("return;");
    }
    Some(jumps.into_iter().filter_map(|jump| append(branch, jump)).collect())
}

pub fn keyword(site: Site) -> Ways {
    let needs_loop = |inner: &Site| inner.is(&["break_statement", "continue_statement"]);
    match site.kind() {
        "while_statement" if !site.descendants().iter().any(needs_loop) => site.token("while")?.becomes(["if"]),
        "if_statement" if site.field("alternative").is_none() => site.token("if")?.becomes(["while"]),
        _ => None,
    }
}

/// Puts an `else` before the statement after an `if`, or takes the word away from the `else` that it has.
pub fn missing_else(site: Site) -> Ways {
    let branches = std::iter::successors(site.of(&["if_statement"]), |branch| branch.field("alternative")?.body());
    let can_take_else = branches.last()?.is(&["if_statement"]);
    let mut edits = Vec::new();
    if can_take_else
        && let Some(next) = site.following().first()
        && next.is_statement()
    {
        edits.push(next.before("else "));
    }
    if let Some(else_clause) = site.field("alternative")
        && let Some(body) = else_clause.body()
    {
        edits.push(edit(else_clause.range().start..body.range().start, ""));
    }
    each_alone(edits)
}

/// An `else` takes all other cases, where none is meant, or one: the next value, the opposite order, or a part of the
/// condition.
pub fn bare_else(site: Site) -> Ways {
    // `else found = 0;` forgets a loop's earlier rounds.
    if site.is(&["else_clause"]) && !only_statement(site)?.is(&JUMPS) {
        return each_alone([site.delete()]);
    }
    let else_clause = site.field("alternative")?;
    if else_clause.body()?.is(&["if_statement"]) {
        return None;
    }
    let word = else_clause.token("else")?;
    let Binary { left, operator, right } =
        site.field("condition")?.children().pop()?.binary(&["&&", "==", "<", ">"])?;
    let tests = if operator.is(&["&&"]) {
        vec![left.text(), right.text()]
    } else if operator.is(&["<", ">"]) {
        let opposite = if operator.is(&["<"]) { ">" } else { "<" };
        vec![format!("{} {opposite} {}", left.text(), right.text())]
    } else {
        let value = i32::from(right.text().parse::<i16>().ok()?);
        [value + 1, value - 1, -value].map(|other| format!("{} == {other}", left.text())).into()
    };
    each_alone(tests.iter().map(|test| word.after(format!(" if ({test})"))))
}

/// Each variable of a declaration starts at 0, then each number starts at 1, and then all start at 0 together.
pub fn first_value(site: Site) -> Ways {
    let unset = unset_locals(site)?;
    let zeros: Vec<_> = unset.iter().filter_map(start_at_zero).collect();
    let ones = unset.iter().filter(|variable| variable.is_number()).map(|number| number.site.after(" = 1"));
    let mut ways = each_alone(zeros.iter().cloned().chain(ones))?;
    ways.push(zeros);
    Some(ways)
}

/// The variables that get no first value, if the site is a declaration in a block.
fn unset_locals(site: Site) -> Option<Vec<Variable>> {
    if !site.is(&["declaration"]) || !site.is_inside(&BLOCK) {
        return None;
    }
    Some(site.declares().into_iter().filter(|variable| !variable.site.is(&["init_declarator"])).collect())
}

fn start_at_zero(variable: &Variable) -> Option<Edit> {
    if variable.is_number() {
        Some(variable.site.after(" = 0"))
    } else if variable.site.is(&["array_declarator"]) {
        Some(variable.site.after(" = {0}"))
    } else {
        None
    }
}

/// What is done once before a loop or a call belongs in each round, or the other way round.
pub fn reset(site: Site) -> Ways {
    match site.kind() {
        "storage_class_specifier" if site.text() == "static" => drop_static(site),
        "if_statement" if site.field("alternative").is_none() => restart_count(site),
        kind if kind == "function_definition" || LOOPS.contains(&kind) => reset_in_body(site),
        _ => None,
    }
}

/// `static int n;` becomes `int n = 0;`.
fn drop_static(keyword: Site) -> Ways {
    let mut edits = vec![edit(keyword.range().start..keyword.node.next_sibling()?.start_byte(), "")];
    edits.extend(unset_locals(keyword.parent()?)?.iter().filter_map(start_at_zero));
    Some(vec![edits])
}

/// What `++` and `--` are used on inside a site.
fn counts(site: Site) -> Vec<Site> {
    site.descendants().into_iter().filter_map(|part| part.of(&["update_expression"])?.field("argument")).collect()
}

/// A count of things in a row starts again where the row is broken.
fn restart_count(branch: Site) -> Ways {
    let mut ways = Vec::new();
    for count in counts(branch.body()?) {
        for value in ["0", "1"] {
            // The empty edit makes the candidate span the whole `if`, without which its `else` cannot be built.
            ways.push(vec![branch.before(""), branch.line_after(&format!("else {} = {value};", count.text()))]);
        }
    }
    Some(ways)
}

/// `owner` is a loop or a function.
fn reset_in_body(owner: Site) -> Ways {
    let body = owner.field("body")?.of(&BLOCK)?;
    let first = body.children().into_iter().find(|child| child.is_statement())?;
    let mut ways = Vec::new();

    // Code that has nothing to do with a variable is no place to set it, although it may run at the right time.
    let used = body.names();
    let used_by_calls = with_names_in_functions(used.clone(), owner)?;
    for variable in owner.variables() {
        let is_global = || variable.site.function().is_none();
        if used.contains(&variable.name) || used_by_calls.contains(&variable.name) && is_global() {
            ways.extend(set_afresh(&variable, first));
        }
    }
    for count in counts(body) {
        if count.is(&["field_expression"]) && count.fits_at(first) {
            ways.push(vec![first.line_before(&format!("{} = 0;", count.text()))]);
        }
    }
    ways.extend(move_into_body(owner, body, first)?);
    if owner.is(&LOOPS) {
        for statement in body.children().into_iter().take(4) {
            if statement.is(&SIMPLE) && statement.fits_at(owner) {
                ways.push(vec![owner.line_before(&statement.text()), statement.delete()]);
            }
        }
    }
    Some(ways)
}

/// Adds the names in each function that is named, and so on. `site` is any site of the file.
fn with_names_in_functions(mut names: HashSet<String>, site: Site) -> Option<HashSet<String>> {
    let mut functions = site.file()?.children();
    functions.retain(|function| function.is(&["function_definition"]));
    let name_of = |function: &Site| Some(site.source.text_of(declared(function.field("declarator")?.node)?.0));
    while let Some(named) =
        functions.iter().position(|function| name_of(function).is_some_and(|name| names.contains(&*name)))
    {
        names.extend(functions.swap_remove(named).names());
    }
    Some(names)
}

/// Gives a number or an array of zeros its first value again, on a new line before `place`.
fn set_afresh(variable: &Variable, place: Site) -> Option<Vec<Edit>> {
    let Variable { name, site, .. } = variable;
    let value = site.field("value").map_or("0".into(), Site::text);
    let declarator = if site.is(&["init_declarator"]) { site.field("declarator").unwrap_or(*site) } else { *site };
    let is_array_of_zeros = declarator.is(&["array_declarator"])
        && value.chars().all(|sign| "{0, }".contains(sign))
        && !site.parent_is(&["parameter_declaration"]);
    if is_array_of_zeros {
        let mut edits = Vec::from_iter(site.include("string.h"));
        edits.push(place.line_before(&format!("memset({name}, 0, sizeof {name});")));
        Some(edits)
    } else if variable.is_number() {
        Some(vec![place.line_before(&format!("{name} = {value};"))])
    } else {
        None
    }
}

/// Moves one of the statements before a loop to before the `first` statement of its body. The declaration of a filled
/// array goes to the very top.
fn move_into_body(owner: Site, body: Site, first: Site) -> Ways {
    let block = owner.parent()?.of(&BLOCK).map(Site::children).unwrap_or_default();
    let mut ways = Vec::new();
    for earlier in block.into_iter().filter(|other| other.range().end <= owner.range().start).rev().take(8) {
        if earlier.declares().iter().any(|variable| !variable.is_number() && variable.has_first_value()) {
            ways.push(vec![earlier.delete(), body.children()[0].line_before(&earlier.text())]);
        } else if earlier.is(&["expression_statement", "for_statement"]) && !allocates(earlier) {
            ways.push(vec![earlier.delete(), first.line_before(&earlier.text_for(first))]);
        }
    }
    Some(ways)
}

/// Such a statement must not run more often, since each run would lose the memory of the one before.
fn allocates(statement: Site) -> bool {
    statement.mentions("malloc") || statement.mentions("calloc")
}

/// A statement moves a few places, or to either end of its block.
pub fn order(site: Site) -> Ways {
    let mut ways = Vec::new();
    ways.extend(swap_branches(site));
    if !is_movable(site) {
        return Some(ways);
    }
    let mut following = site.following();
    // Code that came after the last print of `main` would only be hidden there.
    if let Some(last) = following.iter().rposition(|next| !next.is(&JUMPS))
        && is_print_of_main(following[last])
    {
        following.truncate(last);
    }
    let is_near = |at: usize| at < 3;
    let is_at_end = |at: usize| at + 2 >= following.len();

    // This statement moves down, but not past a use of what it declares.
    for (at, next) in following.iter().take_while(|next| !uses_declared(**next, site)).enumerate() {
        if (is_near(at) || is_at_end(at)) && !next.is(&JUMPS) {
            ways.push(vec![site.delete(), next.line_after(&site.text())]);
        }
    }
    // A later statement moves up to before this one. For the very next, that is the move just made.
    let first_of_block =
        site.parent().and_then(|block| block.children().into_iter().find(|child| child.is_statement()));
    let is_first = first_of_block.is_some_and(|first| first.node == site.node);
    for (at, &next) in following.iter().enumerate().skip(1) {
        let needs_declaration = || [site].iter().chain(&following).any(|&passed| uses_declared(next, passed));
        if (is_near(at) || is_first && is_at_end(at)) && is_movable(next) && !needs_declaration() {
            ways.push(vec![site.line_before(&next.text()), next.delete()]);
        }
    }
    Some(ways)
}

fn is_print_of_main(statement: Site) -> bool {
    let head = statement.ancestors().nth(1).and_then(|function| function.field("declarator")?.field("declarator"));
    head.is_some_and(|name| name.text() == "main") && statement.children().iter().any(|call| call.calls(&["printf"]))
}

/// Swaps the first two branches of `if … else if`.
fn swap_branches(first: Site) -> Option<Vec<Edit>> {
    let second = first.field("alternative")?.body()?.of(&["if_statement"])?;
    let conditions = first.field("condition")?.swap(second.field("condition")?);
    let bodies = first.body()?.swap(second.body()?);
    Some([conditions, bodies].concat())
}

fn is_movable(site: Site) -> bool {
    site.is_statement() || site.is(&["declaration"]) && site.declares().iter().all(Variable::has_first_value)
}

/// Whether `user` names a variable that `declaration` declares.
fn uses_declared(user: Site, declaration: Site) -> bool {
    let declared = declaration.declares();
    if declared.is_empty() {
        return false;
    }
    let mut names = user.descendants().into_iter().filter(|part| part.is(&["identifier"]));
    names.any(|name| declared.iter().any(|variable| variable.name == name.text()))
}

/// A call that is made again in this statement or the next two is made once, and its result is kept.
pub fn repeated_call(site: Site) -> Ways {
    if !site.is_statement() || !site.parent_is(&BLOCK) || site.is(&LOOPS) {
        return None;
    }
    let call = calls_for_value(site.field("condition").unwrap_or(site)).first()?.text();
    let variables = site.variables();
    let is_free = |name: &&str| variables.iter().all(|variable| variable.name != *name);
    let name = ["result", "value", "kept"].into_iter().find(is_free)?;
    let statements = [site].into_iter().chain(site.following().into_iter().take(2));
    let repeats: Vec<_> = statements.flat_map(calls_for_value).filter(|other| other.text() == call).collect();
    if repeats.len() < 2 {
        return None;
    }
    let mut edits = vec![site.line_before(&format!("int {name} = {call};"))];
    edits.extend(repeats.iter().map(|repeat| repeat.replace(name)));
    Some(vec![edits])
}

/// The calls inside a site whose results are used.
fn calls_for_value(site: Site) -> Vec<Site> {
    site.descendants().into_iter().filter(|part| part.is(&["call_expression"]) && !part.parent_is(&SIMPLE)).collect()
}

pub fn stray_statement(site: Site) -> Ways {
    if site.is(&SIMPLE) && site.parent_is(&BLOCK) { each_alone([site.delete()]) } else { None }
}

/// An `if` with one statement and no `else` goes.
pub fn stray_branch(site: Site) -> Ways {
    if !site.is(&["if_statement"]) || !site.parent_is(&BLOCK) || site.field("alternative").is_some() {
        return None;
    }
    only_statement(site)?;
    each_alone([site.delete()])
}

/// What starts each round of a loop may be needed after the last one too.
pub fn last_round(site: Site) -> Ways {
    if !site.is(&LOOPS) || !site.parent_is(&BLOCK) {
        return None;
    }
    let first_two = site.body()?.of(&BLOCK)?.children().into_iter().filter(|child| child.is_statement()).take(2);
    let repeatable = first_two.filter(|statement| statement.is(&SIMPLE) && statement.fits_at(site));
    each_alone(repeatable.map(|statement| site.line_after(&statement.text())))
}

pub fn missing_statement(site: Site) -> Ways {
    let function = site.function()?;
    match site.kind() {
        "continue_statement" if site.parent_is(&BLOCK) => undo_step(site),
        "while_statement" => prepare_next_test(site),
        "expression_statement" if site.parent_is(&BLOCK) => add_after(site, function),
        _ => None,
    }
}

/// A round of a `for` loop that is tried again by `continue` must not count.
fn undo_step(jump: Site) -> Ways {
    let step = jump.ancestors().find(|outer| outer.is(&LOOPS))?.field("update")?.text();
    each_alone([jump.line_before(&(step.replace("++", "--") + ";"))])
}

/// What was worked out for a loop's first test must be worked out for the next. That is up to three statements.
fn prepare_next_test(while_loop: Site) -> Ways {
    let block = while_loop.parent()?.children();
    let earlier = block.into_iter().rev().filter(|other| other.range().end <= while_loop.range().start);
    let mut statements = Vec::new();
    let mut ways = Vec::new();
    for statement in earlier.take_while(|other| other.is(&SIMPLE) && !allocates(*other)).take(3) {
        statements.insert(0, statement.text());
        ways.extend(append(while_loop, &statements.join(" ")));
    }
    Some(ways)
}

/// Adds a statement that stands elsewhere in the function, or the step of a counter that nothing changes.
fn add_after(statement: Site, function: Site) -> Ways {
    let can_be_copied = |other: &Site| {
        // A second read in the wrong place is no way to skip input.
        let reads_line = || other.mentions("fgets") || other.mentions("gets");
        other.is(&SIMPLE)
            && !other.text().contains('"')
            && !reads_line()
            && !allocates(*other)
            && other.fits_at(statement)
    };
    let mut missing = statement.nearest(function, 15, can_be_copied);

    let changes = statement.file()?.descendants().into_iter().filter(|part| may_change_variable(*part));
    let changed: Vec<_> = changes.filter_map(|change| Some(change.children().first()?.text())).collect();
    for variable in statement.variables() {
        if variable.is_number() && !changed.contains(&variable.name) && variable.site.parent_is(&["declaration"]) {
            missing.push(variable.name + "++;");
        }
    }
    missing.retain(|other| *other != statement.text());
    each_alone(missing.iter().map(|other| statement.line_after(other)))
}

/// Whether it may change the variable that is its first child, other than by setting it to a fixed number.
fn may_change_variable(site: Site) -> bool {
    match site.kind() {
        "update_expression" | "pointer_expression" => true,
        "assignment_expression" | "init_declarator" => {
            site.token("=").is_none() || site.children().last().is_some_and(|value| !value.is(&["number_literal"]))
        }
        _ => false,
    }
}
