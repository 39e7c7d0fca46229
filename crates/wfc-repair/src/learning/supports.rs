//! Which tiles a set of tiles allows beside it.

use wfc_core::Bits;
use wfc_core::grid::Side;
use wfc_core::tiles::Rules;

/// The cache of each side has this many slots, as a power of two.
const CACHE_BITS: u32 = 9;

/// Tiles that allow the same neighbours on one side.
#[derive(Clone)]
struct Class<B> {
    members: B,
    allowed: B,
}

/// The rules of one side.
#[derive(Clone)]
pub(super) struct Supports<B> {
    classes: Vec<Class<B>>,
    class_of: Vec<u32>,
    /// Sets that were asked for, each with its answer.
    cache: Vec<Class<B>>,
}

impl<B: Bits> Supports<B> {
    pub(super) fn new(rules: &Rules, side: Side) -> Self {
        let rows: Vec<&[u64]> = rules.rows().collect();
        let mut class_of_row = vec![None; rows.len()];
        let (mut classes, mut class_of) = (Vec::<Class<B>>::new(), Vec::new());
        for tile in rules.tiles() {
            let row = rules.row_index(tile, side);
            let class = *class_of_row[row].get_or_insert_with(|| {
                let allowed = B::from_words(|index| rows[row].get(index).copied().unwrap_or(0));
                classes.push(Class { members: B::EMPTY, allowed });
                classes.len() - 1
            });
            classes[class].members = classes[class].members.or(&B::only(tile));
            class_of.push(class as u32);
        }
        let blank = Class { members: B::EMPTY, allowed: B::EMPTY };
        Self { classes, class_of, cache: vec![blank; 1 << CACHE_BITS] }
    }

    /// The tiles that some tile of `set` allows on this side.
    #[inline]
    pub(super) fn of(&mut self, set: &B) -> B {
        let slot = (set.hash() >> (64 - CACHE_BITS)) as usize;
        if !self.cache[slot].members.equals(set) {
            self.cache[slot] = Class { members: *set, allowed: self.work_out(set) };
        }
        self.cache[slot].allowed
    }

    fn work_out(&self, set: &B) -> B {
        let mut allowed = B::EMPTY;
        for index in 0..B::WORDS {
            let mut left = set.word(index);
            while left != 0 {
                let tile = 64 * index + left.trailing_zeros() as usize;
                let class = &self.classes[self.class_of[tile] as usize];
                allowed = allowed.or(&class.allowed);
                left &= !class.members.word(index);
            }
        }
        allowed
    }
}
