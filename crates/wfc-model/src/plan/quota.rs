//! Counts that contradict each other, which the solver would spend its whole budget to give up on.

use wfc_grid::{Region, Shape};
use wfc_shape::{Share, Shares};
use wfc_tiles::{Rules, TileGroup};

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

/// A count of less than this part of the map makes no bars.
const LEAST_IMPLIED_SHARE: f64 = 0.05;

/// How far inside a bound an implied share aims, as a part of the map.
const MARGIN: f64 = 0.05;

/// Shares for the counts of a terrain that its weights would not meet. A count alone steers by
/// turning a terrain on and off as the solver moves outward, which leaves bars.
pub(super) fn implied_shares(quotas: &[Quota], output: &Shape, rules: &Rules) -> Option<Shares> {
    if quotas.is_empty() {
        return None;
    }
    let touches = |a, b| rules.compass().sides().all(|side| rules.allows(a, side, b));
    let fillers: Vec<_> = rules.tiles().filter(|&tile| touches(tile, tile)).collect();
    let weight = |tile| rules.weight(tile);
    let share = |quota: &Quota| {
        let (own, others): (Vec<_>, Vec<_>) =
            fillers.iter().partition(|&&it| quota.tiles.contains(it));
        // Tiles that may stand beside anything are scattered, and need no help.
        let is_terrain = own.iter().any(|&a| others.iter().any(|&b| !touches(a, b)));
        let part = |cells: usize| (cells as f64 / output.volume() as f64).min(1.0);
        let (min, max) = (part(quota.min), quota.max.map_or(1.0, part));
        let natural =
            quota.tiles.iter().map(weight).sum::<f64>() / rules.tiles().map(weight).sum::<f64>();
        let is_binding = (min > 0.0 && max < 1.0) || !(min..=max).contains(&natural);
        let margin = MARGIN.min((max - min) / 2.0);
        let aim = natural.max(min + margin).min(max - margin);
        let is_whole = quota.region == output.region();
        (is_whole && is_terrain && is_binding && aim >= LEAST_IMPLIED_SHARE)
            .then(|| Share::new(&quota.tiles, aim))
    };
    let shares: Vec<_> = quotas.iter().filter_map(share).collect();
    // Counts may overlap, which shares may not; those go without.
    (!shares.is_empty()).then(|| Shares::new(shares, rules).ok())?.map(Shares::optional)
}
