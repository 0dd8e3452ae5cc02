//! `replay --summary`: one row for each game, written as the games are played.

use serde::Serialize;

use super::csv_row;
use crate::game::{Outcome, Player};
use crate::text::{count, inert};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SummaryFormat {
    Text,
    Csv,
    Json,
}

pub struct Game<'a> {
    pub file: &'a str,
    pub size: u8,
    pub moves: &'a [u8],
    pub outcome: Option<Outcome>,
}

pub struct Summary {
    format: SummaryFormat,
    /// The width of the text format's first column.
    width: usize,
    /// How many games had each of [`RESULTS`].
    totals: [usize; 4],
}

const RESULTS: [&str; 4] = ["player1", "player2", "tie", "unfinished"];

impl Summary {
    /// Starts a summary of files whose longest name has `width` characters.
    pub fn open(format: SummaryFormat, width: usize, out: &mut Vec<u8>) -> Self {
        let width = width.clamp(4, 60);
        match format {
            SummaryFormat::Text => out.extend(format!("{:width$}  size  result      moves\n", "file").bytes()),
            SummaryFormat::Csv => out.extend(b"file,size,moves,result\n"),
            SummaryFormat::Json => out.push(b'['),
        }
        Self { format, width, totals: [0; 4] }
    }

    pub fn row(&mut self, game: &Game, out: &mut Vec<u8>) {
        #[derive(Serialize)]
        struct Row<'a> {
            file: &'a str,
            size: u8,
            moves: &'a [u8],
            result: &'a str,
        }
        let index = match game.outcome {
            Some(Outcome::Win(Player::One)) => 0,
            Some(Outcome::Win(Player::Two)) => 1,
            Some(Outcome::Tie) => 2,
            None => 3,
        };
        let Game { file, size, moves, .. } = *game;
        let result = RESULTS[index];
        let spaced = || moves.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        match self.format {
            SummaryFormat::Text => {
                let row = format!("{:1$}  {size}x{size}   {result:10}  {2}", inert(file), self.width, spaced());
                out.extend(row.trim_end().bytes().chain([b'\n']));
            }
            SummaryFormat::Csv => out.extend(csv_row([file, &size.to_string(), &spaced(), result], b"\n")),
            SummaryFormat::Json => {
                out.extend(if self.totals == [0; 4] { "\n  " } else { ",\n  " }.bytes());
                serde_json::to_writer(out, &Row { file, size, moves, result }).expect("a row is plain data");
            }
        }
        self.totals[index] += 1;
    }

    pub fn close(self, out: &mut Vec<u8>) {
        let [one, two, ties, unfinished] = self.totals;
        match self.format {
            SummaryFormat::Text => {
                let games = count(self.totals.iter().sum(), "game");
                let line = format!(
                    "\n{games}: {one} won by player 1, {two} won by player 2, {ties} tied, {unfinished} unfinished\n"
                );
                out.extend(line.bytes());
            }
            SummaryFormat::Csv => {}
            SummaryFormat::Json => out.extend(b"\n]\n"),
        }
    }
}
