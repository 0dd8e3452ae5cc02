//! Follows a run step by step, and finds where its play leaves the rules.
//!
//! Throughout, `at` is the index of a step and of the reply to it.

use super::behaviour::broken_by;
use super::confirm::Course;
use super::drawing::Drawing;
use super::parser::{Reply, ReplyParser};
use super::wording::Asks;
use super::{Logic, LogicDefect, Procedure, Replies};
use crate::coursework::suite::Step;
use crate::game::standard::Behaviour;
use crate::game::{Board, Outcome, Player, Size};
use crate::program::process::Ending;

/// How far a run kept to the rules.
#[derive(Default)]
pub struct Play {
    /// How many replies, from the opening on, kept pace with the rules.
    pub followed: usize,
    /// How many replies earn credit for their step. That is `followed`, and also the reply that went astray if it did
    /// give the result, the score or a new game.
    pub understood: usize,
    /// Whether the program ended by itself in the first reply that was not followed, as an unfinished one does.
    pub is_cut_short: bool,
    /// The first defect of each kind. All but the last leave the game on course.
    pub defects: Vec<LogicDefect>,
}

/// How one reply stands to its step.
#[derive(Clone, Copy)]
enum Standing {
    Right,
    /// The reply is wrong, but the program and the rules still agree on the position.
    Wrong(Logic),
    /// The program and the rules no longer agree, so no later reply can be judged.
    Astray(Logic),
}

use Standing::{Astray, Right, Wrong};

/// A defect that has yet to be noted.
#[derive(Clone, Copy)]
struct Breach {
    logic: Logic,
    at: usize,
}

struct Follower<'a> {
    course: Course<'a>,
    expected: &'a Replies<'a>,
    actual: &'a Replies<'a>,
    procedure: &'a Procedure,
    play: Play,
}

/// `actual` and `ending` are those of the program's run.
pub fn follow(
    steps: &[Step],
    expected: &Replies,
    actual: &Replies,
    ending: Ending,
    parser: &ReplyParser,
    procedure: &Procedure,
) -> Play {
    let course = Course { steps, replies: actual.all(), ending, parser };
    Follower { course, expected, actual, procedure, play: Play::default() }.follow()
}

impl Follower<'_> {
    fn follow(mut self) -> Play {
        let Course { steps, replies, ending, .. } = self.course;
        for (at, &step) in steps.iter().enumerate().take(replies.len()) {
            let mut standing = self.weigh_unless_expected(at);
            // Once the result or the score is given, whatever goes wrong belongs to the session, not to the game.
            let is_concluded = matches!(step, Step::Over { .. } | Step::Goodbye(_))
                && matches!(standing, Right | Wrong(_) | Astray(Logic::SkipsAgain));
            if let Wrong(logic) = standing {
                self.note(logic, at);
            }
            // The program went from this result straight to its goodbye, which is the last reply.
            if self.actual.never_asks_again && at + 2 == replies.len() && is_concluded {
                self.note(Logic::SkipsAgain, at);
            }
            let is_last = at + 1 == replies.len();
            if is_last {
                standing = self.weigh_ending(standing, step);
            }
            if let Astray(logic) = standing {
                if is_concluded {
                    self.note_after_conclusion(logic, at);
                } else {
                    self.note(logic, at);
                }
                let exits_after_conclusion = is_last && is_concluded && matches!(ending, Ending::Exited(_));
                self.play.is_cut_short = logic == Logic::EndsEarly || exits_after_conclusion;
                let plays_again = matches!(logic, Logic::StaleBoard | Logic::WrongStarter | Logic::AsksSizeAgain);
                self.play.understood = if is_concluded || plays_again { at + 1 } else { at };
                break;
            }
            self.play.followed = at + 1;
            self.play.understood = at + 1;
        }
        self.play
    }

    fn weigh_unless_expected(&mut self, at: usize) -> Standing {
        // Reading a reply is slow, so one that is as expected is right unread. A refusal needs the reply before it too.
        let is_refusal = matches!(self.course.steps[at], Step::Refused { .. });
        if self.is_as_expected(at) && (!is_refusal || self.is_as_expected(at - 1)) {
            return Right;
        }
        match self.weigh(at) {
            // A program that has not ended may have yet to give its score.
            Wrong(Logic::WrongScore) => match self.course.ending {
                Ending::Exited(_) => Wrong(Logic::WrongScore),
                Ending::WantsInput => Astray(Logic::IgnoresNo),
                ending => Astray(Logic::Stops(ending)),
            },
            standing => standing,
        }
    }

    /// Whether a reply equals the engine's but for its white space.
    fn is_as_expected(&self, at: usize) -> bool {
        let wanted = self.expected.all().get(at).copied();
        let seen = self.course.replies[at];
        match self.course.steps[at] {
            Step::Start { .. } if self.procedure.repeats_size() => false,
            // White space counts here, since it may be all that parts the two numbers of a score.
            Step::Goodbye(_) => wanted.unwrap_or_default() == seen,
            _ => wanted.is_some_and(|wanted| wanted == seen || visible_bytes(wanted).eq(visible_bytes(seen))),
        }
    }

    /// Weighs the `standing` of a run's last reply together with the way that the run ended.
    fn weigh_ending(&self, standing: Standing, step: Step) -> Standing {
        let is_on_course = !matches!(standing, Astray(_));
        match self.course.ending {
            Ending::WantsInput if !is_on_course => standing,
            Ending::Exited(_) => match step {
                Step::Goodbye(_) => standing,
                Step::Over { .. } if is_on_course => Astray(Logic::SkipsAgain),
                Step::Start { first: false, .. } if self.actual.reads_no_again_answer => Astray(Logic::SkipsAgain),
                Step::Start { first: false, .. } => Astray(Logic::IgnoresYes),
                _ if matches!(standing, Astray(logic) if logic != Logic::Unclear) => standing,
                _ => Astray(Logic::EndsEarly),
            },
            ending => Astray(Logic::Stops(ending)),
        }
    }

    fn note(&mut self, logic: Logic, at: usize) {
        let breach = self.reconsidered(logic, at);
        self.push_if_new(breach, broken_by(breach.logic, self.course.steps[breach.at]));
    }

    /// Notes a defect that comes after the result or the score was given. A crash or a hang there counts against
    /// playing again, and not against the game that has just ended.
    fn note_after_conclusion(&mut self, logic: Logic, at: usize) {
        let breach = self.reconsidered(logic, at);
        let behaviour = match breach.logic {
            Logic::Stops(_) => Behaviour::PlayAgain,
            logic => broken_by(logic, self.course.steps[breach.at]),
        };
        self.push_if_new(breach, behaviour);
    }

    fn push_if_new(&mut self, Breach { logic, at }: Breach, behaviour: Behaviour) {
        if self.is_new(logic) {
            self.play.defects.push(LogicDefect { logic, at, behaviour });
        }
    }

    /// What a defect comes to in the light of the rest of the run. One that is not confirmed is only unclear.
    fn reconsidered(&self, logic: Logic, at: usize) -> Breach {
        if self.is_new(logic) && !self.course.confirms(logic, at) {
            return Breach { logic: Logic::Unclear, at };
        }
        self.traced_to_bad_move(logic, at).unwrap_or(Breach { logic, at })
    }

    /// That a bad move cost the turn, or was played, may show only at the next move. The defect then belongs to the
    /// bad move.
    fn traced_to_bad_move(&self, logic: Logic, at: usize) -> Option<Breach> {
        if !matches!(logic, Logic::WrongTurn | Logic::RefusesMove) {
            return None;
        }
        let Some(Step::Refused { board, .. }) = self.course.steps[..at].last() else { return None };
        let refusal = self.reply(at - 1)?;
        if logic == Logic::RefusesMove && refusal.mover != Some(board.turn().other()) {
            return None;
        }
        let bad_moves = (0..at).rev().take_while(|&earlier| matches!(self.course.steps[earlier], Step::Refused { .. }));
        let met_with_silence = |&bad_move: &usize| self.reply(bad_move).is_some_and(|reply| !reply.has_news);
        Some(match bad_moves.filter(met_with_silence).last() {
            Some(earliest) => Breach { logic: Logic::AcceptsMove, at: earliest },
            None => Breach { logic: Logic::PassesTurn, at: at - 1 },
        })
    }

    /// A wrong score is not new after any defect but a wrong picture, since it is most likely that defect again.
    fn is_new(&self, logic: Logic) -> bool {
        let explains = |earlier: Logic| earlier == logic || (logic == Logic::WrongScore && earlier != Logic::NotShown);
        !self.play.defects.iter().any(|earlier| explains(earlier.logic))
    }

    /// Once a board has been drawn wrongly, only the messages are believed.
    fn reply(&self, at: usize) -> Option<Reply> {
        let mut reply = self.course.reply(at)?;
        if self.play.defects.iter().any(|defect| defect.logic == Logic::NotShown) {
            reply.held = None;
        }
        Some(reply)
    }

    /// Whether what follows step `at` shows that the program was where the rules are.
    fn is_borne_out(&self, at: usize) -> bool {
        let Some(next) = self.reply(at + 1) else { return false };
        match self.course.steps[at + 1] {
            Step::Goodbye(_) => self.course.replies.len() == at + 2 && next.asks == Asks::Unknown && !next.refuses,
            step => next.held.is_some() && next.held == step.board().as_ref().map(Board::held_by_each),
        }
    }

    /// Reads a reply and judges it. A second defect that its standing would hide is noted on the way.
    fn weigh(&mut self, at: usize) -> Standing {
        if at == 0 {
            return self.weigh_opening();
        }
        let reply = self.reply(at).expect("the step has a reply");
        match self.course.steps[at] {
            Step::Opening => Right,
            Step::SizeRefused => weigh_size_refusal(&reply),
            Step::Start { first: true, board } => self.weigh_first_game(board.size(), &reply),
            Step::Start { first: false, .. } => self.weigh_later_game(&reply),
            Step::Turn { board, at: taken } => match self.weigh_move(at, &board, taken, &reply) {
                Some(logic) => Astray(logic),
                None => self.weigh_next_turn(at, &reply),
            },
            Step::Refused { board, twice: true, .. } if self.passes_turn_back(at, &board, &reply) => {
                Astray(Logic::WrongTurn)
            }
            Step::Refused { board, .. } => weigh_refusal(&board, &reply),
            Step::Over { board, at: taken, outcome } => match self.weigh_move(at, &board, taken, &reply) {
                Some(logic) => Astray(logic),
                None => self.weigh_result(at, outcome, &reply),
            },
            Step::Goodbye(wins) => self.weigh_goodbye(at, wins, &reply),
        }
    }

    fn weigh_opening(&self) -> Standing {
        let needs_size_prompt = self.course.steps.get(1) == Some(&Step::SizeRefused);
        if needs_size_prompt && self.procedure.size_at().is_none() { Astray(Logic::AsksNoSize) } else { Right }
    }

    fn weigh_first_game(&self, size: Size, reply: &Reply) -> Standing {
        let parser = self.course.parser;
        let drawing = parser.drawing(size);
        if let Drawing::OtherSize(drawn) = drawing {
            let asks_size = self.procedure.size_at().is_some();
            return Astray(if asks_size { Logic::DrawsSize(drawn.side()) } else { Logic::AsksNoSize });
        }
        if reply.asks == Asks::Move && parser.wording.second_starts() {
            return Wrong(Logic::WrongStarter);
        }
        if reply.asks == Asks::Move || reply.has_grid {
            return Right;
        }
        let plays_only_other_sizes = matches!(drawing, Drawing::Nothing) && parser.draws_a_board();
        // A program may also take a size only at the first try, and so ask again for one that it plays.
        if plays_only_other_sizes || reply.asks == Asks::Size {
            return Astray(Logic::RefusesSize);
        }
        Astray(Logic::Unclear)
    }

    fn weigh_later_game(&self, reply: &Reply) -> Standing {
        match reply {
            Reply { asks: Asks::Size, .. } => Astray(Logic::AsksSizeAgain),
            Reply { held: Some(held), .. } if *held != [0, 0] => Astray(Logic::StaleBoard),
            Reply { mover: Some(Player::Two), .. } => Astray(Logic::WrongStarter),
            Reply { asks: Asks::Move, .. } if self.procedure.repeats_size() => Wrong(Logic::AsksSizeAgain),
            Reply { asks: Asks::Move, .. } => Right,
            // The last game's result is given again.
            Reply { says_win: true, .. } | Reply { says_tie: true, .. } => Astray(Logic::StaleBoard),
            Reply { has_grid: false, .. } => Astray(Logic::IgnoresYes),
            _ => Astray(Logic::Unclear),
        }
    }

    /// How the program went astray over the move on box `taken`, which led to `board`. The result is `None` if it has
    /// taken the move. If it has but does not show so, that is noted.
    fn weigh_move(&mut self, at: usize, board: &Board, taken: u8, reply: &Reply) -> Option<Logic> {
        let mover = board.turn().other();
        let asks_same_player = match reply.mover {
            Some(asked) => asked == mover,
            // Where the prompt names nobody, an unusual line before it is taken for a complaint.
            None => reply.has_news && reply.asks == Asks::Move,
        };
        let is_refused = !reply.ends_game() && (reply.refuses || asks_same_player);
        let Some(shown) = reply.held else {
            if is_refused {
                return Some(Logic::RefusesMove);
            }
            if matches!(self.course.parser.drawing(board.size()), Drawing::Unchanging | Drawing::Nothing) {
                self.note(Logic::NotShown, at);
            }
            return None;
        };
        if shown == board.held_by_each() {
            return None;
        }

        let taken_box = 1_u64 << taken;
        let has_opponents_mark = shown[mover.other() as usize] & taken_box != 0;
        // The wrong mark is only a wrong picture if the messages keep to the turn. After a refusal the mark is believed,
        // unless both players have the same.
        let believes_mark =
            matches!(self.course.steps[at - 1], Step::Refused { .. }) && !self.course.parser.has_one_mark();
        let names_right_player = !believes_mark && (reply.mover == Some(board.turn()) || reply.winner == Some(mover));
        if has_opponents_mark && !names_right_player {
            return Some(Logic::WrongTurn);
        }
        let marked = shown[0] | shown[1];
        if marked & taken_box == 0 {
            let stray_marks = marked & board.free();
            if stray_marks != 0 {
                return Some(Logic::WrongBox(stray_marks.trailing_zeros() as u8));
            }
            if is_refused {
                return Some(Logic::RefusesMove);
            }
        }
        self.note(Logic::NotShown, at);
        None
    }

    /// Weighs what follows a move that does not end the game.
    fn weigh_next_turn(&self, at: usize, reply: &Reply) -> Standing {
        if reply.ends_game() {
            let is_tie = (reply.says_tie && !reply.says_win) || reply.may_say_tie;
            Astray(if is_tie { Logic::FalseTie } else { Logic::FalseWin })
        } else if reply.asks == Asks::Move || self.is_borne_out(at) {
            Right
        } else {
            Astray(Logic::Unclear)
        }
    }

    /// Two refusals that each pass the turn leave it where it was, so the second looks right by itself.
    fn passes_turn_back(&self, at: usize, board: &Board, reply: &Reply) -> bool {
        reply.mover == Some(board.turn())
            && self.reply(at - 1).is_some_and(|previous| previous.mover == Some(board.turn().other()))
    }

    /// Weighs what follows a move that ends the game.
    fn weigh_result(&mut self, at: usize, outcome: Outcome, reply: &Reply) -> Standing {
        if !reply.ends_game() {
            if reply.asks == Asks::Move {
                return Astray(if outcome == Outcome::Tie { Logic::MissedTie } else { Logic::MissedWin });
            }
            if !self.is_borne_out(at) {
                return Astray(Logic::Unclear);
            }
        }
        let wrong_result = match outcome {
            Outcome::Tie if reply.says_win => Some(Logic::FalseWin),
            Outcome::Win(_) if reply.says_tie => Some(Logic::TieForWin),
            // With equal final scores, nothing here shows whether its own words name the winner or the loser.
            Outcome::Win(_) if !reply.is_in_known_words && self.course.ends_with_equal_scores() => None,
            Outcome::Win(winner) if reply.winner == Some(winner.other()) => Some(Logic::WrongWinner),
            _ => None,
        };
        let starts_next_game = matches!(reply.asks, Asks::Move | Asks::Size);
        if !starts_next_game {
            return wrong_result.map_or(Right, Wrong);
        }
        if let Some(logic) = wrong_result {
            self.note(logic, at);
        }
        Astray(Logic::SkipsAgain)
    }

    fn weigh_goodbye(&self, at: usize, wins: [u64; 2], reply: &Reply) -> Standing {
        // A program that leaves out "Play again?" after some result has that question in a later reply than the rules
        // do. The right score at its end shows that it did stop.
        if reply.asks == Asks::Again && self.course.ends_with_right_score() {
            Right
        } else if reply.asks != Asks::Unknown && !self.course.replies[at].is_empty() {
            Astray(Logic::IgnoresNo)
        } else if self.course.gives_score(wins) {
            Right
        } else {
            Wrong(Logic::WrongScore)
        }
    }
}

fn weigh_size_refusal(reply: &Reply) -> Standing {
    match reply.asks {
        Asks::Size => Right,
        Asks::Unknown if !reply.has_grid => Right,
        _ => Astray(Logic::AcceptsSize),
    }
}

fn weigh_refusal(board: &Board, reply: &Reply) -> Standing {
    if reply.refuses && reply.says_tie {
        // The refused move was counted towards a full board.
        return Astray(Logic::FalseTie);
    }
    let changes_board = reply.held.is_some_and(|shown| shown != board.held_by_each());
    let goes_on_in_silence = !reply.has_news && reply.mover == Some(board.turn().other());
    if (changes_board && !reply.refuses) || goes_on_in_silence || reply.ends_game() {
        return Astray(Logic::AcceptsMove);
    }
    Right
}

fn visible_bytes(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| !byte.is_ascii_whitespace())
}
