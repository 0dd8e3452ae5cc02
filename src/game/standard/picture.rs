//! The picture of an empty board: where its boxes are, and how it grows.

use serde::{Deserialize, Serialize};

use crate::game::Size;

/// Which digit of a two-digit number stands where a single digit does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Alignment {
    Left,
    Right,
}

pub struct Picture {
    /// Each box is one [`BOX`], with a space where a second digit would go.
    lines: Vec<Vec<char>>,
    alignment: Alignment,
}

/// Where a box stands in the text of a board, in bytes.
pub struct BoxPlace {
    /// The first digit of its number.
    pub label: usize,
    /// The digit that its mark replaces.
    pub mark: usize,
}

/// No other digit is left in a picture.
const BOX: char = '0';

impl Picture {
    /// The error is the index of the line at fault, and the cause.
    pub fn parse(text: &[String], size: Size, alignment: Alignment) -> Result<Self, (usize, String)> {
        let side = size.side();
        let last = size.boxes() - 1;
        let no_board = |index, why: String| {
            (index, format!("this is no board, which shows the boxes 0 to {last} in order, {side} to a line: {why}"))
        };
        let mut next_box = 0;
        let mut lines = Vec::new();
        for (index, line) in text.iter().enumerate() {
            if line.contains(['\n', '\x0c']) {
                return Err((index, "a line of the board cannot hold a newline or a clear".into()));
            }
            let first_box = next_box;
            let mut plain = Vec::new();
            let characters: Vec<_> = line.chars().collect();
            for run in characters.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit()) {
                if !run[0].is_ascii_digit() {
                    plain.extend_from_slice(run);
                    continue;
                }
                let label = String::from_iter(run);
                if next_box > last || label != next_box.to_string() {
                    return Err(no_board(index, format!("{label} is out of place")));
                }
                match (run.len(), alignment) {
                    (1, _) => plain.push(BOX),
                    (_, Alignment::Left) => plain.extend([BOX, ' ']),
                    (_, Alignment::Right) => plain.extend([' ', BOX]),
                }
                next_box += 1;
            }
            let boxes = next_box - first_box;
            if boxes != 0 && boxes != side {
                return Err(no_board(index, format!("this line has {boxes}")));
            }
            lines.push(plain);
        }
        if next_box <= last {
            return Err(no_board(text.len().saturating_sub(1), format!("{next_box} is missing")));
        }
        Ok(Self { lines, alignment })
    }

    /// Makes this 3×3 board one of another size, by repeating its middle column and its middle row.
    pub fn grown(mut self, size: Size) -> Self {
        let more = usize::from(size.side() - 3);
        if more == 0 {
            return self;
        }
        let rows: Vec<_> = (0..self.lines.len()).filter(|&row| self.lines[row].contains(&BOX)).collect();
        let middle_columns = box_columns(&self.lines[rows[1]]);
        let has_room = self.has_room_for_two_digits();
        for line in &mut self.lines {
            // A line without boxes, such as `-+-+-`, grows at the columns where the middle row has them.
            let mut columns = if line.contains(&BOX) { box_columns(line) } else { middle_columns.clone() };
            if !has_room {
                widen(line, &mut columns, self.alignment);
            }
            repeat(line, columns[0], columns[1], more);
        }
        repeat(&mut self.lines, rows[0], rows[1], more);
        self
    }

    fn has_room_for_two_digits(&self) -> bool {
        let has_room = |line: &[char], column: usize| match self.alignment {
            Alignment::Left => line.get(column + 1) == Some(&' '),
            Alignment::Right => column > 0 && line[column - 1] == ' ',
        };
        self.lines.iter().all(|line| box_columns(line).into_iter().all(|column| has_room(line, column)))
    }

    /// The board with its numbers, and the place of each box in it.
    pub fn numbered(&self) -> (String, Vec<BoxPlace>) {
        let mut text = String::new();
        let mut places = Vec::new();
        for line in &self.lines {
            let mut rest = line.iter();
            while let Some(&character) = rest.next() {
                if character != BOX {
                    text.push(character);
                    continue;
                }
                let label = places.len().to_string();
                let mark = text.len();
                // A second digit takes the place of the space after the box, or of the one before it.
                if label.len() > 1 {
                    match self.alignment {
                        Alignment::Left => _ = rest.next(),
                        Alignment::Right => _ = text.pop(),
                    }
                }
                places.push(BoxPlace { label: text.len(), mark });
                text += &label;
            }
            text.push('\n');
        }
        (text, places)
    }
}

fn box_columns(line: &[char]) -> Vec<usize> {
    (0..line.len()).filter(|&column| line[column] == BOX).collect()
}

/// Gives each box a second column, and moves `columns` to where the boxes then are.
/// With left alignment, `0|0|0` becomes `0 |0 |0 `, and `-+-+-` becomes `--+--+--`.
fn widen(line: &mut Vec<char>, columns: &mut [usize], alignment: Alignment) {
    for (added, column) in columns.iter_mut().enumerate() {
        let at = *column + added;
        let (filler_column, box_column) = match alignment {
            Alignment::Left => (at + 1, at),
            Alignment::Right => (at, at + 1),
        };
        if let Some(&character) = line.get(at) {
            line.insert(filler_column, if character == BOX { ' ' } else { character });
        }
        *column = box_column;
    }
}

/// Adds copies of what follows `first` up to `second`, if `items` reaches that far.
fn repeat<T: Clone>(items: &mut Vec<T>, first: usize, second: usize, times: usize) {
    if let Some(unit) = items.get(first + 1..=second).map(<[T]>::to_vec) {
        items.splice(second + 1..second + 1, std::iter::repeat_n(unit, times).flatten());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grown(lines: &[&str], alignment: Alignment) -> String {
        let lines: Vec<_> = lines.iter().map(|&line| line.to_owned()).collect();
        Picture::parse(&lines, Size::CLASSIC, alignment).unwrap().grown(Size::ALL[1]).numbered().0
    }

    #[test]
    fn a_board_grows_by_its_middle_and_makes_room_for_two_digits() {
        let framed = ["+---+---+---+", "| 0 | 1 | 2 |", "| 3 | 4 | 5 |", "| 6 | 7 | 8 |"];
        assert!(grown(&framed, Alignment::Left).starts_with("+---+---+---+---+\n| 0 | 1 | 2 | 3 |\n"));
        assert!(grown(&framed, Alignment::Left).ends_with("| 8 | 9 | 10| 11|\n| 12| 13| 14| 15|\n"));
        assert!(grown(&framed, Alignment::Right).ends_with("| 8 | 9 |10 |11 |\n|12 |13 |14 |15 |\n"));
        let tight = ["0|1|2", "-+-+-", "3|4|5", "-+-+-", "6|7|8"];
        assert!(grown(&tight, Alignment::Left).ends_with("8 |9 |10|11\n--+--+--+--\n12|13|14|15\n"));
        assert!(grown(&tight, Alignment::Right).ends_with(" 8| 9|10|11\n--+--+--+--\n12|13|14|15\n"));
    }
}
