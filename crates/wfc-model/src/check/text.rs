//! A report in words.

use std::fmt;

use indexmap::IndexSet;
use wfc_grid::Side;
use wfc_tiles::{DeadTile, Pair, Piece, Rules, TileGroup, TileId};

use super::Report;
use crate::{ImpliedPair, edge_label, parse_colour};

/// How many lines of a list a report shows, unless asked for all.
const SHOWN: usize = 12;

impl Report {
    /// Each sentence that is about one tile, with that tile.
    pub fn findings(&self) -> impl Iterator<Item = (TileId, String)> {
        let ends = self.dead_ends.iter().map(|&(tile, side)| (tile, self.why_an_end(tile, side)));
        ends.chain(self.trapped().map(|dead| (dead.tile, why_dead(self.model.rules(), dead))))
    }

    fn trapped(&self) -> impl Iterator<Item = &DeadTile> {
        self.dead_tiles.iter().filter(|dead| dead.reach > 0)
    }

    fn why_an_end(&self, tile: TileId, side: Side) -> String {
        let rules = self.model.rules();
        let label = self.model.edge(tile, side).map(edge_label);
        // One from pixels is too long to be of use.
        let label = label.filter(|label| !label.contains('#'));
        let label = label.map(|label| format!(" (edge {label:?})")).unwrap_or_default();
        let (tile, side) = (rules.name(tile), rules.compass().name(side));
        format!(
            "{tile} has no neighbour to its {side}{label}, so it can stand only on the {side} border"
        )
    }

    fn write_counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (model, tiles) = (&self.model, self.model.rules().tile_count());
        writeln!(f, "grid: {}", crate::topology::describe(model.topology()))?;
        match model.patterns() {
            Some(patterns) => {
                let is_colour = |value| parse_colour(model.value_name(value)).is_some();
                let noun = if model.values().all(is_colour) { "colours" } else { "tiles" };
                writeln!(
                    f,
                    "{noun}: {}\npatterns: {tiles} of {}",
                    model.value_count(),
                    patterns.shape()
                )?;
            }
            None if self.base_tiles < tiles => {
                writeln!(f, "tiles: {}, or {tiles} with variants", self.base_tiles)?
            }
            None => writeln!(f, "tiles: {tiles}")?,
        }
        let pieces: IndexSet<_> = model.rules().pieces().iter().map(Piece::name).collect();
        if !pieces.is_empty() {
            writeln!(
                f,
                "pieces: {}, whose cells count as tiles",
                Vec::from_iter(pieces).join(", ")
            )?;
        }
        let possible = tiles * tiles * model.rules().compass().side_count() / 2;
        write!(f, "pairs: {} allowed of {possible}", self.pairs)?;
        match self.implied.len() {
            0 => writeln!(f),
            implied => writeln!(f, ", {implied} of them implied by symmetry"),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.model.rules();
        self.write_counts(f)?;
        let ends = self.dead_ends.iter().map(|&(tile, side)| self.why_an_end(tile, side));
        write_list(f, "sides with no neighbour", ends)?;
        let trapped: Vec<_> = self.trapped().map(|dead| why_dead(rules, dead)).collect();
        write_list(f, "tiles held near a border", trapped.into_iter())?;
        if self.dead_tiles.len() == rules.tile_count() {
            writeln!(f, "\nEvery tile needs a border near it, so no large or wrapped map exists.")?;
        }
        write_list(f, "warnings", self.warnings.iter().cloned())?;
        if f.alternate() {
            let implied = self.implied.iter().map(|ImpliedPair { pair, from, line }| {
                format!(
                    "{}, from line {line}: {}",
                    describe_pair(rules, *pair),
                    describe_pair(rules, *from)
                )
            });
            write_list(f, "implied pairs", implied)?;
        }
        for layer in self.model.upper_layers() {
            let mut report = layer.model().check();
            report.warnings.retain(|warning| !layer.model().warnings().contains(warning));
            writeln!(f, "\nlayer: {}", layer.name())?;
            report.fmt(f)?;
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

fn describe_pair(rules: &Rules, Pair { tile, side, neighbour }: Pair) -> String {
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
