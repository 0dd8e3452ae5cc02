//! The baseline: bitboards, a transposition table, a search of forcing threats and the Erdős–Selfridge cutoff,
//! on one thread. It shares no code with the solver, and knows 6×6 only.

use crate::game::{Size, boxes_in, set_of};

/// Every other first move is a rotation or reflection of one of these.
pub const FIRST_MOVES: [u8; 6] = [0, 1, 2, 7, 8, 14];

const SLOT_BITS: u32 = 22;

/// The value of each distinct first move (1, 0 or -1), and the nodes that it took.
pub fn solve() -> ([i8; 6], u64) {
    let lines: Vec<_> = crate::game::Rules::usual(Size::ALL[3]).lines().iter().map(|line| line.boxes).collect();
    let through = std::array::from_fn(|at| set_of((0..54).filter(|&index| lines[usize::from(index)] >> at & 1 == 1)));
    let mut plain = Plain { lines, through, table: vec![[0; 2]; 1 << SLOT_BITS], nodes: 0 };
    let values = FIRST_MOVES.map(|at| {
        let (second, first) = plain.play(Side::EMPTY, Side::EMPTY, at);
        match plain.reaches(second, first, false) {
            false => 1,
            true => -i8::from(plain.reaches(second, first, true)),
        }
    });
    (values, plain.nodes)
}

#[derive(Clone, Copy)]
struct Side {
    held: u64,
    /// The unblocked lines that hold 0, 1, 2 and 3 of this side's marks.
    lines: [u64; 4],
}

impl Side {
    const EMPTY: Self = Self { held: 0, lines: [(1 << 54) - 1, 0, 0, 0] };

    /// The Erdős–Selfridge potential of some lines, in sixteenths.
    fn potential(self, among: u64) -> u32 {
        (0..4).map(|marks| (self.lines[marks] & among).count_ones() << marks).sum()
    }
}

struct Plain {
    lines: Vec<u64>,
    through: [u64; 36],
    table: Vec<[u64; 2]>,
    nodes: u64,
}

impl Plain {
    /// The next mover and waiter.
    fn play(&self, mover: Side, waiter: Side, at: u8) -> (Side, Side) {
        let through = self.through[usize::from(at)];
        let gained = |marks: usize| if marks == 0 { 0 } else { mover.lines[marks - 1] & through };
        let lines = std::array::from_fn(|marks| mover.lines[marks] & !through | gained(marks));
        (Side { lines: waiter.lines.map(|set| set & !through), ..waiter }, Side { held: mover.held | 1 << at, lines })
    }

    /// The free boxes of a side's lines that hold so many marks.
    fn gaps(&self, side: Side, marks: usize) -> u64 {
        boxes_in(side.lines[marks]).fold(0, |boxes, index| boxes | self.lines[usize::from(index)]) & !side.held
    }

    /// Whether the mover can win or, if `must_win` is false, at least draw.
    fn reaches(&mut self, mover: Side, waiter: Side, must_win: bool) -> bool {
        self.nodes += 1;
        if mover.lines[3] != 0 {
            return true;
        }
        let blocks = self.gaps(waiter, 3);
        if blocks.count_ones() > 1 {
            return false;
        }
        if if must_win { mover.potential(!0) < 8 } else { waiter.potential(!0) < 16 } {
            return !must_win;
        }
        let key = [mover.held, waiter.held << 2 | u64::from(must_win) << 1];
        let slot = ((key[0] ^ key[1].rotate_left(26)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize;
        let [first, second] = self.table[slot];
        if [first, second & !1] == key {
            return second & 1 == 1;
        }
        let reached = self.wins_by_threats(mover, waiter) || {
            let free = !(mover.held | waiter.held) & ((1 << 36) - 1);
            let weight = |lines| mover.potential(lines) + waiter.potential(lines);
            let mut moves = [0; 36];
            let mut count = 0;
            for at in boxes_in(if blocks == 0 { free } else { blocks }) {
                moves[count] = !weight(self.through[usize::from(at)]) << 8 | u32::from(at);
                count += 1;
            }
            moves[..count].sort_unstable();
            moves[..count].iter().any(|&at| {
                let (mover, waiter) = self.play(mover, waiter, at as u8);
                !self.reaches(mover, waiter, !must_win)
            })
        };
        self.table[slot] = [key[0], key[1] | u64::from(reached)];
        reached
    }

    fn wins_by_threats(&mut self, mover: Side, waiter: Side) -> bool {
        let allowed = match self.gaps(waiter, 3) {
            0 => !0,
            block if block.is_power_of_two() => block,
            _ => 0,
        };
        boxes_in(self.gaps(mover, 2) & allowed).any(|at| {
            self.nodes += 1;
            let (blocker, attacker) = self.play(mover, waiter, at);
            let threats = self.gaps(attacker, 3);
            !threats.is_power_of_two() || {
                let (mover, waiter) = self.play(blocker, attacker, threats.trailing_zeros() as u8);
                self.wins_by_threats(mover, waiter)
            }
        })
    }
}
