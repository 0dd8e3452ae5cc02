//! `replay --summary`: one row for each game, written as the games are played.

use serde::Serialize;

use super::csv_row;
use crate::base::text::{count, inert};
use crate::game::{Outcome, Player};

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
    totals: Totals,
}

/// How many games had each result.
#[derive(Default)]
struct Totals {
    won_by_one: usize,
    won_by_two: usize,
    tied: usize,
    unfinished: usize,
}

impl Totals {
    fn add(&mut self, outcome: Option<Outcome>) {
        match outcome {
            Some(Outcome::Win(Player::One)) => self.won_by_one += 1,
            Some(Outcome::Win(Player::Two)) => self.won_by_two += 1,
            Some(Outcome::Tie) => self.tied += 1,
            None => self.unfinished += 1,
        }
    }

    fn games(&self) -> usize {
        self.won_by_one + self.won_by_two + self.tied + self.unfinished
    }
}

fn result_name(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(Player::One)) => "player1",
        Some(Outcome::Win(Player::Two)) => "player2",
        Some(Outcome::Tie) => "tie",
        None => "unfinished",
    }
}

impl Summary {
    /// Starts a summary of files whose longest name has `width` characters.
    pub fn open(format: SummaryFormat, width: usize, out: &mut Vec<u8>) -> Self {
        let width = width.clamp(4, 60);
        match format {
            SummaryFormat::Text => out.extend(format!("{:width$}  size  result      moves\n", "file").bytes()),
            SummaryFormat::Csv => out.extend(b"file,size,moves,result\n"),
            SummaryFormat::Json => out.push(b'['),
        }
        Self { format, width, totals: Totals::default() }
    }

    pub fn row(&mut self, game: &Game, out: &mut Vec<u8>) {
        #[derive(Serialize)]
        struct Row<'a> {
            file: &'a str,
            size: u8,
            moves: &'a [u8],
            result: &'a str,
        }
        let Game { file, size, moves, outcome } = *game;
        let result = result_name(outcome);
        let spaced = || moves.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        match self.format {
            SummaryFormat::Text => {
                let row =
                    format!("{:width$}  {size}x{size}   {result:10}  {}", inert(file), spaced(), width = self.width);
                out.extend(row.trim_end().bytes().chain([b'\n']));
            }
            SummaryFormat::Csv => out.extend(csv_row([file, &size.to_string(), &spaced(), result], b"\n")),
            SummaryFormat::Json => {
                out.extend(if self.totals.games() == 0 { "\n  " } else { ",\n  " }.bytes());
                serde_json::to_writer(out, &Row { file, size, moves, result }).expect("a row is plain data");
            }
        }
        self.totals.add(outcome);
    }

    pub fn close(self, out: &mut Vec<u8>) {
        let Totals { won_by_one, won_by_two, tied, unfinished } = self.totals;
        match self.format {
            SummaryFormat::Text => {
                let games = count(self.totals.games(), "game");
                let line = format!(
                    "\n{games}: {won_by_one} won by player 1, {won_by_two} won by player 2, {tied} tied, \
                     {unfinished} unfinished\n"
                );
                out.extend(line.bytes());
            }
            SummaryFormat::Csv => {}
            SummaryFormat::Json => out.extend(b"\n]\n"),
        }
    }
}
