//! Counts that contradict each other, which the solver would spend its whole budget to give up on.

use wfc_grid::Region;
use wfc_tiles::TileGroup;

use crate::bail;
use crate::error::Result;

/// A count that a plan has accepted.
#[derive(Clone, Debug)]
pub(super) struct Quota {
    pub(super) label: String,
    pub(super) tiles: TileGroup,
    pub(super) region: Region,
    pub(super) min: usize,
    pub(super) max: Option<usize>,
}

impl Quota {
    pub(super) fn check_against(&self, other: &Self) -> Result<()> {
        if self.crowds(other) || other.crowds(self) {
            let (first, second) = (&other.label, &self.label);
            bail!("the counts \"{first}\" and \"{second}\" cannot both hold; loosen one of them");
        }
        Ok(())
    }

    /// Whether its minimum, in a box within that of `outer`, breaks that one's maximum or leaves
    /// too few cells for its minimum.
    fn crowds(&self, outer: &Self) -> bool {
        let is_within = self.region.overlap(&outer.region) == self.region;
        let shared = self.tiles.iter().filter(|&tile| outer.tiles.contains(tile)).count();
        let cells = outer.region.volume();
        let overfills = shared == self.tiles.len() && outer.max.is_some_and(|max| self.min > max);
        let displaces = shared == 0 && self.min.saturating_add(outer.min) > cells;
        is_within && (overfills || displaces)
    }
}
