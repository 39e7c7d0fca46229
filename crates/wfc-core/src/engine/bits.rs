//! Sets of tiles at a fixed width.

use wfc_tiles::TileId;

/// One bit for each tile. A width supplies its words; every operation is written once over them.
/// It is public only so that `wfc-repair` can share it.
#[allow(missing_docs)]
pub trait Bits: Copy + Eq + Send + Sync + 'static {
    const WORDS: usize;
    const EMPTY: Self;
    /// How many tiles fit.
    const CAPACITY: usize = 8 * size_of::<Self>();

    fn word(&self, index: usize) -> u64;

    fn from_words(word: impl Fn(usize) -> u64) -> Self;

    fn add_word(&mut self, index: usize, bits: u64);

    #[inline(always)]
    fn only(tile: TileId) -> Self {
        let (at, bit) = (tile.index() / 64, 1 << (tile.index() % 64));
        Self::from_words(|index| if index == at { bit } else { 0 })
    }

    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        Self::from_words(|index| self.word(index) & other.word(index))
    }

    #[inline(always)]
    fn or(&self, other: &Self) -> Self {
        Self::from_words(|index| self.word(index) | other.word(index))
    }

    #[inline(always)]
    fn without(&self, other: &Self) -> Self {
        Self::from_words(|index| self.word(index) & !other.word(index))
    }

    /// All words merged into one.
    #[inline(always)]
    fn any(&self) -> u64 {
        (0..Self::WORDS).fold(0, |any, index| any | self.word(index))
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.any() == 0
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        (0..Self::WORDS).fold(0, |any, index| any | self.word(index) ^ other.word(index)) == 0
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        (0..Self::WORDS).map(|index| self.word(index).count_ones()).sum()
    }

    /// The tile, if there is exactly one.
    #[inline(always)]
    fn single(&self) -> Option<TileId> {
        let index = (0..Self::WORDS).find(|&index| self.word(index) != 0)?;
        let word = self.word(index);
        let alone = word & (word - 1) == 0 && (index + 1..Self::WORDS).all(|at| self.word(at) == 0);
        alone.then(|| TileId::new(64 * index + word.trailing_zeros() as usize))
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        for index in 0..Self::WORDS {
            let mut word = self.word(index);
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let folded = (0..Self::WORDS).fold(0u64, |sum, index| {
            sum.wrapping_add(self.word(index).rotate_left(7 * index as u32))
        });
        let folded = if Self::CAPACITY > 32 { folded ^ folded >> 32 } else { folded };
        folded.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

macro_rules! single_word {
    ($($type:ty),*) => {$(
        impl Bits for $type {
            const WORDS: usize = 1;
            const EMPTY: Self = 0;

            #[inline(always)]
            fn word(&self, _: usize) -> u64 {
                u64::from(*self)
            }

            #[inline(always)]
            fn from_words(word: impl Fn(usize) -> u64) -> Self {
                word(0) as Self
            }

            #[inline(always)]
            fn add_word(&mut self, _: usize, bits: u64) {
                *self |= bits as Self;
            }
        }
    )*};
}
single_word!(u8, u16, u32, u64);

impl<const N: usize> Bits for [u64; N] {
    const WORDS: usize = N;
    const EMPTY: Self = [0; N];

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self[index]
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; N];
        for (index, slot) in words.iter_mut().enumerate() {
            *slot = word(index);
        }
        words
    }

    #[inline(always)]
    fn add_word(&mut self, index: usize, bits: u64) {
        self[index] |= bits;
    }
}
