//! Counts that contradict each other, which the solver would spend its whole budget to give up on.

use std::ops::Range;

use wfc_tiles::TileGroup;

use crate::error::{Result, bail};

/// A count that a plan has accepted.
#[derive(Clone, Debug)]
pub(crate) struct Quota {
    pub(crate) label: String,
    pub(crate) tiles: TileGroup,
    pub(crate) area: [Range<u32>; 3],
    pub(crate) min: usize,
    pub(crate) max: Option<usize>,
}

impl Quota {
    pub(crate) fn check_against(&self, other: &Self) -> Result<()> {
        if self.crowds(other) || other.crowds(self) {
            let (first, second) = (&other.label, &self.label);
            bail!("the counts \"{first}\" and \"{second}\" cannot both hold; loosen one of them");
        }
        Ok(())
    }

    /// Whether its minimum, in a box within that of `outer`, breaks that one's maximum or leaves
    /// too few cells for its minimum.
    fn crowds(&self, outer: &Self) -> bool {
        let mut axes = self.area.iter().zip(&outer.area);
        let is_within = axes.all(|(own, outer)| outer.start <= own.start && own.end <= outer.end);
        let shared = self.tiles.iter().filter(|&tile| outer.tiles.contains(tile)).count();
        let cells = outer.area.iter().map(Range::len).product();
        let overfills = shared == self.tiles.len() && outer.max.is_some_and(|max| self.min > max);
        let displaces = shared == 0 && self.min.saturating_add(outer.min) > cells;
        is_within && (overfills || displaces)
    }
}
