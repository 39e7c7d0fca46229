use std::fmt;

use rustc_hash::FxHashSet;
use wfc_grid::{Side, Topology};
use wfc_tiles::{DeadTile, Pair, Rules, TileGroup, TileId};

use crate::model::Model;

/// How many lines of a list a report shows, unless asked for all.
const SHOWN: usize = 12;

/// What [`Model::check`] finds. It displays with long lists cut short and the implied pairs only
/// counted; `{:#}` lists everything.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<'a> {
    model: &'a Model,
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
    /// The model's warnings, and those about its art and borders.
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

impl Report<'_> {
    /// Whether there is no dead tile and no warning.
    pub fn is_clean(&self) -> bool {
        self.dead_tiles.is_empty() && self.warnings.is_empty()
    }

    fn write_counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (model, tiles) = (self.model, self.model.rules.tile_count());
        writeln!(f, "grid: {}", crate::topology::describe(model.topology))?;
        match &model.patterns {
            Some(patterns) => {
                let noun = if model.frame.is_some() { "tiles" } else { "colours" };
                writeln!(
                    f,
                    "{noun}: {}\npatterns: {tiles} of {}",
                    model.looks.len(),
                    patterns.shape()
                )?;
            }
            None if self.base_tiles < tiles => {
                writeln!(f, "tiles: {}, or {tiles} with variants", self.base_tiles)?
            }
            None => writeln!(f, "tiles: {tiles}")?,
        }
        let possible = tiles * tiles * model.rules.compass().side_count() / 2;
        write!(f, "pairs: {} allowed of {possible}", self.pairs)?;
        match self.implied.len() {
            0 => writeln!(f),
            implied => writeln!(f, ", {implied} of them implied by symmetry"),
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = &self.model.rules;
        self.write_counts(f)?;
        let ends = self.dead_ends.iter().map(|&(tile, side)| {
            let (tile, side) = (rules.name(tile), rules.compass().name(side));
            format!(
                "{tile} has no neighbour to its {side}, so it can stand only on the {side} border"
            )
        });
        write_list(f, "sides with no neighbour", ends)?;
        let trapped: Vec<_> = self.dead_tiles.iter().filter(|dead| dead.reach > 0).collect();
        write_list(
            f,
            "tiles held near a border",
            trapped.iter().map(|dead| why_dead(rules, dead)),
        )?;
        if self.dead_tiles.len() == rules.tile_count() {
            writeln!(f, "\nEvery tile needs a border near it, so no large or wrapped map exists.")?;
        }
        write_list(f, "warnings", self.warnings.iter().cloned())?;
        if f.alternate() {
            let implied = self.implied.iter().map(|ImpliedPair { pair, from, line }| {
                format!("{}, from line {line}: {}", spell(rules, *pair), spell(rules, *from))
            });
            write_list(f, "implied pairs", implied)?;
        }
        Ok(())
    }
}

fn why_dead(rules: &Rules, &DeadTile { tile, side, reach, .. }: &DeadTile) -> String {
    let others = rules.describe(&rules.neighbours(tile, side).collect::<TileGroup>());
    let (tile, side) = (rules.name(tile), rules.compass().name(side));
    format!(
        "{tile} can have only {others} to its {side}, so it stands within {} cells of a border",
        reach + 1
    )
}

fn spell(rules: &Rules, Pair { tile, side, neighbour }: Pair) -> String {
    format!(
        "{} has {} to its {}",
        rules.name(tile),
        rules.name(neighbour),
        rules.compass().name(side)
    )
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    lines: impl ExactSizeIterator<Item = String>,
) -> fmt::Result {
    let count = lines.len();
    let shown = if f.alternate() { count } else { count.min(SHOWN) };
    if count > 0 {
        writeln!(f, "\n{title}:")?;
    }
    lines.take(shown).try_for_each(|line| writeln!(f, "  {line}"))?;
    if shown < count { writeln!(f, "  and {} more", count - shown) } else { Ok(()) }
}
