//! Generated rules and grids, shared by the Criterion benchmarks and `cargo xtask bench`.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wfc_kit::prelude::*;
use wfc_kit::tiles::Pair;

/// Square tiles with labels and weights drawn at random, the same on every call.
pub fn labelled(tiles: usize, labels: u32) -> Result<TileSet<u32>, WfcError> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut set = TileSet::new();
    for _ in 0..tiles {
        let edges = [(); 4].map(|()| rng.random_range(0..labels));
        set.add_tile(edges, rng.random_range(1..=4).into())?;
    }
    Ok(set)
}

/// Eight heights, of which neighbours differ by at most one: the same rules on any grid.
/// A height is `clumping` times as likely beside itself.
pub fn heights(topology: Topology, clumping: f64) -> Result<Rules, WfcError> {
    let mut builder = RulesBuilder::new(topology);
    let mut below = None;
    for height in 0..8 {
        let tile = builder.add_tile(height.to_string(), 1.0)?;
        for side in builder.compass().sides() {
            for neighbour in below.into_iter().chain([tile]) {
                builder.allow(Pair::new(tile, side, neighbour))?;
            }
            if clumping != 1.0 {
                builder.weigh(Pair::new(tile, side, tile), clumping)?;
            }
        }
        below = Some(tile);
    }
    Ok(builder.compile()?)
}

/// Every way for pipes to leave a cell but a dead end: 12 tiles with four sides, 58 with six.
pub fn pipes(topology: Topology) -> Result<Rules, WfcError> {
    let mut set = TileSet::with_compass(topology);
    let sides = set.compass().side_count();
    for open in (0..1_u32 << sides).filter(|open| open.count_ones() != 1) {
        set.add_tile((0..sides).map(|side| open >> side & 1), 1.0)?;
    }
    Ok(set.compile()?)
}

/// `rock`, `ground` and a rare `treasure`, any of which may touch: only constraints shape the map.
pub fn cavern() -> Result<Rules, WfcError> {
    let mut set = TileSet::new();
    for (name, weight) in [("rock", 10.0), ("ground", 9.0), ("treasure", 0.5)] {
        set.add_named(name, [0; 4], weight)?;
    }
    Ok(set.compile()?)
}

/// A general graph: hexagons with a quarter of their connections cut at random.
pub fn irregular_graph(side: u32) -> Result<Grid, WfcError> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let hexagons = HexGrid::new(side, side, Stagger::OddRows)?;
    let mut graph = GridSystem::<PointyHex>::new()?;
    let cells: Vec<CellId> = hexagons.cells().map(|_| graph.add_cell()).collect();
    for cell in cells {
        for (side, neighbour) in hexagons.neighbours(cell) {
            if cell.index() < neighbour.index() && rng.random_ratio(3, 4) {
                graph.connect(cell, PointyHex::ALL[side.index()], neighbour)?;
            }
        }
    }
    Ok(graph.into())
}
