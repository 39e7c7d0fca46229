//! A cave with two of the library's constraints, and one written here.

use wfc_kit::prelude::*;
use wfc_kit::solver::{Constraint, Narrowing, Violation};

/// No row holds this tile twice.
#[derive(Clone, Debug)]
struct OncePerRow {
    tile: TileId,
    width: usize,
}

impl Constraint for OncePerRow {
    fn describe(&self, rules: &Rules) -> String {
        format!("at most one {} in a row", rules.name(self.tile))
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        // A repair may have reopened a cell, so look at its whole row and not only at the cell.
        for cell in changed {
            let start = cell.index() / self.width * self.width;
            let row = (start..start + self.width).map(CellId::new);
            if let Some(taken) = row.clone().find(|&cell| wave.tile(cell) == Some(self.tile)) {
                for other in row.filter(|&other| other != taken) {
                    wave.ban(other, &self.tile.into())?;
                }
            }
        }
        Ok(())
    }

    fn holds(&self, map: &Map) -> bool {
        let count = |row: &[TileId]| row.iter().filter(|&&tile| tile == self.tile).count();
        map.tiles().chunks(self.width).all(|row| count(row) <= 1)
    }
}

fn main() -> Result<(), WfcError> {
    let mut tiles = TileSet::new();
    tiles.add_named("#", [0; 4], 10.0)?;
    let floor = tiles.add_named(".", [0; 4], 12.0)?;
    let chest = tiles.add_named("$", [0; 4], 1.0)?;

    let grid = SquareGrid::new(36, 14)?;
    let mut wfc = WfcManager::new(grid, tiles.compile()?, WfcConfig::seeded(2))?;
    let spread = OncePerRow { tile: chest, width: 36 };
    wfc.constrain(Connected::new(Passage::tiles([floor, chest])))?;
    wfc.constrain(Count::new(chest, 8..=10))?;
    wfc.constrain(spread.clone())?;
    let map = wfc.run()?;

    assert!(spread.holds(&map));
    print!("{map}");
    Ok(())
}
