//! An island on hexagons, from a test of your own for which tiles may touch.

use wfc_kit::prelude::*;
use wfc_kit::tiles::Tile;

fn main() -> Result<(), WfcError> {
    let stagger = Stagger::OddRows;
    let mut tiles = TileSet::with_compass(Topology::Hex(stagger));
    let sea = tiles.add_named("~", [0; 6], 1.0)?;
    tiles.add_named(".", [1; 6], 1.5)?;
    tiles.add_named("♣", [2; 6], 4.0)?;
    let peak = tiles.add_named("▲", [3; 6], 3.0)?;

    // Each edge is a height, and the ground never rises by more than one.
    let gentle = |a: &Tile<u8>, _, b: &Tile<u8>| a.edges()[0].abs_diff(b.edges()[0]) <= 1;
    let grid = HexGrid::new(30, 15, stagger)?;
    let mut wfc = WfcManager::new(&grid, tiles.compile_with(&gentle)?, WfcConfig::seeded(7))?;

    wfc.restrict(PointyHex::ALL.iter().map(|&side| Restriction::new(grid.border(side), sea)))?;
    wfc.pre_collapse(grid.cell(15, 7)?, peak)?;
    print!("{}", wfc.run()?);
    Ok(())
}
