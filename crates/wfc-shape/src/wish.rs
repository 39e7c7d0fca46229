//! Weighing a cell's candidates for or against some tiles.

use std::sync::Arc;

use wfc_core::tiles::{Rules, TileGroup, TileId};

/// What an unwished tile weighs beside a wished one: next to nothing, but more than 0, so that a
/// count or a path that needs it can still steer toward it.
const UNWISHED: f64 = 1e-9;

/// What each step of a transition weighs beside the next, on the way out of a patch.
const INWARD: f64 = 1e-3;
/// Transitions are at most this many tiles deep, as far as their weights go.
const DEEPEST: usize = 3;

#[inline]
pub(crate) fn favour(wished: &TileGroup, tiles: &[TileId], weights: &mut [f64]) {
    for (&tile, weight) in tiles.iter().zip(weights) {
        *weight *= if wished.contains(tile) { 1.0 } else { UNWISHED };
    }
}

#[inline]
pub(crate) fn avoid(unwished: &TileGroup, tiles: &[TileId], weights: &mut [f64]) {
    for (&tile, weight) in tiles.iter().zip(weights) {
        *weight *= if unwished.contains(tile) { UNWISHED } else { 1.0 };
    }
}

/// The tiles that may stand beside one of `tiles`, on any side.
pub(crate) fn around(tiles: &TileGroup, rules: &Rules) -> TileGroup {
    let mut all = TileGroup::default();
    for side in rules.compass().sides() {
        all = all.union(&rules.support(tiles, side));
    }
    all
}

/// Whether a tile can fill an area alone.
pub(crate) fn fills(tile: TileId, rules: &Rules) -> bool {
    rules.compass().sides().all(|side| rules.allows(tile, side, tile))
}

/// Whether a tile carries a line of shores on, as an inner corner does, which touches no sea. What
/// meets just one kind of shore is something else, such as a river at its mouth.
fn continues(tile: TileId, shores: &TileGroup, ground: &TileGroup, rules: &Rules) -> bool {
    rules.compass().sides().any(|side| {
        let beside: TileGroup = rules.neighbours(tile, side).collect();
        beside.is_disjoint(ground) && beside.intersection(shores).len() > 1
    })
}

/// Weights for the cells that lie outside all patches of some tiles.
///
/// Keeping those tiles out is not enough: the shores around them would go on as a maze. So the
/// nearer a transition is to them, the less it weighs, and the way leads to plain ground.
#[derive(Clone, Debug)]
pub(crate) struct Elsewhere(Arc<[f64]>);

impl Elsewhere {
    pub(crate) fn than(named: &TileGroup, rules: &Rules) -> Self {
        let is_ground = |&tile: &TileId| {
            !named.contains(tile) && rules.weight(tile) > 0.0 && fills(tile, rules)
        };
        let ground: TileGroup = rules.tiles().filter(is_ground).collect();
        let mut factors = vec![1.0; rules.tile_count()];
        if !ground.is_empty() {
            let shores = around(named, rules).difference(&ground);
            for tile in rules.tiles().filter(|&tile| !ground.contains(tile)) {
                if shores.contains(tile) {
                    factors[tile.index()] = INWARD;
                } else if continues(tile, &shores, &ground, rules) {
                    factors[tile.index()] = INWARD.sqrt();
                }
            }
            // Of those, each weighs less for every step that it is from the ground.
            let mut near = ground.union(&around(&ground, rules)).difference(named);
            for _ in 0..DEEPEST {
                let further = rules.all_but(&near).difference(named);
                for tile in further.iter() {
                    factors[tile.index()] *= if factors[tile.index()] < 1.0 { INWARD } else { 1.0 };
                }
                near = near.union(&around(&near, rules)).difference(named);
            }
        }
        for tile in rules.tiles().filter(|&tile| named.contains(tile)) {
            factors[tile.index()] = UNWISHED * UNWISHED;
        }
        Self(factors.into())
    }

    #[inline]
    pub(crate) fn weigh(&self, tiles: &[TileId], weights: &mut [f64]) {
        for (tile, weight) in tiles.iter().zip(weights) {
            *weight *= self.0.get(tile.index()).copied().unwrap_or(1.0);
        }
    }
}
