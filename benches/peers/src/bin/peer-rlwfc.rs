//! The `rlwfc` crate.

use rlwfc::{
    Cell, CellId, DefaultInitializer, GridError, GridSystem, Tile, TileId, TileSet, TileSetVirtual,
    WfcConfig, WfcManager,
};
use wfc_peers::{Job, serve};

#[derive(Clone)]
struct Table {
    tiles: TileSet<()>,
    /// By tile, side and neighbour.
    allowed: &'static [[Vec<bool>; 4]],
}

impl TileSetVirtual<()> for Table {
    fn build_tile_set(&mut self) -> Result<(), GridError> {
        Ok(())
    }

    fn judge_possibility(&self, neighbours: &[Vec<TileId>], candidate: TileId) -> bool {
        let mut sides = neighbours.iter().zip(&self.allowed[candidate]);
        sides.all(|(tiles, allowed)| tiles.is_empty() || tiles.iter().any(|&tile| allowed[tile]))
    }

    fn get_tile(&self, tile: TileId) -> Option<&Tile<()>> {
        self.tiles.get_tile(tile)
    }

    fn get_tile_count(&self) -> usize {
        self.tiles.get_tile_count()
    }

    fn get_all_tile_ids(&self) -> Vec<TileId> {
        self.tiles.get_all_tile_ids()
    }
}

/// Edges are made east, south, west, north, so that they are listed in the job's order.
fn square_grid(job: &Job) -> Result<(GridSystem, Vec<CellId>), GridError> {
    let side = i64::from(job.side);
    let mut grid = GridSystem::new();
    let cells: Vec<_> = (0..side * side).map(|_| grid.add_cell(Cell::new())).collect();
    let inside = |at: i64| (job.wrap || (0..side).contains(&at)).then(|| at.rem_euclid(side));
    for (index, &cell) in (0..).zip(&cells) {
        for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let at = inside(index % side + dx).zip(inside(index / side + dy));
            grid.create_edge(cell, at.map(|(x, y)| cells[(y * side + x) as usize]))?;
        }
    }
    Ok((grid, cells))
}

fn main() {
    let job = Job::read();
    let mut tiles = TileSet::new();
    for weight in job.whole_weights() {
        tiles.add_tile(Vec::new(), weight as i32);
    }
    let flags = |list: &Vec<usize>| (0..job.weights.len()).map(|id| list.contains(&id)).collect();
    let allowed: Vec<_> = job.neighbours.iter().map(|sides| sides.each_ref().map(flags)).collect();
    let table = Table { tiles, allowed: allowed.leak() };

    serve(|seed| {
        let (grid, cells) = square_grid(&job).expect("a square grid is valid");
        let config = WfcConfig { random_seed: Some(seed), ..WfcConfig::default() };
        let mut manager = WfcManager::with_config(grid, Box::new(table.clone()), config).ok()?;
        manager.initialize_with(&mut DefaultInitializer).ok()?;
        manager.run().ok()?;
        cells.iter().map(|&cell| manager.get_collapsed_cell_tile(cell).ok()).collect()
    });
}
