//! Cuts what a reference prints between its 3×3 boards into the messages of a coursework file.
//!
//! A gap is the text between the last number of one board and the first number of the next. It holds the foot of one
//! screen, some messages, and the head of the next screen. A message is found as what some gaps share and others lack.

use super::generalise::{Seen, generalise};
use super::observe::{Numbers, Observer, common_prefix, common_suffix};
use super::screens::{Around, Prompts, prompt_end};
use super::{Inexpressible, Refusal};
use crate::game::standard::{Coursework, Placeholder, Template};
use crate::game::{Player, Size};

/// The moves of two games on 3×3.
#[derive(Clone, Copy)]
pub struct Wins {
    /// Player 1 wins this one in five moves.
    by_first: &'static str,
    /// Player 2 wins this one in six.
    by_second: &'static str,
}

/// These are won in a row, in a column and on a diagonal, since a reference with a bug may miss some.
pub const WINS: [Wins; 3] = [
    Wins { by_first: "0 3 1 4 2", by_second: "0 3 1 4 8 5" },
    Wins { by_first: "0 1 3 4 6", by_second: "0 1 3 4 8 7" },
    Wins { by_first: "0 1 4 2 8", by_second: "1 0 2 4 3 8" },
];
const TIE: &str = "0 1 2 4 3 5 7 6 8";

/// The placeholders that each kind of message may hold.
const OF_PLAYER: [Placeholder; 2] = [Placeholder::Player, Placeholder::Mark];
const OF_MOVE: [Placeholder; 4] = [Placeholder::Player, Placeholder::Mark, Placeholder::Side, Placeholder::LastBox];
const OF_SCORE: [Placeholder; 2] = [Placeholder::Score1, Placeholder::Score2];

/// The gaps of three sessions. Gap 0 is the opening, and gap 1 lies between the first two boards.
pub struct Gaps<'a> {
    numbers: &'a Numbers,
    wins: Wins,
    /// In this session player 1 wins the only game.
    one_win: Vec<String>,
    /// In this one each player's first move is refused, and player 2 wins.
    with_refusals: Vec<String>,
    /// In this one player 1 wins, ties, loses and wins.
    four_games: Vec<String>,
    /// What every screen has above its first number.
    above: String,
    /// What every screen has below its last number.
    below: String,
}

/// The gaps of [`Gaps::four_games`] that hold its first three results.
const AFTER_WIN: usize = 6;
const AFTER_TIE: usize = 16;
const AFTER_LOSS: usize = 23;

/// The message with this `key`, made from its forms.
fn template(
    key: &'static str,
    forms: &[Seen],
    known: &Template,
    allowed: &[Placeholder],
) -> Result<Template, Inexpressible> {
    generalise(forms, known, allowed).ok_or(Inexpressible::Message(key))
}

/// Where the `known` message starts, if the text ends in it.
fn known_ending(text: &str, known: &Template) -> Option<usize> {
    if known.0.is_empty() {
        return None;
    }
    text.strip_suffix(&known.0).map(str::len)
}

impl<'a> Gaps<'a> {
    pub fn observe(observer: &Observer, numbers: &'a Numbers, wins: Wins) -> Result<Self, Refusal> {
        let Wins { by_first, by_second } = wins;
        let one_win = observer.gaps(numbers, &format!("{by_first} n"))?;
        let with_refusals = observer.gaps(numbers, &format!("9 {} n", by_second.replacen(' ', " 9 ", 1)))?;
        let four_games = observer.gaps(numbers, &format!("{by_first} y {TIE} y {by_second} y {by_first} n"))?;

        // The head of a screen is what a move, the opening and a new game all end in.
        let (opening, first_gap) = (&one_win[0], &one_win[1]);
        let after_prompt = &first_gap[prompt_end(numbers, first_gap, &with_refusals[1])..];
        let above = common_suffix(common_suffix(after_prompt, opening), &four_games[AFTER_WIN]).to_owned();

        // Its foot is the whole lines that both players' prompts, a win and a tie all start with.
        let mut shared = &first_gap[..first_gap.len() - above.len()];
        for gap in [&one_win[2], &four_games[AFTER_WIN], &four_games[AFTER_TIE]] {
            shared = common_prefix(shared, gap);
        }
        let last_newline = shared.rfind('\n').ok_or(Inexpressible::Screens)?;
        let below = shared[..=last_newline].to_owned();
        Ok(Self { numbers, wins, one_win, with_refusals, four_games, above, below })
    }

    /// A gap without the ends of the screens around it.
    fn inside<'b>(&self, gap: &'b str) -> Result<&'b str, Inexpressible> {
        gap.strip_suffix(&self.above).and_then(|rest| rest.strip_prefix(&self.below)).ok_or(Inexpressible::Screens)
    }

    fn prompts(&self, player: Player) -> Result<Prompts, Inexpressible> {
        let gap = usize::from(player.number());
        let prompt = self.inside(&self.one_win[gap])?;
        let refusal = self.inside(&self.with_refusals[gap])?.strip_prefix(prompt).ok_or(Inexpressible::Screens)?;
        Ok(Prompts { first: prompt.into(), refusal: refusal.into() })
    }

    pub fn around(&self) -> Result<Around, Inexpressible> {
        Ok(Around {
            size: Size::CLASSIC,
            above: self.above.clone(),
            numbers: self.numbers.text.clone(),
            below: self.below.clone(),
            prompts: self.prompts(Player::One)?,
        })
    }

    /// Learns the move prompt and the refusal, from player 1's on every size and player 2's on 3×3.
    pub fn learn_prompts(&self, screens: &[Around], coursework: &mut Coursework) -> Result<(), Inexpressible> {
        let (mut first_prompts, mut refusals) = (Vec::new(), Vec::new());
        let mut add = |prompts: &Prompts, size, player| {
            first_prompts.push(Seen::new(&prompts.first, coursework, size, player));
            refusals.push(Seen::new(&prompts.refusal, coursework, size, player));
        };
        for screen in screens {
            add(&screen.prompts, screen.size, Player::One);
        }
        add(&self.prompts(Player::Two)?, Size::CLASSIC, Player::Two);
        let messages = &mut coursework.messages;
        messages.r#move = template("move", &first_prompts, &messages.r#move, &OF_MOVE)?;
        messages.invalid = template("invalid", &refusals, &messages.invalid, &OF_MOVE)?;
        Ok(())
    }

    /// Learns the results, the question after them, and what follows a yes and a no.
    pub fn learn_ends(&self, coursework: &mut Coursework) -> Result<(), Inexpressible> {
        // A yes and a no part where the question ends. So `won`, `lost` and `tied` are each a result and the question.
        let with_yes = self.inside(&self.four_games[AFTER_WIN])?;
        let with_no = self.one_win[AFTER_WIN].get(self.below.len()..).unwrap_or_default();
        let won = common_prefix(with_yes, with_no);
        let next_game = &with_yes[won.len()..];
        let before_next_game = |gap: usize| {
            self.inside(&self.four_games[gap])?.strip_suffix(next_game).ok_or(Inexpressible::Message("next_game"))
        };
        let (lost, tied) = (before_next_game(AFTER_LOSS)?, before_next_game(AFTER_TIE)?);

        let question = question_in(common_suffix(common_suffix(won, lost), tied), &coursework.messages.again);
        let result = |text: &str| text[..text.len() - question.len()].to_owned();
        let wins = [
            Seen::new(&result(won), coursework, Size::CLASSIC, Player::One),
            Seen::new(&result(lost), coursework, Size::CLASSIC, Player::Two),
        ];
        let messages = &mut coursework.messages;
        messages.win = template("win", &wins, &messages.win, &OF_PLAYER)?;
        messages.tie = Template::literal(&result(tied));
        messages.again = Template::literal(question);
        messages.next_game = Template::literal(next_game);
        self.learn_goodbye(won, lost, coursework)
    }

    /// Learns the score and the thanks. `won` and `lost` are what comes before them when player 1 wins or loses last.
    fn learn_goodbye(&self, won: &str, lost: &str, coursework: &mut Coursework) -> Result<(), Inexpressible> {
        let goodbyes = [
            self.goodbye(&self.one_win, won, [1, 0])?,
            self.goodbye(&self.with_refusals, lost, [0, 1])?,
            self.goodbye(&self.four_games, won, [2, 1])?,
        ];
        let both = template("score", &goodbyes, &Template::default(), &OF_SCORE)?.0;
        let last_score = both.rfind("{score").unwrap_or_default();
        let score_line_end = both[last_score..].find('\n').map_or(both.len(), |end| last_score + end);
        let messages = &mut coursework.messages;
        let (score, thanks) = both.split_at(known_ending(&both, &messages.thanks).unwrap_or(score_line_end));
        messages.score = Template(score.into());
        messages.thanks = Template(thanks.into());
        Ok(())
    }

    /// What a session with these `gaps` and `scores` prints after its last result.
    fn goodbye(&self, gaps: &[String], last_result: &str, scores: [u8; 2]) -> Result<Seen, Inexpressible> {
        let text = gaps.last().and_then(|last| last.strip_prefix(&self.below)?.strip_prefix(last_result));
        Ok(Seen {
            text: text.ok_or(Inexpressible::Message("score"))?.to_owned(),
            values: OF_SCORE.into_iter().zip(scores.map(|score| score.to_string())).collect(),
        })
    }

    /// Learns the messages before the first screen, and says whether the reference refuses a size.
    pub fn learn_opening(&self, observer: &Observer, coursework: &mut Coursework) -> Result<bool, Refusal> {
        let opening = self.one_win[0].strip_suffix(&self.above).ok_or(Inexpressible::Screens)?;
        let game = |sizes| observer.play(sizes, &format!("{} n", self.wins.by_first));
        let (plain, with_bad_size) = (game("3")?.text, game("7 3")?.text);

        // A reference that refuses the size prints the same game, with one more question put in where the size is read.
        let parting = common_prefix(opening, &with_bad_size).len();
        let put_in = plain.get(parting..).and_then(|rest| with_bad_size[parting..].strip_suffix(rest));
        let asked_again = put_in.filter(|question| !question.is_empty());
        let size_read = if asked_again.is_some() { parting } else { opening.trim_end_matches('\x0c').len() };
        let (asking, first_game) = opening.split_at(size_read);

        let messages = &mut coursework.messages;
        messages.first_game = Template::literal(first_game);
        if observer.asks_size {
            let (welcome, size_prompt) = asking.split_at(size_prompt_start(asking, asked_again, &messages.size));
            messages.welcome = Template::literal(welcome);
            messages.size = Template::literal(size_prompt);
            messages.invalid_size = asked_again.map(Template::literal).filter(|again| *again != messages.size);
        } else {
            messages.welcome = Template::literal(asking);
        }
        Ok(asked_again.is_some())
    }
}

/// The question in the ending that all results share. That ending may also hold their last sign, as "!\nPlay again?"
/// does.
fn question_in<'a>(shared: &'a str, known: &Template) -> &'a str {
    let first_word = shared.find(char::is_alphanumeric).unwrap_or(shared.len());
    let start = known_ending(shared, known).or(shared.find('\n')).unwrap_or(first_word);
    &shared[start..]
}

/// Where the size prompt starts in `asking`, which is all that is printed before the size is read.
fn size_prompt_start(asking: &str, asked_again: Option<&str>, known: &Template) -> usize {
    if let Some(question) = asked_again
        && asking.ends_with(question)
        && question.trim().lines().count() == 1
    {
        return asking.len() - question.len();
    }
    let last_line = asking.trim_end().rfind('\n').map_or(0, |newline| newline + 1);
    known_ending(asking, known).unwrap_or(last_line)
}
