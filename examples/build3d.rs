//! Towers in three dimensions, printed level by level from the ground up.

use wfc_kit::prelude::*;

fn main() -> Result<(), WfcError> {
    let mut tiles = TileSet::with_compass(Topology::Cube);
    // A cube's edges are north, west, south, east, up, down.
    let stacked = |up, down| ["open", "open", "open", "open", up, down];
    let lawn = tiles.add_named(",", stacked("air", "earth"), 6.0)?;
    let cellar = tiles.add_named("#", stacked("stone", "earth"), 1.0)?;
    tiles.add_named("O", stacked("stone", "stone"), 2.0)?;
    let roof = tiles.add_named("^", stacked("air", "stone"), 1.0)?;
    let air = tiles.add_named(".", stacked("air", "air"), 6.0)?;

    let grid = CubeGrid::new(16, 5, 4)?;
    let mut wfc = WfcManager::new(&grid, tiles.compile()?, WfcConfig::seeded(3))?;
    wfc.restrict([
        Restriction::new(grid.border(CubeDirection::Down), [lawn, cellar]),
        Restriction::new(grid.border(CubeDirection::Up), [air, roof]),
    ])?;
    print!("{}", wfc.run()?);
    Ok(())
}
