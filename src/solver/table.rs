//! What has been proved so far, shared by every search in the process.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::game::Size;

pub struct Table(Vec<AtomicU64>);

impl Table {
    pub fn of(size: Size) -> &'static Self {
        static ALL: [OnceLock<Table>; 4] = [const { OnceLock::new() }; 4];
        let slots = 1 << [12, 16, 20, 22][size.index()];
        ALL[size.index()].get_or_init(|| Self((0..slots).map(|_| AtomicU64::new(0)).collect()))
    }

    /// The slot and the tag together spell the whole key, so no position is ever taken for another.
    fn locate(&self, key: [u64; 2]) -> (&AtomicU64, u64) {
        let tag = key[0] << 25 | key[1] >> 12;
        let slot = (tag.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40 ^ key[1] & 0xfff) as usize & (self.0.len() - 1);
        (&self.0[slot], tag << 2 | 2)
    }

    pub fn get(&self, key: [u64; 2]) -> Option<bool> {
        let (slot, tag) = self.locate(key);
        let entry = slot.load(Relaxed);
        (entry & !1 == tag).then_some(entry & 1 == 1)
    }

    pub fn put(&self, key: [u64; 2], fact: bool) {
        let (slot, tag) = self.locate(key);
        slot.store(tag | u64::from(fact), Relaxed);
    }
}
