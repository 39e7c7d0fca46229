//! Side-view terrain in nine blocks, each given by its solid corners, clockwise from top left.
use wfc_kit::prelude::*;

fn main() -> Result<(), WfcError> {
    let (mut tiles, grid) = (TileSet::new(), SquareGrid::new(40, 12)?);
    let corners = [b"....", b"####", b"..##", b"..#.", b"...#", b".###", b"#.##", b".##.", b"#..#"];
    let weights = [25.0, 25.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.001, 0.001];
    for ((name, [nw, ne, se, sw]), weight) in ".#─┌┐┘└▐▌".chars().zip(corners).zip(weights)
    {
        tiles.add_named(name, [[nw, ne], [sw, nw], [se, sw], [ne, se]], weight)?;
    }
    let mut wfc = WfcManager::new(&grid, tiles.compile()?, WfcConfig::seeded(42))?;
    let sky = Restriction::new(grid.rect(0..40, 0..3)?, tiles.tiles()[0].id());
    wfc.restrict([sky, Restriction::new(grid.rect(0..40, 10..12)?, tiles.tiles()[1].id())])?;
    println!("{}", wfc.run()?);
    wfc.regenerate(grid.rect(15..25, 0..12)?, 43)?;
    println!("{}", wfc.map()?);
    Ok(())
}
