use rustc_hash::FxHashSet;
use wfc_grid::{Side, Topology};
use wfc_tiles::{DeadTile, Pair, TileGroup, TileId};

use crate::model::Model;

/// What [`Model::check`] finds. It displays with long lists cut short and the implied pairs only
/// counted; `{:#}` lists everything.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<'a> {
    pub(super) model: &'a Model,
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
    /// The model's warnings, and those about its art, its borders and tiles that never meet.
    pub warnings: Vec<String>,
}

/// A pair that is allowed because it is a turn or mirror of a stated one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImpliedPair {
    /// The implied pair.
    pub pair: Pair,
    /// The pair as the file states it.
    pub from: Pair,
    /// The line that states it.
    pub line: usize,
}

impl Model {
    /// Examines the rules and their art.
    ///
    /// ```
    /// # use wfc_formats::{Model, ReadOptions};
    /// # let model = Model::read("tests/fixtures/format-1/labels.toml", &ReadOptions::default())?;
    /// let report = model.check();
    /// assert_eq!((report.base_tiles, report.dead_tiles.len()), (3, 0));
    /// println!("{report}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self) -> Report<'_> {
        let rules = &self.rules;
        let bits = |row: &[u64]| row.iter().map(|word| word.count_ones() as usize).sum();
        let row_sizes: Vec<usize> = rules.rows().map(bits).collect();
        let ends =
            rules.tiles().flat_map(|tile| rules.compass().sides().map(move |side| (tile, side)));
        let pairs =
            ends.map(|(tile, side)| row_sizes[rules.row_index(tile, side)]).sum::<usize>() / 2;
        Report {
            model: self,
            base_tiles: rules.tiles().filter(|&tile| rules.variant(tile).base == tile).count(),
            pairs,
            dead_ends: rules.dead_ends().collect(),
            dead_tiles: rules.dead_tiles(),
            implied: self.implied_pairs(),
            warnings: self
                .warnings
                .iter()
                .cloned()
                .chain(self.art_warnings())
                .chain(self.border_warnings())
                .chain(self.split_warning())
                .collect(),
        }
    }

    fn implied_pairs(&self) -> Vec<ImpliedPair> {
        let either_way = |pair: Pair| pair.min(pair.reversed(self.rules.compass()));
        let mut seen: FxHashSet<_> =
            self.derived.iter().map(|made| either_way(made.from)).collect();
        let is_new = |made: &ImpliedPair| {
            let Pair { tile, side, neighbour } = made.pair;
            self.rules.allows(tile, side, neighbour) && seen.insert(either_way(made.pair))
        };
        self.derived.iter().copied().filter(is_new).collect()
    }

    fn art_warnings(&self) -> Vec<String> {
        let atlas = match self.atlas() {
            Ok(atlas) => atlas,
            Err(error) => return vec![format!("no picture can be drawn: {error}")],
        };
        let warning = |(value, look): (usize, &crate::model::Look)| {
            let art = &atlas.sprites[value];
            // Hexagons turn only roughly, so only their mirrors can be compared.
            let exact = look
                .symmetries
                .iter()
                .filter(|pose| pose.turns == 0 || !matches!(self.topology, Topology::Hex(_)));
            let poses =
                exact.filter_map(|&pose| Some((pose, art.transformed(self.topology, pose).ok()?)));
            let differing = |posed: &crate::draw::Sprite| {
                art.pixels.iter().zip(&posed.pixels).filter(|(a, b)| a != b).count()
            };
            let (pose, count) = poses
                .map(|(pose, posed)| (pose, differing(&posed)))
                .find(|&(_, count)| count > 0)?;
            let (name, pose) = (self.base_name(value), pose.index(self.rules.compass()));
            Some(format!(
                "{name} counts as symmetric, but transform {pose} changes {count} of its {} pixels; if that shows, give it a lower symmetry, such as F",
                art.pixels.len()
            ))
        };
        self.looks.iter().enumerate().filter_map(warning).collect()
    }

    /// Tiles that no chain of pairs joins never share a map, which is often a misspelt label.
    fn split_warning(&self) -> Option<String> {
        let rules = &self.rules;
        let (mut seen, mut rows) = (TileGroup::default(), FxHashSet::default());
        let mut groups = Vec::new();
        for first in rules.tiles().filter(|_| self.patterns.is_none()) {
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
        let compass = self.rules.compass();
        self.borders.iter().filter_map(|(side, tiles)| {
            let inward = compass.opposite(*side);
            let stuck =
                tiles.iter().all(|tile| self.rules.neighbours(tile, inward).next().is_none());
            let (side, inward) = (compass.name(*side), compass.name(inward));
            stuck.then(|| format!("no tile of the {side} border has a neighbour to its {inward}"))
        })
    }
}
