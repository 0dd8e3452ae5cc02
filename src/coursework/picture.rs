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

/// No other digit is left in a picture.
const BOX: char = '0';

impl Picture {
    /// The error is the index of the line at fault, and the cause.
    pub fn parse(text: &[String], size: Size, alignment: Alignment) -> Result<Self, (usize, String)> {
        let (side, mut next, mut lines) = (size.side(), 0, Vec::new());
        let last = size.boxes() - 1;
        let no_board = |index, why: String| {
            (index, format!("this is no board, which shows the boxes 0 to {last} in order, {side} to a line: {why}"))
        };
        for (index, line) in text.iter().enumerate() {
            if line.contains(['\n', '\x0c']) {
                return Err((index, "a line of the board cannot hold a newline or a clear".into()));
            }
            let (first, mut plain) = (next, Vec::new());
            for run in line.chars().collect::<Vec<_>>().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
                let label = String::from_iter(run);
                plain.extend(match (run.len(), alignment) {
                    _ if !run[0].is_ascii_digit() => run,
                    _ if next > last || label != next.to_string() => {
                        return Err(no_board(index, format!("{label} is out of place")));
                    }
                    (1, _) => &[BOX],
                    (_, Alignment::Left) => &[BOX, ' '],
                    (_, Alignment::Right) => &[' ', BOX],
                });
                next += u8::from(run[0].is_ascii_digit());
            }
            if ![0, side].contains(&(next - first)) {
                return Err(no_board(index, format!("this line has {}", next - first)));
            }
            lines.push(plain);
        }
        if next <= last {
            return Err(no_board(text.len().saturating_sub(1), format!("{next} is missing")));
        }
        Ok(Self { lines, alignment })
    }

    /// This 3×3 board on another size.
    pub fn grown(mut self, size: Size) -> Self {
        let more = usize::from(size.side() - 3);
        if more == 0 {
            return self;
        }
        let rows: Vec<_> = (0..self.lines.len()).filter(|&row| self.lines[row].contains(&BOX)).collect();
        let boxes_in = |line: &[char]| (0..line.len()).filter(|&at| line[at] == BOX).collect::<Vec<_>>();
        let middle = boxes_in(&self.lines[rows[1]]);
        let (offset, alignment) = (usize::from(self.alignment == Alignment::Left), self.alignment);
        let has_room = |line: &[char], at: usize| match alignment {
            Alignment::Left => line.get(at + 1) == Some(&' '),
            Alignment::Right => at > 0 && line[at - 1] == ' ',
        };
        let is_tight = self.lines.iter().any(|line| boxes_in(line).into_iter().any(|at| !has_room(line, at)));
        for line in &mut self.lines {
            let mut columns = if line.contains(&BOX) { boxes_in(line) } else { middle.clone() };
            // Where a second digit has no room, every box gets one column more.
            for index in (0..3).filter(|_| is_tight) {
                let at = columns[index] + index;
                if let Some(&c) = line.get(at) {
                    line.insert(at + offset, if c == BOX { ' ' } else { c });
                }
                columns[index] = at + 1 - offset;
            }
            repeat(line, columns[0], columns[1], more);
        }
        repeat(&mut self.lines, rows[0], rows[1], more);
        self
    }

    /// The board with its numbers, and for each box where its number starts, and where its mark goes.
    pub fn numbered(&self) -> (String, Vec<[usize; 2]>) {
        let (mut text, mut places) = (String::new(), Vec::new());
        for line in &self.lines {
            let mut rest = line.iter();
            while let Some(&c) = rest.next() {
                if c != BOX {
                    text.push(c);
                    continue;
                }
                let (label, mark) = (places.len().to_string(), text.len());
                match self.alignment {
                    _ if label.len() == 1 => {}
                    Alignment::Left => _ = rest.next(),
                    Alignment::Right => _ = text.pop(),
                }
                places.push([text.len(), mark]);
                text += &label;
            }
            text.push('\n');
        }
        (text, places)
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
