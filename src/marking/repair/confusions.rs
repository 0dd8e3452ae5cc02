//! The edits for things that C tells apart and a beginner does not. Each public function gives the ways of one kind in
//! [`super::kinds`], at one site.

use super::site::{Binary, Site, Ways, each_alone, edit};
use crate::program::source::declared;

/// `a =+ 1` becomes `a += 1`.
pub fn reversed_signs(site: Site) -> Ways {
    let start = site.binary(&["="])?.operator.range().start;
    match &site.source.text()[start..] {
        [b'=', b'+', next, ..] if *next != b'+' => each_alone([edit(start..start + 2, "+=")]),
        // `a=-1` means what it says.
        [b'=', b'-', b' ', ..] => each_alone([edit(start..start + 2, "-=")]),
        _ => None,
    }
}

/// The name of a function gets the brackets that call it.
pub fn missing_call(site: Site) -> Ways {
    let name = site.of(&["identifier"])?;
    if !name.parent_is(&["parenthesized_expression", "binary_expression", "unary_expression", "expression_statement"]) {
        return None;
    }
    let written = name.text();
    let defines_it = |definition: &Site| {
        let head = definition.of(&["function_definition"]).and_then(|function| function.field("declarator"));
        head.and_then(|head| declared(head.node)).is_some_and(|(defined, _)| site.source.text_of(defined) == written)
    };
    if site.file()?.children().iter().any(defines_it) { each_alone([name.after("()")]) } else { None }
}

/// `int n = f();` becomes `n = f();`, where it hides another `n`.
pub fn second_variable(site: Site) -> Ways {
    let [variable] = &site.of(&["declaration"])?.declares()[..] else { return None };
    let hides_another =
        || site.variables().iter().any(|outer| outer.name == variable.name && outer.shape == variable.shape);
    if !site.parent_is(&["compound_statement"]) || !variable.is_number() || !hides_another() {
        return None;
    }
    let its_type = site.range().start..variable.site.range().start;
    each_alone([if variable.has_first_value() { edit(its_type, "") } else { site.delete() }])
}

/// `c == "Y"` becomes `c == 'Y'`.
pub fn string_for_character(site: Site) -> Ways {
    let string = site.binary(&["==", "!=", "="])?.right.of(&["string_literal"])?;
    match string.text().strip_prefix('"')?.strip_suffix('"')? {
        character if character.len() == 1 || character.len() == 2 && character.starts_with('\\') => {
            string.becomes([format!("'{character}'")])
        }
        _ => None,
    }
}

/// `s == "yes"` becomes `strcmp(s, "yes") == 0`, and likewise between two strings.
pub fn compared_strings(site: Site) -> Ways {
    let Binary { left, operator, right } = site.binary(&["==", "!=", "<", ">", "<=", ">="])?;
    let is_string = |side: Site| {
        let is_named = || side.variables().iter().any(|known| known.name == side.text() && known.shape == "char*");
        side.is(&["string_literal"]) || side.is(&["identifier"]) && is_named()
    };
    if !is_string(right) || !is_string(left) {
        return None;
    }
    let mut edits = Vec::from_iter(site.include("string.h"));
    edits.push(site.replace(format!("strcmp({}, {}) {} 0", left.text(), right.text(), operator.text())));
    Some(vec![edits])
}

/// A character is taken for the digit that it shows: `c <= 9` becomes `c <= '9'`, and `sum += c` takes `'0'` off.
pub fn digit(site: Site) -> Ways {
    let is_digit = |side: Site| side.is(&["number_literal"]) && side.range().len() == 1;
    if let Some(test) = site.binary(&["==", "!=", "<", ">", "<=", ">="]) {
        if !is_digit(test.right) || !test.left.holds_letter() {
            return None;
        }
        // Both ends of a range are mostly written alike.
        let whole =
            site.outwards().take_while(|outer| outer.node == site.node || outer.is_binary(&["&&", "||"])).last()?;
        let tests = whole.inwards().filter_map(|part| part.binary(&["==", "!=", "<", ">", "<=", ">="]));
        let alike = tests.filter(|other| is_digit(other.right) && other.left.text() == test.left.text());
        return Some(vec![alike.map(|other| other.right.replace(format!("'{}'", other.right.text()))).collect()]);
    }
    let sum = site.binary(&["+=", "+"])?;
    let has_zero = || site.parent().is_some_and(|parent| parent.text().contains("'0'"));
    if sum.right.holds_letter() && !has_zero() { each_alone([sum.right.after(" - '0'")]) } else { None }
}

/// A division of whole numbers drops the fraction.
pub fn whole_division(site: Site) -> Ways {
    let left = site.binary(&["/"])?.left;
    let uses_fractions =
        ["float", "double"].iter().any(|word| site.function().is_some_and(|all| all.text().contains(word)));
    if uses_fractions && !left.is(&["cast_expression"]) { each_alone([left.before("(double)")]) } else { None }
}

/// `scanf` leaves the end of its line, which a read of a whole line then takes for its answer.
pub fn rest_of_line(site: Site) -> Ways {
    if !site.is(&["expression_statement", "if_statement"]) || !site.parent_is(&["compound_statement"]) {
        return None;
    }
    let head = site.field("condition").unwrap_or(site);
    if !head.inwards().any(|part| part.calls(&["fgets", "gets", "getchar"])) {
        return None;
    }
    if !site.file()?.text().contains("scanf") {
        return None;
    }
    each_alone([site.line_before(r"while (getchar() != '\n');")])
}

/// A number that is printed gets another width.
pub fn width(site: Site) -> Ways {
    if !site.calls(&["printf"]) {
        return None;
    }
    let format = site.field("arguments")?.children().first()?.of(&["string_literal"])?;
    let written = format.text();
    let mut edits = Vec::new();
    for (sign, _) in written.match_indices('%').take(3) {
        let length = written[sign + 1..].bytes().take_while(|byte| b"-0123456789".contains(byte)).count();
        if written[sign + 1 + length..].starts_with('d') {
            let start = format.range().start + written[..=sign].chars().count();
            let others =
                ["", "2", "-2", "3", "-3"].into_iter().filter(|other| **other != written[sign + 1..][..length]);
            edits.extend(others.map(|other| edit(start..start + length, other)));
        }
    }
    each_alone(edits)
}

/// All the comparisons of two variables in a function are turned round, as if for the least in place of the greatest.
pub fn mirror(site: Site) -> Ways {
    let mut edits = Vec::new();
    for part in site.of(&["function_definition"])?.descendants() {
        let Some(Binary { left, operator, right }) = part.binary(&["<", ">", "<=", ">="]) else { continue };
        let is_of_branch =
            part.ancestors().find(|outer| outer.is_statement()).is_some_and(|owner| owner.is(&["if_statement"]));
        if is_of_branch && !left.is(&["number_literal"]) && !right.is(&["number_literal"]) {
            let turned = if operator.kind().starts_with('<') { ">" } else { "<" };
            edits.push(operator.replace(format!("{turned}{}", &operator.kind()[1..])));
        }
    }
    if edits.len() > 1 { Some(vec![edits]) } else { None }
}
