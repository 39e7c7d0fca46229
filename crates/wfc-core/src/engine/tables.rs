//! What a set of tiles allows beside it, and its entropy.

use std::sync::Arc;

use wfc_grid::{Side, Slots};
use wfc_tiles::{Rules, TileId};

use super::bits::Bits;
use super::entropy::{Sums, scaled_weights};

/// Some tiles for each side of one group of sides.
pub(super) type Support<B> = [B; Slots::GROUP];

#[inline(always)]
fn unite<B: Bits>(support: &mut Support<B>, other: [&B; Slots::GROUP]) {
    for lane in 0..Slots::GROUP {
        support[lane] = support[lane].or(other[lane]);
    }
}

/// The rules at one width. Sets of one word are looked up a byte at a time; wider ones add up
/// the rows of their tiles.
pub(super) struct Tables<B> {
    pub(super) full: B,
    pub(super) weights: Vec<f64>,
    sums: Vec<Sums>,
    rows: Vec<B>,
    /// By group of sides, then tile.
    rows_of: Vec<Vec<[u32; Slots::GROUP]>>,
    /// By byte of the set, then that byte's value.
    byte_sums: Vec<[Sums; 256]>,
    /// By group of sides, then as `byte_sums`.
    byte_support: Vec<Vec<[Support<B>; 256]>>,
    /// By group of sides. Empty unless most words of the rows are.
    sparse: Vec<SparseRows>,
}

/// Narrower rows take so few vector instructions that skipping their empty words gains nothing.
const SPARSE_WORDS: usize = 16;

/// The words of each tile's rows that are not empty. A pattern has few neighbours among thousands.
struct SparseRows {
    words: Vec<Word>,
    /// By tile, and one more.
    starts: Vec<usize>,
}

struct Word {
    bits: u64,
    index: u16,
    lane: u8,
}

impl SparseRows {
    /// `None` if adding up the whole rows would be as quick.
    fn new<B: Bits>(rows: &[B], rows_of: &[[u32; Slots::GROUP]]) -> Option<Self> {
        let mut sparse = Self { words: Vec::new(), starts: vec![0] };
        for own in rows_of {
            for (lane, &row) in (0..).zip(own) {
                let words = (0..B::WORDS).map(|at| Word {
                    bits: rows[row as usize].word(at),
                    index: at as u16,
                    lane,
                });
                sparse.words.extend(words.filter(|word| word.bits != 0));
            }
            sparse.starts.push(sparse.words.len());
            if sparse.words.len() > rows_of.len() * B::WORDS / 2 {
                return None;
            }
        }
        Some(sparse)
    }
}

/// For each eight items, the sum of every subset of them.
fn subset_sums<T: Copy>(items: &[T], zero: T, add: impl Fn(T, T) -> T) -> Vec<[T; 256]> {
    let mut tables = vec![[zero; 256]; items.len().div_ceil(8)];
    for (table, items) in tables.iter_mut().zip(items.chunks(8)) {
        for (bit, &item) in items.iter().enumerate() {
            let (without, with) = table.split_at_mut(1 << bit);
            with.iter_mut().zip(without).for_each(|(sum, rest)| *sum = add(*rest, item));
        }
    }
    tables
}

impl<B: Bits> Tables<B> {
    const BY_BYTE: bool = B::WORDS == 1;

    /// The tables of these rules, which are built once for all their solvers.
    pub(super) fn shared(rules: &Rules) -> Arc<Self> {
        let tables = rules.solver_tables().get_or_init(|| Arc::new(Self::new(rules)));
        tables.clone().downcast().unwrap_or_else(|_| Arc::new(Self::new(rules)))
    }

    fn new(rules: &Rules) -> Self {
        let weights = scaled_weights(rules);
        let widen = |row: &[u64]| B::from_words(|index| row.get(index).copied().unwrap_or(0));
        let rows_of = |group: usize| {
            let side = move |lane| Side::new(group * Slots::GROUP + lane);
            let row =
                move |tile| std::array::from_fn(|lane| rules.row_index(tile, side(lane)) as u32);
            rules.tiles().map(row).collect()
        };
        let mut tables = Self {
            full: B::from_words(|index| {
                let tiles = rules.tile_count().saturating_sub(64 * index).min(64);
                ((1u128 << tiles) - 1) as u64
            }),
            sums: weights.iter().map(|&weight| Sums::of(weight)).collect(),
            weights,
            rows: rules.rows().map(widen).collect(),
            rows_of: (0..rules.compass().side_count().div_ceil(Slots::GROUP))
                .map(rows_of)
                .collect(),
            byte_sums: Vec::new(),
            byte_support: Vec::new(),
            sparse: Vec::new(),
        };
        if B::WORDS >= SPARSE_WORDS {
            let groups = tables.rows_of.iter().map(|own| SparseRows::new(&tables.rows, own));
            tables.sparse = groups.collect::<Option<_>>().unwrap_or_default();
        }
        if Self::BY_BYTE {
            tables.byte_sums = subset_sums(&tables.sums, Sums::default(), Sums::plus);
            for rows_of in &tables.rows_of {
                let rows = |rows: &[u32; Slots::GROUP]| rows.map(|row| tables.rows[row as usize]);
                let supports: Vec<Support<B>> = rows_of.iter().map(rows).collect();
                let add = |mut sum: Support<B>, other: Support<B>| {
                    unite(&mut sum, other.each_ref());
                    sum
                };
                tables.byte_support.push(subset_sums(&supports, [B::EMPTY; Slots::GROUP], add));
            }
        }
        tables
    }

    /// The tiles allowed on one side of one tile.
    pub(super) fn row(&self, tile: TileId, side: Side) -> &B {
        let (group, lane) = (side.index() / Slots::GROUP, side.index() % Slots::GROUP);
        &self.rows[self.rows_of[group][tile.index()][lane] as usize]
    }

    /// The tiles that no tile of `set` allows, on each side of a group.
    #[inline(always)]
    pub(super) fn ruled_out(&self, set: &B, group: usize) -> Support<B> {
        let mut support = self.support(set, group);
        for allowed in &mut support {
            *allowed = self.full.without(allowed);
        }
        support
    }

    #[inline(always)]
    fn support(&self, set: &B, group: usize) -> Support<B> {
        let mut support = [B::EMPTY; Slots::GROUP];
        if Self::BY_BYTE {
            for (table, byte) in self.byte_support[group].iter().zip(Self::bytes(set)) {
                unite(&mut support, table[byte].each_ref());
            }
        } else if B::WORDS >= SPARSE_WORDS
            && let Some(sparse) = self.sparse.get(group)
        {
            set.for_each(
                #[inline(always)]
                |tile| {
                    for word in &sparse.words[sparse.starts[tile]..sparse.starts[tile + 1]] {
                        support[usize::from(word.lane) % Slots::GROUP]
                            .add_word(word.index.into(), word.bits);
                    }
                },
            );
        } else {
            let (rows, rows_of) = (&self.rows[..], &self.rows_of[group][..]);
            set.for_each(
                #[inline(always)]
                |tile| {
                    let [a, b, c, d] = rows_of[tile];
                    let row = |index: u32| &rows[index as usize];
                    unite(&mut support, [row(a), row(b), row(c), row(d)]);
                },
            );
        }
        support
    }

    #[inline(always)]
    pub(super) fn entropy_key(&self, set: &B) -> u16 {
        let mut sums = Sums::default();
        if Self::BY_BYTE {
            for (table, byte) in self.byte_sums.iter().zip(Self::bytes(set)) {
                sums = sums.plus(table[byte]);
            }
        } else {
            set.for_each(|tile| sums = sums.plus(self.sums[tile]));
        }
        sums.key()
    }

    #[inline(always)]
    fn bytes(set: &B) -> impl Iterator<Item = usize> {
        let word = set.word(0);
        (0..size_of::<B>()).map(move |index| usize::from((word >> (8 * index)) as u8))
    }
}
