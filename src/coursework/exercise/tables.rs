//! Shows how the points for functionality add up: one table for the sizes, and one for the session.

use std::collections::BTreeSet;

use super::score::Functionality;
use crate::coursework::words;
use crate::game::standard::Behaviour;
use crate::marking::{Column, Row, Table, TableCell};

pub const KEY: &str = "Each ✓ earns points, and so does each random game that is played right.";

pub fn of(parts: &[Functionality]) -> Vec<Table> {
    let (sizes, session): (Vec<_>, Vec<_>) = parts.iter().partition(|part| part.side.is_some());
    let mut of_sizes = table("On the board", &sizes);
    let cells = sizes.iter().map(|part| match part.sample {
        Some(tally) => TableCell::Count { right: tally.right, of: tally.played },
        None => TableCell::Blank,
    });
    of_sizes.rows.push(Row { title: "random games played right".into(), cells: cells.collect() });
    vec![of_sizes, table("Before and after the games", &session)]
}

fn table(title: &str, parts: &[&Functionality]) -> Table {
    let column = |part: &&Functionality| Column {
        title: part.side.map(|side| format!("{side}×{side}")).unwrap_or_default(),
        points: part.points,
        out_of: part.out_of,
    };
    let behaviours: BTreeSet<_> =
        parts.iter().flat_map(|part| &part.behaviours).map(|tested| tested.behaviour).collect();
    let row = |behaviour| Row {
        title: words::finding::behaviour(behaviour).into(),
        cells: parts.iter().map(|part| cell(part, behaviour)).collect(),
    };
    Table {
        title: title.into(),
        columns: parts.iter().map(column).collect(),
        rows: behaviours.into_iter().map(row).collect(),
    }
}

fn cell(part: &Functionality, behaviour: Behaviour) -> TableCell {
    match part.behaviours.iter().find(|tested| tested.behaviour == behaviour) {
        Some(tested) => TableCell::Tested(tested.state),
        None => TableCell::Blank,
    }
}
