use rustc_hash::FxHashSet;
use wfc_grid::Side;
use wfc_tiles::{DeadTile, Pair, TileGroup, TileId};

use crate::{ImpliedPair, Model};

/// What [`Model::check`] finds. It displays with long lists cut short and the implied pairs only
/// counted; `{:#}` lists everything.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    pub(super) model: Model,
    /// How many tiles there are, not counting variants.
    pub base_tiles: usize,
    /// How many pairs are allowed, each counted once.
    pub pairs: usize,
    /// Each tile and side that has no neighbour.
    pub dead_ends: Vec<(TileId, Side)>,
    /// The tiles that cannot stand far from a border, those with a dead end included.
    pub dead_tiles: Vec<DeadTile>,
    /// The allowed pairs that no line of the file states.
    pub implied: Vec<ImpliedPair>,
    /// The model's warnings, and those about its borders and tiles that never meet.
    pub warnings: Vec<String>,
}

impl Model {
    /// Examines the rules.
    pub fn check(&self) -> Report {
        let rules = self.rules();
        let bits = |row: &[u64]| row.iter().map(|word| word.count_ones() as usize).sum();
        let row_sizes: Vec<usize> = rules.rows().map(bits).collect();
        let ends =
            rules.tiles().flat_map(|tile| rules.compass().sides().map(move |side| (tile, side)));
        let pairs =
            ends.map(|(tile, side)| row_sizes[rules.row_index(tile, side)]).sum::<usize>() / 2;
        Report {
            model: self.clone(),
            base_tiles: rules.tiles().filter(|&tile| rules.variant(tile).base == tile).count(),
            pairs,
            dead_ends: rules.dead_ends().collect(),
            dead_tiles: rules.dead_tiles(),
            implied: self.unstated_pairs(),
            warnings: self
                .warnings()
                .iter()
                .cloned()
                .chain(self.border_warnings())
                .chain(self.split_warning())
                .collect(),
        }
    }

    fn unstated_pairs(&self) -> Vec<ImpliedPair> {
        let either_way = |pair: Pair| pair.min(pair.reversed(self.rules().compass()));
        let mut seen: FxHashSet<_> =
            self.implied_pairs().iter().map(|made| either_way(made.from)).collect();
        let is_new = |made: &ImpliedPair| {
            let Pair { tile, side, neighbour } = made.pair;
            self.rules().allows(tile, side, neighbour) && seen.insert(either_way(made.pair))
        };
        self.implied_pairs().iter().copied().filter(is_new).collect()
    }

    /// Tiles that no chain of pairs joins never share a map, which is often a misspelt label.
    fn split_warning(&self) -> Option<String> {
        let rules = self.rules();
        let (mut seen, mut rows) = (TileGroup::default(), FxHashSet::default());
        let mut groups = Vec::new();
        for first in rules.tiles().filter(|_| self.patterns().is_none()) {
            let (mut group, mut open) = (Vec::new(), vec![first]);
            while let Some(tile) = open.pop() {
                if !seen.contains(tile) {
                    seen.insert(tile);
                    group.push(tile);
                    let new = rules
                        .compass()
                        .sides()
                        .filter(|&side| rows.insert(rules.row_index(tile, side)));
                    open.extend(
                        new.flat_map(|side| rules.neighbours(tile, side))
                            .filter(|&other| !seen.contains(other)),
                    );
                }
            }
            groups.extend((!group.is_empty()).then_some(group));
        }
        let smallest = groups.iter().rev().min_by_key(|group| group.len())?;
        (groups.len() > 1).then(|| {
            format!(
                "the tiles form {} groups that never touch, so a map holds only one; no other tile touches {}",
                groups.len(),
                rules.describe(&smallest.iter().copied().collect())
            )
        })
    }

    fn border_warnings(&self) -> impl Iterator<Item = String> {
        let compass = self.rules().compass();
        self.demands().borders.iter().filter_map(|(side, tiles)| {
            let inward = compass.opposite(*side);
            let stuck =
                tiles.iter().all(|tile| self.rules().neighbours(tile, inward).next().is_none());
            let (side, inward) = (compass.name(*side), compass.name(inward));
            stuck.then(|| format!("no tile of the {side} border has a neighbour to its {inward}"))
        })
    }
}
