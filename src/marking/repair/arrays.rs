//! Tells where a `for` loop meets an end of an array, so that no edit takes it a round further. Such an edit can pass
//! every case by luck, and no build checks the first index of a parameter.

use std::iter::successors;

use super::site::{Binary, Site, Variable};

/// Whether this is the 0 in the `i = 0` of a loop that uses `a[i]`.
pub fn is_start_of_array(number: Site) -> Option<bool> {
    let start = number.of(&["number_literal"]).filter(|number| number.text() == "0")?.parent()?;
    let counter = start.of(&["assignment_expression", "init_declarator"])?.children().first()?.text();
    let its_loop = start.ancestors().find(|outer| outer.is_statement())?.of(&["for_statement"])?;
    Some(!elements_at(&counter, its_loop).is_empty())
}

/// Whether this is the `i < n` of a loop that uses `a[i]`, where `a` is declared as `a[n]`.
pub fn is_end_of_array(test: Site) -> Option<bool> {
    let Binary { left: counter, right: limit, .. } = test.binary(&["<"])?;
    let elements = elements_at(&counter.text(), test.parent()?.of(&["for_statement"])?);
    let variables = test.variables();
    let mut lengths = elements.into_iter().filter_map(|element| declared_length(element, &variables));
    Some(lengths.any(|length| length.text() == limit.text()))
}

/// Each `a[counter]` in a loop.
fn elements_at<'a>(counter: &str, its_loop: Site<'a>) -> Vec<Site<'a>> {
    its_loop.inwards().filter(|part| part.field("index").is_some_and(|index| index.text() == counter)).collect()
}

/// The length that an element's last index must stay under. For `a[i]` of `int a[3][4]`, it is the 3.
fn declared_length<'a>(element: Site, variables: &[Variable<'a>]) -> Option<Site<'a>> {
    let levels: Vec<_> =
        successors(Some(element), |outer| outer.of(&["subscript_expression"])?.field("argument")).collect();
    let (name, indexed) = levels.split_last()?;
    let array = variables.iter().find(|variable| variable.name == name.text())?;
    let declarators = successors(Some(array.site), |outer| outer.field("declarator"));
    let dimensions: Vec<_> = declarators.filter(|declarator| declarator.is(&["array_declarator"])).collect();
    dimensions.iter().rev().nth(indexed.len().checked_sub(1)?)?.field("size")
}
