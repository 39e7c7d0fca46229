//! The upper layers of a saved map.

use wfc_grid::CellId;
use wfc_tiles::{Map, TileId};

use super::SavedMap;
use crate::error::Result;

impl SavedMap {
    /// The layers over the ground as the file has them, empty where it has no tile.
    pub fn upper_layers(&self) -> Result<Vec<Map>> {
        let mut maps = Vec::new();
        for (layer, tiles) in self.plan.model().upper_layers().iter().zip(&self.upper_tiles) {
            let empty = TileId::new(layer.empty().index());
            let tiles = tiles.iter().map(|tile| tile.unwrap_or(empty)).collect();
            maps.push(Map::new(self.plan.grid(), layer.model().rules().clone(), tiles)?);
        }
        Ok(maps)
    }

    /// The faults of each upper layer: unknown tiles, tiles with nothing to stand on, then the rest.
    pub(super) fn upper_faults(&self) -> Result<Vec<String>> {
        let (model, grid, maps) = (self.plan.model(), self.plan.grid(), self.upper_layers()?);
        let mut all = Vec::new();
        for (upper, (plan, footing)) in
            self.plan.upper_layers().iter().zip(model.footings()?).enumerate()
        {
            let (map, mut faults) = (&maps[upper], Vec::new());
            let fault_at = |cell: CellId| {
                let place = || grid.describe(cell);
                let Some(tile) = self.upper_tiles[upper][cell.index()] else {
                    return Some(format!("what stands at {} is no tile of the rules", place()));
                };
                let ground = self.tiles()[cell.index()]?;
                let tile_in = |layer: usize| match layer.checked_sub(1) {
                    Some(lower) => maps[lower].tiles()[cell.index()],
                    None => ground,
                };
                (!footing.allowed(tile_in).contains(tile)).then(|| {
                    let stack: Vec<_> =
                        (0..=upper).map(|at| crate::ValueId::new(tile_in(at).index())).collect();
                    let (name, under) = (map.rules().name(tile), model.stack_name(&stack));
                    format!("{name} at {} may not stand on {under}", place())
                })
            };
            faults.extend(grid.cells().filter_map(fault_at));
            let others = wfc_core::faults(map, plan.restrictions(), plan.constraints());
            faults.extend(others.map(|fault| fault.to_string()));
            let name = plan.model().layer_name();
            all.extend(faults.iter().map(|fault| format!("in the layer \"{name}\", {fault}")));
        }
        Ok(all)
    }
}
