//! What has been proved so far, shared by every search in the process.
//!
//! An entry is one atomic word that holds a position and true facts about it. A race between threads can lose an
//! entry, which costs time, but cannot make a false one.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::position::Position;
use crate::game::Size;

/// The binary logarithm of each size's number of slots. All four tables together take under 13 MiB.
const SLOT_BITS: [u32; 4] = [9, 15, 19, 20];

/// An entry is a tag and two counts of moves.
const COUNT_BITS: u32 = 5;
const TAG_BITS: u32 = u64::BITS - 2 * COUNT_BITS;
const MAX_COUNT: u8 = (1 << COUNT_BITS) - 1;

// A 6×6 key has 73 bits. Those that its tag cannot hold must fit in its slot's number.
const _: () = assert!(TAG_BITS + SLOT_BITS[3] >= 73);

/// With more marks than this, a mirror image turns up too seldom to be worth computing.
const MIRRORED_MARKS: u32 = 6;

/// Whose turn it is.
#[derive(Clone, Copy)]
pub enum Turn {
    Attacker,
    Defender,
}

/// What is known of one position, and the place to keep it.
pub struct Entry {
    slot: &'static AtomicU64,
    tag: u64,
    /// The attacker cannot win within this many moves.
    too_few: u8,
    /// The attacker can win within this many.
    enough: u8,
}

impl Entry {
    pub fn find(position: &Position, turn: Turn) -> Self {
        let size = position.geometry.size;
        let mut marks = [position.mover.held, position.waiter.held];
        if position.taken().count_ones() <= MIRRORED_MARKS {
            marks = position.geometry.canonical(marks);
        }
        let key = (u128::from(marks[0]) << size.boxes() | u128::from(marks[1])) << 1 | turn as u128;

        // The tag and the slot's number together spell the whole key, so no position is ever taken for another.
        let (tag, rest) = (key as u64 & ((1 << TAG_BITS) - 1), (key >> TAG_BITS) as u64);
        let scattered = tag.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS[size.index()]);
        let slot = &slots(size)[(scattered ^ rest) as usize];

        // `enough` is stored counting down, so that counts of zero, as in an empty slot, claim nothing.
        let word = slot.load(Relaxed);
        let counts = if word >> (2 * COUNT_BITS) == tag { word } else { 0 };
        Self { slot, tag, too_few: counts as u8 & MAX_COUNT, enough: !(counts >> COUNT_BITS) as u8 & MAX_COUNT }
    }

    /// Whether the attacker wins within so many moves, if that is known.
    pub fn wins(&self, within: u8) -> Option<bool> {
        if within >= self.enough {
            Some(true)
        } else if within <= self.too_few {
            Some(false)
        } else {
            None
        }
    }

    pub fn record(self, within: u8, wins: bool) {
        let (too_few, enough) = if wins { (self.too_few, within) } else { (within, self.enough) };
        let counts = u64::from(MAX_COUNT - enough) << COUNT_BITS | u64::from(too_few);
        self.slot.store(self.tag << (2 * COUNT_BITS) | counts, Relaxed);
    }
}

/// The table of one size, made when it is first needed.
fn slots(size: Size) -> &'static [AtomicU64] {
    static ALL: [OnceLock<Vec<AtomicU64>>; 4] = [const { OnceLock::new() }; 4];
    ALL[size.index()].get_or_init(|| (0..1 << SLOT_BITS[size.index()]).map(|_| AtomicU64::new(0)).collect())
}
