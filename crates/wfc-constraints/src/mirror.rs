use std::collections::BTreeMap;

use wfc_core::grid::{Axis, CellId, Grid};
use wfc_core::tiles::{Map, Piece, Rules, TileGroup, TileId, Transform};
use wfc_core::{Constraint, Narrowing, Presence, Quota, Violation, Wave};

use crate::groups::{check_tiles, lined_shape};

/// One half of the map is the mirror image of the other. For square and cube grids.
///
/// A generated variant faces its mirrored variant. Any other tile faces itself, unless it is
/// [paired](Self::pairing).
///
/// ```
/// # use wfc_constraints::core::{grid::Axis, tiles::TileId};
/// # let (cliff_west, cliff_east) = (TileId::new(0), TileId::new(1));
/// let fair = wfc_constraints::Mirror::new(Axis::X).pairing(cliff_west, cliff_east);
/// ```
#[derive(Clone, Debug)]
pub struct Mirror {
    axis: Axis,
    pairs: Vec<[TileId; 2]>,
    grid: Option<Grid>,
    images: Vec<Option<TileId>>,
}

impl Mirror {
    /// Mirrors along `axis`: with x, the west half faces the east half.
    pub fn new(axis: Axis) -> Self {
        Self { axis, pairs: Vec::new(), grid: None, images: Vec::new() }
    }

    /// Declares that two tiles are each other's mirror image.
    #[must_use]
    pub fn pairing(mut self, tile: TileId, image: TileId) -> Self {
        self.pairs.push([tile, image]);
        self
    }

    /// What the mirror does to a tile.
    pub fn transform(&self) -> Transform {
        let upside_down = Transform { turns: 2, mirrored: true };
        [Transform::MIRROR, upside_down, Transform::IDENTITY][self.axis.index()]
    }

    /// A tile without variants faces itself, and so the part of a piece faces the one across it.
    fn own_image(&self, tile: TileId, rules: &Rules) -> TileId {
        let across = |piece: &Piece| {
            let mut offset = piece.offset(tile)?;
            let axis = self.axis.index();
            offset[axis] = piece.size()[axis] - 1 - offset[axis];
            piece.parts().find(|&part| piece.offset(part) == Some(offset))
        };
        rules.piece(tile).and_then(across).unwrap_or(tile)
    }

    /// Each tile's image. A variant whose image was not generated has none.
    fn images(&self, rules: &Rules) -> Result<Vec<Option<TileId>>, String> {
        let mut paired = BTreeMap::new();
        for &[a, b] in &self.pairs {
            check_tiles(&[a, b].into(), rules)?;
            for (tile, image) in [(a, b), (b, a)] {
                if paired.insert(tile, image).is_some_and(|other| other != image) {
                    return Err(format!("{} is paired with two tiles", rules.name(tile)));
                }
            }
        }
        let has_others = |&tile: &TileId| {
            let is_other =
                |transform| rules.transformed(tile, transform).is_some_and(|it| it != tile);
            Transform::every(rules.compass()).any(is_other)
        };
        let varied: TileGroup = rules.tiles().filter(has_others).collect();
        let image = |tile| {
            let generated = rules.transformed(tile, self.transform());
            let unpaired =
                generated.or((!varied.contains(tile)).then(|| self.own_image(tile, rules)));
            paired.get(&tile).copied().or(unpaired.filter(|image| !paired.contains_key(image)))
        };
        Ok(rules.tiles().map(image).collect())
    }

    fn opposite(&self, grid: &Grid, cell: CellId) -> Option<CellId> {
        let (mut position, axis) = (grid.position(cell)?, self.axis.index());
        position[axis] = grid.shape()?.size()[axis] - 1 - position[axis];
        grid.cell_at(position).ok()
    }
}

impl Constraint for Mirror {
    fn describe(&self, _: &Rules) -> String {
        format!("mirrored along {}", self.axis)
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        lined_shape(grid, self.axis)?;
        (self.images, self.grid) = (self.images(rules)?, Some(grid.clone()));
        Ok(())
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        for &cell in changed {
            let Some(opposite) = self.opposite(wave.grid(), cell) else { continue };
            if wave.candidate_count(cell) == 0 {
                continue;
            }
            let mut images = TileGroup::default();
            wave.for_each_candidate(cell, |tile| {
                images.extend(
                    self.images[tile.index()].filter(|&image| opposite != cell || image == tile),
                );
            });
            wave.restrict(opposite, &images)?;
        }
        Ok(())
    }

    fn tied_to(&self, cell: CellId) -> Option<CellId> {
        self.opposite(self.grid.as_ref()?, cell)
    }

    fn rules_out(&self, quota: &Quota, wave: &Wave) -> Option<String> {
        let has_counted_image = |tile: TileId| {
            self.images[tile.index()].is_none_or(|image| quota.tiles.contains(image))
        };
        let is_unpaired = |cell| self.tied_to(cell).is_none_or(|other| other == cell);
        let may_stand_alone =
            |cell| is_unpaired(cell) && wave.presence(cell, &quota.tiles) != Presence::Never;
        let is_odd = quota.min == quota.max && quota.min % 2 == 1;
        (is_odd
            && quota.tiles.iter().all(has_counted_image)
            && !wave.grid().cells().any(may_stand_alone))
        .then(|| "such tiles come in pairs, so their number is even".to_owned())
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        self.images(map.rules()).is_ok_and(|images| {
            map.grid().cells().zip(map.tiles()).all(|(cell, tile)| {
                self.opposite(map.grid(), cell)
                    .is_none_or(|other| map.tile(other) == images[tile.index()])
            })
        })
    }
}
