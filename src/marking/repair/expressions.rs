//! The edits within one expression. Each public function gives the ways of one kind in [`super::kinds`], at one site.

use super::arrays::{is_end_of_array, is_start_of_array};
use super::site::{Binary, Site, Variable, Ways, each_alone, edit, text};
use crate::program::source::Edit;

pub const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const LOGIC: [&str; 2] = ["&&", "||"];

/// The site's operator becomes each of the others in its groups.
fn other_operators(site: Site, groups: &[&[&str]]) -> Ways {
    let operator = site.of(&["binary_expression", "assignment_expression", "update_expression"])?.field("operator")?;
    let related = groups.iter().filter(|group| operator.is(group)).flat_map(|group| group.iter());
    operator.becomes(related.filter(|other| **other != operator.kind()))
}

pub fn bound(site: Site) -> Ways {
    if is_end_of_array(site) == Some(true) {
        return None;
    }
    other_operators(site, &[&["<", "<="], &[">", ">="]])
}

pub fn comparison(site: Site) -> Ways {
    // Whether one letter comes before another is mere luck.
    let tests_letter = site.binary(&["==", "!="]).is_some_and(|test| is_character(&test.right));
    let mut ways = other_operators(site, &[if tests_letter { &["==", "!="] } else { &COMPARISONS }])?;
    // Whoever wrote `a > b` meant an order, and `a != b` does for it only while the values happen to rise.
    ways.retain(|edits| edits[0].with != b"!=" || site.is_binary(&["=="]));
    Some(ways)
}

pub fn logic(site: Site) -> Ways {
    let mut ways = other_operators(site, &[&LOGIC, &["&", "&&"], &["|", "||"]])?;
    // `&` may become `&&`, but never the other way round.
    ways.retain(|edits| edits[0].with.len() == 2);

    // `a && b && c` may need all of them changed.
    let is_link = |other: &Site| other.operator() == site.operator();
    let links: Vec<_> = std::iter::successors(Some(site), |link| link.field("left").filter(is_link)).collect();
    let is_outermost = !site.parent().is_some_and(|parent| is_link(&parent));
    if links.len() > 1 && is_outermost && !ways.is_empty() {
        let new_operator = text(&ways[0][0].with);
        let operators = links.iter().filter_map(|link| link.field("operator"));
        ways.push(operators.map(|operator| operator.replace(&new_operator)).collect());
    }
    Some(ways)
}

pub fn arithmetic(site: Site) -> Ways {
    // Between a digit and its value lies only `+ '0'` or `- '0'`.
    if let Some(sum) = site.binary(&["+", "-"]) {
        if is_character(&sum.right) {
            return other_operators(site, &[&["+", "-"]]);
        }
        if is_character(&sum.left) {
            return None;
        }
    }
    // `a % a` and its like only switch code off.
    if site.binary(&["*", "+"]).is_some_and(|sides| sides.left.text() == sides.right.text()) {
        return other_operators(site, &[&["+", "*"]]);
    }
    // `a =+ 1` has a kind of its own.
    if super::confusions::reversed_signs(site).is_some() {
        return None;
    }
    // Adding nothing switches code off too.
    if site.binary(&["="]).is_some_and(|Binary { right, .. }| right.is(&["false"]) || right.text() == "0") {
        return None;
    }
    other_operators(site, &[&["+", "-", "*"], &["*", "/", "%"], &["++", "--"], &["=", "+=", "-="]])
}

fn is_character(site: &Site) -> bool {
    site.is(&["char_literal"])
}

/// Whether its value may be taken as true or false.
fn is_condition(site: Site) -> bool {
    site.parent().is_some_and(|parent| {
        site.is_field_of(parent, "condition")
            || parent.is_binary(&LOGIC)
            || parent.is(&["return_statement"])
            || parent.is(&["parenthesized_expression"]) && is_condition(parent)
    })
}

pub fn assignment(site: Site) -> Ways {
    let operator = site.binary(&["=", "=="])?.operator;
    match operator.kind() {
        "=" if is_condition(site) => operator.becomes(["=="]),
        "==" if site.parent_is(&["expression_statement", "for_statement"]) => operator.becomes(["="]),
        _ => None,
    }
}

pub fn chain(site: Site) -> Ways {
    // `a < b < c` becomes `a < b && b < c`.
    if let Some(Binary { left, .. }) = site.binary(&COMPARISONS) {
        let middle = left.binary(&COMPARISONS)?.right;
        return each_alone(LOGIC.map(|joint| left.after(format!(" {joint} {}", middle.text()))));
    }
    // `a == b || c` becomes `a == b || a == c`.
    let Binary { left, right, .. } = site.binary(&LOGIC)?;
    let value = right.of(&["number_literal", "char_literal", "identifier"])?;
    let test = left.binary(&COMPARISONS)?;
    each_alone([value.before(format!("{} {} ", test.left.text(), test.operator.text()))])
}

pub fn negation(site: Site) -> Ways {
    if site.is(&["unary_expression"]) {
        return site.field("operator")?.becomes([""]);
    }
    let value = site.of(&["call_expression", "identifier", "subscript_expression"])?;
    if is_condition(value) {
        return each_alone([value.before("!")]);
    }
    // `count(-dx, dy)` may have been meant to turn both.
    let arguments = value.parent()?.of(&["argument_list"])?.children();
    if arguments.iter().any(|argument| argument.text().starts_with('-')) {
        return each_alone([value.before("-")]);
    }
    None
}

/// `a + b * c` becomes `(a + b) * c`, and `*p++` becomes `(*p)++`.
pub fn brackets(site: Site) -> Ways {
    let around = |first: Site, last: Site| vec![first.before("("), last.after(")")];
    if site.is(&["update_expression"]) {
        let argument = site.field("argument")?;
        let pointer = argument.of(&["pointer_expression"]).or(site.parent()?.of(&["pointer_expression"]))?;
        return Some(vec![around(pointer, argument)]);
    }
    if !site.is(&["binary_expression"]) || site.is_binary(&COMPARISONS) {
        return None;
    }
    let (left, right) = (site.field("left")?, site.field("right")?);
    let can_regroup = |side: Site| {
        side.is(&["binary_expression"]) && side.operator() != site.operator() && !side.is_binary(&COMPARISONS)
    };
    let mut ways = Vec::new();
    if can_regroup(right)
        && let Some(middle) = right.field("left")
    {
        ways.push(around(left, middle));
    }
    if can_regroup(left)
        && let Some(middle) = left.field("right")
    {
        ways.push(around(middle, right));
    }
    Some(ways)
}

/// A number becomes each of the `others` for it. It may also be the whole body of a macro.
fn other_numbers(site: Site, others: impl Fn(i64) -> Vec<i64>) -> Ways {
    let written = site.of(&["number_literal", "preproc_arg"])?.text();
    let digits = written.split([' ', '\t', '/']).next()?;
    let number: i64 = digits.parse().ok().filter(|number: &i64| number.abs() < 1 << 20)?;
    let parent = site.parent()?;
    // `#define ZERO 2` would be a lie.
    if parent.field("name").is_some_and(|name| ["ZERO", "ONE", "TWO"].contains(&&*name.text())) {
        return None;
    }
    let is_length = parent.is(&["array_declarator"]);
    let sum = parent.binary(&["+", "-"]).filter(|sum| sum.right.node == site.node);
    let mut edits = Vec::new();
    for other in others(number) {
        if other == number || is_length && other < number {
            continue;
        }
        match sum {
            // `a + 1` becomes `a`, not `a + 0`, and never `a + -1`.
            Some(sum) if other == 0 => edits.push(edit(sum.left.range().end..site.range().end, "")),
            Some(_) if other < 0 => {}
            _ => edits.push(edit(site.range().start..site.range().start + digits.len(), other.to_string())),
        }
    }
    each_alone(edits)
}

pub fn off_by_one(site: Site) -> Ways {
    if is_start_of_array(site) == Some(true) {
        return site.becomes(["1"]);
    }
    other_numbers(site, |number| vec![number - 1, number + 1])
}

/// A macro is left alone, since its name tells its value: `ZERO` is never meant to be 2.
pub fn other_number(site: Site) -> Ways {
    other_numbers(site.of(&["number_literal"])?, |number| vec![-number, 0, 1, number - 2, number + 2])
}

/// A character becomes another of the file's characters, its other case, its value as a digit, or the next digit.
pub fn character(site: Site) -> Ways {
    if let Some(test) = site.binary(&["==", "!="]) {
        return test_both_cases(site, test);
    }
    let written = site.of(&["char_literal"])?.text();
    let mut others = site.nearest(site.file()?, 12, is_character);
    if let &[_, byte, _] = written.as_bytes() {
        if byte.is_ascii_alphabetic() {
            others.push(format!("'{}'", other_case(byte)));
        }
        if byte.is_ascii_digit() {
            others.push(char::from(byte).into());
        }
        for neighbour in [byte.saturating_sub(1), byte.saturating_add(1)] {
            if neighbour.is_ascii_digit() {
                others.push(format!("'{}'", char::from(neighbour)));
            }
        }
    }
    site.becomes(others.into_iter().filter(|other| *other != written))
}

fn other_case(letter: u8) -> char {
    char::from(letter ^ 0x20)
}

/// `a == 'y'` becomes `a == 'y' || a == 'Y'`.
fn test_both_cases(site: Site, Binary { left, operator, right }: Binary) -> Ways {
    let &[_, letter, _] = right.of(&["char_literal"])?.text().as_bytes() else { return None };
    if !letter.is_ascii_alphabetic() {
        return None;
    }
    let joint = if operator.is(&["=="]) { "||" } else { "&&" };
    let second_test = format!(" {joint} {} {} '{}'", left.text(), operator.text(), other_case(letter));
    if site.parent()?.is_binary(&LOGIC) {
        Some(vec![vec![site.before("("), site.after(second_test + ")")]])
    } else {
        each_alone([site.after(second_test)])
    }
}

/// A bound, an index, an argument or a result gets the `+ 1` or `- 1` that it lacks.
pub fn missing_one(site: Site) -> Ways {
    if !site.is(&["identifier", "binary_expression", "subscript_expression", "call_expression", "pointer_expression"]) {
        return None;
    }
    let parent = site.parent()?;
    let is_value = site.is_field_of(parent, "index")
        || site.is_field_of(parent, "value")
        || parent.is(&["argument_list", "return_statement"])
        || site.is_field_of(parent, "right") && (parent.is_binary(&COMPARISONS) || parent.is_binary(&["="]));
    let is_test = site.is_binary(&LOGIC) || site.is_binary(&COMPARISONS);
    // `j + 1` becomes `j` by an edit of its number, and never `j + 1 - 1`.
    let ends_in_number = site.binary(&["+", "-"]).is_some_and(|sum| sum.right.is(&["number_literal"]));
    if !is_value || is_test || ends_in_number || !is_number(site) {
        return None;
    }
    each_alone([site.after(" + 1"), site.after(" - 1")])
}

/// Whether it is no array, pointer or structure, as far as the declarations show.
fn is_number(site: Site) -> bool {
    let written = site.text();
    if !site.is(&["identifier"]) && !written.starts_with('&') {
        return true;
    }
    site.variables().iter().any(|variable| variable.name == written && (variable.is_number() || variable.is_constant()))
}

/// Whether a name is used in a function's body, and neither declared nor called there.
fn is_use(name: Site) -> bool {
    let Some(parent) = name.parent() else { return false };
    !["declarator", "function", "name"].iter().any(|field| name.is_field_of(parent, field))
        && name.is_inside(&["compound_statement"])
}

pub fn variable(site: Site) -> Ways {
    if !site.is(&["identifier"]) || !is_use(site) {
        return None;
    }
    let (name, variables) = (site.text(), site.variables());
    let used = variables.iter().find(|variable| variable.name == name)?;
    let alike = variables.iter().filter(|other| other.shape == used.shape && other.name != name);
    let mut alike: Vec<_> = alike.take(10).collect();
    if let Some(is_letter) = needs_letter(site, &variables) {
        alike.retain(|other| other.is_letter() == is_letter);
    }
    site.becomes(alike.iter().map(|other| &other.name))
}

/// Whether a name must stand for a letter or for a count, if the other side of its operator tells.
fn needs_letter(name: Site, variables: &[Variable]) -> Option<bool> {
    let parent = name.parent()?;
    let is_count = |site: Site| site.is_binary(&["*", "/", "%"]);
    if is_count(parent) {
        return Some(false);
    }
    let Binary { left, right, .. } = parent.binary(&COMPARISONS)?;
    let other = if left.node == name.node { right } else { left };
    if other.is(&["char_literal"]) {
        return Some(true);
    }
    if is_count(other) {
        return Some(false);
    }
    Some(variables.iter().find(|variable| variable.is_number() && variable.name == other.text())?.is_letter())
}

/// A number becomes a variable or its square, and a variable that is a bound becomes its square.
pub fn fixed_number(site: Site) -> Ways {
    if site.is(&["identifier"]) && site.parent_is(&["argument_list"]) {
        return product_of(site);
    }
    let Binary { operator, right, .. } = site.binary(&[&COMPARISONS[..], &["*", "/", "%", "+", "-"]].concat())?;
    let is_bound = operator.is(&COMPARISONS);
    match right.kind() {
        "number_literal" if right.text() == "0" => None,
        "number_literal" if is_bound => {
            right.becomes(meaningful_numbers(site)?.iter().flat_map(|name| bounds(name, operator)))
        }
        "number_literal" => right.becomes(meaningful_numbers(site)?),
        "identifier" if is_bound && is_number(right) => {
            right.becomes(bounds(&right.text(), operator).into_iter().filter(|bound| bound.contains('*')))
        }
        _ => None,
    }
}

/// The names of the nearest numbers that can be used at a site.
fn meaningful_numbers(site: Site) -> Option<Vec<String>> {
    // What a loop elsewhere leaves in its counter is right only by luck.
    let counter = |for_loop: Site| Some(for_loop.field("update")?.field("argument")?.text());
    let counters: Vec<_> = site.file()?.descendants().into_iter().filter_map(counter).collect();
    let running: Vec<_> = site.ancestors().filter_map(counter).collect();
    let is_meaningful = |variable: &Variable| {
        let name = &variable.name;
        variable.is_number() && (!counters.contains(name) || running.contains(name)) && !variable.is_letter()
    };
    Some(site.variables().into_iter().filter(is_meaningful).map(|variable| variable.name).take(8).collect())
}

/// A function is given `rows` where it needs `rows * columns`, which the caller works out elsewhere.
fn product_of(argument: Site) -> Ways {
    let has_it_as_factor = |part: &Site| {
        part.binary(&["*"])
            .is_some_and(|product| product.left.text() == argument.text() && product.right.is(&["identifier"]))
            && part.fits_at(argument)
    };
    argument.becomes(argument.nearest(argument.function()?, 2, has_it_as_factor))
}

/// The bounds that a comparison may take from a variable.
fn bounds(name: &str, operator: Site) -> Vec<String> {
    let mut bounds = vec![format!("{name} - 1"), format!("{name} * {name} - 1"), name.to_owned()];
    // These two name the last value that is allowed. Counting from 0, the last of n * n is never n * n.
    if !operator.is(&[">", "<="]) {
        bounds.push(format!("{name} * {name}"));
    }
    bounds
}

/// Swaps two arguments, two indexes, the two results of `?:`, or the sides of `&&`, `||` and `-`.
pub fn operand_order(site: Site) -> Ways {
    let operands = match site.kind() {
        "argument_list" => {
            let is_movable = |argument: &Site| !argument.is(&["string_literal"]) && is_number(*argument);
            site.children().into_iter().filter(is_movable).collect()
        }
        "subscript_expression" => vec![site.field("argument")?.field("index")?, site.field("index")?],
        "conditional_expression" => vec![site.field("consequence")?, site.field("alternative")?],
        _ => {
            let Binary { left, operator, right } = site.binary(&["&&", "||", "-"])?;
            // In `a && b && c`, the neighbour of `c` is `b`.
            vec![left.binary(&[operator.kind()]).map_or(left, |inner| inner.right), right]
        }
    };
    let differing = operands.windows(2).filter(|pair| pair[0].text() != pair[1].text());
    Some(differing.map(|pair| pair[0].swap(pair[1])).collect())
}

pub fn stray_operand(site: Site) -> Ways {
    let Binary { left, right, .. } = site.binary(&["&&", "||", "+", "-", "*"])?;
    let without_right = edit(left.range().end..right.range().end, "");
    let without_left = edit(left.range().start..right.range().start, "");
    each_alone([without_right, without_left])
}

/// Adds one more test beside this one: a variation of it behind, or a test from nearby in front.
pub fn missing_condition(site: Site) -> Ways {
    if !is_single_test(site) {
        return None;
    }
    let variations = variations(site)?;
    // A test that guards others comes first among them.
    let is_first = is_first_test(site);
    let is_guard = |other: &Site| is_first && is_single_test(*other) && is_first_test(*other) && other.fits_at(site);
    let guards = site.nearest(site.function()?, 12, is_guard);
    let joints = match site.parent()?.binary(&LOGIC) {
        Some(condition) => vec![condition.operator.kind()],
        None => LOGIC.to_vec(),
    };
    let mut edits = Vec::new();
    for joint in joints {
        edits.extend(variations.iter().map(|variation| site.after(format!(" {joint} {variation}"))));
        edits.extend(guards.iter().map(|guard| site.before(format!("{guard} {joint} "))));
    }
    each_alone(edits)
}

fn is_single_test(site: Site) -> bool {
    is_condition(site) && !site.is_binary(&LOGIC) && !site.is(&["parenthesized_expression", "number_literal"])
}

fn is_first_test(test: Site) -> bool {
    let condition = test.parent().and_then(|parent| parent.binary(&LOGIC));
    condition.is_none_or(|condition| condition.left.node == test.node)
}

/// The test with one of its variables or characters changed, as `column > 2` is to `row > 2`.
fn variations(test: Site) -> Option<Vec<String>> {
    let (written, variables) = (test.text(), test.variables());
    let mut variations = Vec::new();
    for part in test.descendants() {
        let others = match part.kind() {
            "identifier" => fellows(&part.text(), &variables),
            "char_literal" => part.nearest(test.file()?, 4, is_character),
            _ => continue,
        };
        let before = text(&test.source.text()[test.range().start..part.range().start]);
        let after = text(&test.source.text()[part.range().end..test.range().end]);
        variations.extend(others.iter().map(|other| format!("{before}{other}{after}")));
    }
    variations.retain(|variation| *variation != written);
    Some(variations)
}

/// The names of a few variables of the same shape as this one. Numbers are many, so they must also be declared with it.
fn fellows(name: &str, variables: &[Variable]) -> Vec<String> {
    let Some(named) = variables.iter().find(|variable| variable.name == name) else { return Vec::new() };
    let declaration = |variable: &Variable| variable.site.parent().map(Site::range);
    let is_fellow = |other: &&Variable| {
        other.shape == named.shape && (!named.is_number() || declaration(other) == declaration(named))
    };
    variables.iter().filter(is_fellow).take(4).map(|fellow| fellow.name.clone()).collect()
}

/// `memset` and its like want a count of bytes, and may have been given one of elements.
pub fn byte_count(site: Site) -> Ways {
    let [array, _, count] = arguments_of(site, "mem")?[..] else { return None };
    count.becomes([format!("sizeof({})", array.text()), format!("({}) * sizeof({}[0])", count.text(), array.text())])
}

/// The arguments, if the site calls a function whose name starts so.
fn arguments_of<'a>(site: Site<'a>, prefix: &str) -> Option<Vec<Site<'a>>> {
    if !site.field("function")?.text().starts_with(prefix) {
        return None;
    }
    Some(site.field("arguments")?.children())
}

/// The arguments of a call of `scanf`.
struct Scanf<'a> {
    format: Site<'a>,
    places: Vec<Site<'a>>,
}

fn scanf(site: Site) -> Option<Scanf> {
    let arguments = arguments_of(site, "scanf")?;
    let (format, places) = arguments.split_first()?;
    Some(Scanf { format: format.of(&["string_literal"])?, places: places.to_vec() })
}

pub fn ampersand(site: Site) -> Ways {
    each_alone(scanf(site)?.places.into_iter().map(toggle_ampersand))
}

fn toggle_ampersand(place: Site) -> Edit {
    match place.token("&") {
        Some(ampersand) => ampersand.replace(""),
        None => place.before("&"),
    }
}

/// `%d, %f\n` becomes `%d %f`.
fn only_conversions(format: &str) -> String {
    let conversion = |rest: &str| Some(format!("%{}", &rest[..=rest.find(['d', 'i', 'u', 'f', 'c', 's'])?]));
    format.split('%').skip(1).filter_map(conversion).collect::<Vec<_>>().join(" ")
}

pub fn format(site: Site) -> Ways {
    // `a = getchar();` takes the Enter of the last answer.
    if let Some(Binary { left, right, .. }) = site.binary(&["="])
        && right.text() == "getchar()"
        && site.parent_is(&["expression_statement"])
    {
        return site.becomes([format!("scanf(\" %c\", &{})", left.text())]);
    }
    let Scanf { format, places } = scanf(site)?;
    let quoted = format.text();
    let written = quoted.trim_matches('"');
    let trimmed = written.trim_end_matches("\\n").trim_end();
    let mut others = vec![format!(" {written}"), trimmed.into(), format!(" {trimmed}"), only_conversions(written)];
    others.push("%d".repeat(places.len()));
    others.push(" %c".repeat(places.len()));
    // A string overruns a single character, though it may seem to work.
    if places.iter().all(|place| place.token("&").is_none()) {
        others.push("%s".repeat(places.len()));
    }
    others.retain(|other| other != written && !other.is_empty());
    format.becomes(others.iter().map(|other| format!("\"{other}\"")))
}
