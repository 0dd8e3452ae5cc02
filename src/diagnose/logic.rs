//! Follows a run step by step, and finds where its play leaves the rules.

use super::behaviour::broken_by;
use super::confirm::Course;
use super::drawing::Drawing;
use super::parser::{Reply, ReplyParser};
use super::wording::Asks;
use super::{Logic, LogicDefect, Procedure, Replies};
use crate::coursework::Behaviour;
use crate::game::{Board, Outcome, Player};
use crate::process::Ending;
use crate::suite::Step;

/// How far a run kept to the rules.
#[derive(Default)]
pub struct Play {
    /// How many replies, from the opening on, kept pace with them.
    pub followed: usize,
    /// The same, or one more if the program went astray only after it gave a result or the score, or began again.
    pub understood: usize,
    /// Whether the program ended by itself after the next reply, as one does that is not yet written to its end.
    pub is_cut_short: bool,
    /// The first defect of each kind. All but the last leave the game on course.
    pub defects: Vec<LogicDefect>,
}

/// How one reply stands to its step.
#[derive(Clone, Copy)]
enum Judgement {
    Right,
    /// Wrong, but the program and the rules still agree on the position.
    Wrong(Logic),
    /// They no longer agree.
    Astray(Logic),
}

use Judgement::{Astray, Right, Wrong};

struct Follower<'a> {
    course: Course<'a>,
    procedure: &'a Procedure,
    play: Play,
}

/// A reply that equals the `expected` one, but for its white space, is right and is not read.
pub fn follow(
    steps: &[Step],
    expected: &Replies,
    (replies, ending): (&Replies, Ending),
    parser: &ReplyParser,
    procedure: &Procedure,
) -> Play {
    let course = Course { steps, replies: replies.all(), ending, parser };
    let mut follower = Follower { course, procedure, play: Play::default() };
    let is_as_expected = |at: usize| {
        let (wanted, seen) = (expected.all().get(at).copied().unwrap_or_default(), replies.all()[at]);
        match steps[at] {
            Step::Start { .. } if procedure.repeats_size() => false,
            // Only a space may part the two numbers of a score.
            Step::Goodbye(_) => wanted == seen,
            _ => at < expected.all().len() && (wanted == seen || signs(wanted).eq(signs(seen))),
        }
    };
    for (at, &step) in steps.iter().enumerate().take(replies.all().len()) {
        let is_right = is_as_expected(at) && (!matches!(step, Step::Refused { .. }) || is_as_expected(at - 1));
        let said = match (if is_right { Right } else { follower.weigh(at) }, ending) {
            // A program that has not ended may have yet to give its score.
            (Wrong(Logic::WrongScore), Ending::WantsInput) => Astray(Logic::IgnoresNo),
            (Wrong(Logic::WrongScore), _) if !matches!(ending, Ending::Exited(_)) => Astray(Logic::Stops(ending)),
            (said, _) => said,
        };
        // Once the result or the score is given, whatever goes wrong belongs to the session, not to the game.
        let is_concluded = matches!(step, Step::Over { .. } | Step::Goodbye(_))
            && matches!(said, Right | Wrong(_) | Astray(Logic::SkipsAgain));
        if let Wrong(logic) = said {
            follower.note(logic, at, false);
        }
        if replies.omits_question && at + 2 == replies.all().len() && is_concluded {
            follower.note(Logic::SkipsAgain, at, false);
        }
        let is_last = at + 1 == replies.all().len();
        if let Astray(logic) = if is_last { weigh_ending(said, step, ending, replies.skips_question) } else { said } {
            follower.note(logic, at, is_concluded);
            follower.play.is_cut_short =
                logic == Logic::EndsEarly || is_last && is_concluded && matches!(ending, Ending::Exited(_));
            let plays_again = matches!(logic, Logic::StaleBoard | Logic::WrongStarter | Logic::AsksSizeAgain);
            follower.play.understood = at + usize::from(is_concluded || plays_again);
            break;
        }
        (follower.play.followed, follower.play.understood) = (at + 1, at + 1);
    }
    follower.play
}

/// Weighs a run's last reply together with the way that the run ended.
fn weigh_ending(said: Judgement, step: Step, ending: Ending, skips_question: bool) -> Judgement {
    let is_on_course = !matches!(said, Astray(_));
    match (ending, step) {
        (Ending::WantsInput, _) if is_on_course => Astray(Logic::Stops(ending)),
        (Ending::WantsInput, _) | (Ending::Exited(_), Step::Goodbye(_)) => said,
        (Ending::Exited(_), Step::Over { .. }) if is_on_course => Astray(Logic::SkipsAgain),
        (Ending::Exited(_), Step::Start { first: false, .. }) if skips_question => Astray(Logic::SkipsAgain),
        (Ending::Exited(_), Step::Start { first: false, .. }) => Astray(Logic::IgnoresYes),
        (Ending::Exited(_), _) if matches!(said, Astray(logic) if logic != Logic::Unclear) => said,
        (Ending::Exited(_), _) => Astray(Logic::EndsEarly),
        _ => Astray(Logic::Stops(ending)),
    }
}

fn signs(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| !byte.is_ascii_whitespace())
}

impl Follower<'_> {
    /// What a second look does not confirm is only unclear.
    fn note(&mut self, mut logic: Logic, mut at: usize, is_concluded: bool) {
        if self.is_new(logic) && !self.course.confirms(logic, at) {
            logic = Logic::Unclear;
        }
        // That a bad move cost the turn, or was played, may show only at the next move.
        if let (Logic::WrongTurn | Logic::RefusesMove, Some(Step::Refused { board, .. })) =
            (logic, self.course.steps[..at].last())
            && let Some(refusal) = self.reply(at - 1)
            && (logic == Logic::WrongTurn || refusal.mover == Some(board.turn().other()))
        {
            let refused = (0..at).rev().take_while(|&own| matches!(self.course.steps[own], Step::Refused { .. }));
            let silent = refused.filter(|&own| self.reply(own).is_some_and(|reply| !reply.has_news)).last();
            (logic, at) = silent.map_or((Logic::PassesTurn, at - 1), |silent| (Logic::AcceptsMove, silent));
        }
        let step = self.course.steps[at];
        let behaviour = if is_concluded && matches!(logic, Logic::Stops(_)) {
            Behaviour::PlayAgain
        } else {
            broken_by(logic, step)
        };
        if self.is_new(logic) {
            self.play.defects.push(LogicDefect { logic, at, behaviour });
        }
    }

    /// A wrong score after a wrong result is most likely that defect again.
    fn is_new(&self, logic: Logic) -> bool {
        let explains = |earlier: Logic| earlier == logic || logic == Logic::WrongScore && earlier != Logic::NotShown;
        !self.play.defects.iter().any(|earlier| explains(earlier.logic))
    }

    /// Once a board has been drawn wrongly, only the messages are believed.
    fn reply(&self, at: usize) -> Option<Reply> {
        let mut reply = self.course.reply(at)?;
        reply.held.take_if(|_| self.play.defects.iter().any(|defect| defect.logic == Logic::NotShown));
        Some(reply)
    }

    /// Whether what follows step `at` shows that the program was where the rules are.
    fn is_borne_out(&self, at: usize) -> bool {
        self.reply(at + 1).is_some_and(|next| match self.course.steps[at + 1] {
            Step::Goodbye(_) => self.course.replies.len() == at + 2 && next.asks == Asks::Unknown && !next.refuses,
            step => next.held.is_some() && next.held == step.board().as_ref().map(Board::held_by_each),
        })
    }

    fn weigh(&mut self, at: usize) -> Judgement {
        if at == 0 {
            let is_size_wanted = self.course.steps.get(1) == Some(&Step::SizeRefused);
            return if is_size_wanted && self.procedure.size_at().is_none() {
                Astray(Logic::AsksNoSize)
            } else {
                Right
            };
        }
        let reply = self.reply(at).expect("the step has a reply");
        match self.course.steps[at] {
            Step::SizeRefused if reply.asks != Asks::Size && (reply.asks != Asks::Unknown || reply.has_grid) => {
                Astray(Logic::AcceptsSize)
            }
            Step::Opening | Step::SizeRefused => Right,
            Step::Start { first: true, board } => match self.course.parser.drawing(board.size()) {
                Drawing::OtherSize(_) if self.procedure.size_at().is_none() => Astray(Logic::AsksNoSize),
                Drawing::OtherSize(drawn) => Astray(Logic::DrawsSize(drawn.side())),
                _ if reply.asks == Asks::Move && self.course.parser.wording.second_starts() => {
                    Wrong(Logic::WrongStarter)
                }
                _ if reply.asks == Asks::Move || reply.has_grid => Right,
                Drawing::Nothing if self.course.parser.draws() => Astray(Logic::RefusesSize),
                // A size may be taken only at the first try.
                _ if reply.asks == Asks::Size => Astray(Logic::RefusesSize),
                _ => Astray(Logic::Unclear),
            },
            Step::Start { .. } => self.weigh_new_game(&reply),
            Step::Turn { board, at: taken } => {
                self.weigh_move(at, &board, taken, &reply).unwrap_or_else(|| match reply.asks {
                    _ if reply.says_tie && !reply.says_win => Astray(Logic::FalseTie),
                    _ if reply.ends_game() && reply.may_say_tie => Astray(Logic::FalseTie),
                    _ if reply.ends_game() => Astray(Logic::FalseWin),
                    Asks::Move => Right,
                    _ if self.is_borne_out(at) => Right,
                    _ => Astray(Logic::Unclear),
                })
            }
            // Two refusals that each pass the turn leave it where it was.
            Step::Refused { board, twice: true, .. }
                if reply.mover == Some(board.turn())
                    && self.reply(at - 1).is_some_and(|last| last.mover == Some(board.turn().other())) =>
            {
                Astray(Logic::WrongTurn)
            }
            Step::Refused { board, .. } => weigh_refusal(&board, &reply),
            Step::Over { board, at: taken, outcome } => {
                self.weigh_move(at, &board, taken, &reply).unwrap_or_else(|| self.weigh_result(at, outcome, &reply))
            }
            // A program that skips the question after some result seems to ask it with its goodbye.
            Step::Goodbye(_) if reply.asks == Asks::Again && self.course.scores_right() => Right,
            Step::Goodbye(_) if reply.asks != Asks::Unknown && !self.course.replies[at].is_empty() => {
                Astray(Logic::IgnoresNo)
            }
            Step::Goodbye(wins) if self.course.gives_score(wins) => Right,
            Step::Goodbye(_) => Wrong(Logic::WrongScore),
        }
    }

    fn weigh_new_game(&self, reply: &Reply) -> Judgement {
        match reply {
            Reply { asks: Asks::Size, .. } => Astray(Logic::AsksSizeAgain),
            Reply { held: Some(held), .. } if *held != [0, 0] => Astray(Logic::StaleBoard),
            Reply { mover: Some(Player::Two), .. } => Astray(Logic::WrongStarter),
            Reply { asks: Asks::Move, .. } if self.procedure.repeats_size() => Wrong(Logic::AsksSizeAgain),
            Reply { asks: Asks::Move, .. } => Right,
            // The last game's result is given again.
            _ if reply.says_win || reply.says_tie => Astray(Logic::StaleBoard),
            Reply { has_grid: false, .. } => Astray(Logic::IgnoresYes),
            _ => Astray(Logic::Unclear),
        }
    }

    /// `None` if the program has taken the move that led to `board`, even if it does not show so.
    fn weigh_move(&mut self, at: usize, board: &Board, taken: u8, reply: &Reply) -> Option<Judgement> {
        let mover = board.turn().other();
        let is_refused = !reply.ends_game()
            && (reply.refuses
                || reply.mover.map_or(reply.has_news && reply.asks == Asks::Move, |asked| asked == mover));
        let Some(shown) = reply.held else {
            if matches!(self.course.parser.drawing(board.size()), Drawing::Unchanging | Drawing::Nothing) && !is_refused
            {
                self.note(Logic::NotShown, at, false);
            }
            return is_refused.then_some(Astray(Logic::RefusesMove));
        };
        let (is_marked, others) = ((shown[0] | shown[1]) >> taken & 1 == 1, (shown[0] | shown[1]) & board.free());
        // The wrong mark is only a wrong picture if the messages keep to the turn.
        let follows_refusal = matches!(self.course.steps[at - 1], Step::Refused { .. });
        let names_right_player = !follows_refusal && (reply.mover == Some(board.turn()) || reply.winner == Some(mover));
        match () {
            () if shown == board.held_by_each() => return None,
            () if shown[mover.other() as usize] >> taken & 1 == 1 && !names_right_player => {
                return Some(Astray(Logic::WrongTurn));
            }
            () if !is_marked && others != 0 => return Some(Astray(Logic::WrongBox(others.trailing_zeros() as u8))),
            () if !is_marked && is_refused => return Some(Astray(Logic::RefusesMove)),
            () => self.note(Logic::NotShown, at, false),
        }
        None
    }

    fn weigh_result(&mut self, at: usize, outcome: Outcome, reply: &Reply) -> Judgement {
        let said = match outcome {
            Outcome::Tie if !reply.ends_game() && reply.asks == Asks::Move => Astray(Logic::MissedTie),
            _ if !reply.ends_game() && reply.asks == Asks::Move => Astray(Logic::MissedWin),
            _ if !reply.ends_game() && !self.is_borne_out(at) => Astray(Logic::Unclear),
            Outcome::Tie if reply.says_win => Wrong(Logic::FalseWin),
            Outcome::Win(_) if reply.says_tie => Wrong(Logic::TieForWin),
            // Other sessions will tell what its own words mean.
            Outcome::Win(_) if !reply.is_in_known_words && self.course.ends_level() => Right,
            Outcome::Win(winner) if reply.winner == Some(winner.other()) => Wrong(Logic::WrongWinner),
            _ => Right,
        };
        if matches!(said, Astray(_)) || !matches!(reply.asks, Asks::Move | Asks::Size) {
            return said;
        }
        if let Wrong(logic) = said {
            self.note(logic, at, false);
        }
        Astray(Logic::SkipsAgain)
    }
}

fn weigh_refusal(board: &Board, reply: &Reply) -> Judgement {
    let changes_board = reply.held.is_some_and(|shown| shown != board.held_by_each());
    let goes_on_in_silence = !reply.has_news && reply.mover == Some(board.turn().other());
    match () {
        // A refused move that counts towards a full board.
        () if reply.refuses && reply.says_tie => Astray(Logic::FalseTie),
        () if changes_board && !reply.refuses || goes_on_in_silence || reply.ends_game() => Astray(Logic::AcceptsMove),
        () => Right,
    }
}
