//! A river system: an irregular graph with directions of its own.

use wfc_kit::grid::{GridBuilder, GridError};
use wfc_kit::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Upstream,
    Downstream,
    Portage,
}

impl Direction for Way {
    const ALL: &'static [Self] = &[Self::Upstream, Self::Downstream, Self::Portage];

    fn opposite(self) -> Self {
        match self {
            Self::Upstream => Self::Downstream,
            Self::Downstream => Self::Upstream,
            Self::Portage => Self::Portage,
        }
    }

    fn name(self) -> &'static str {
        ["upstream", "downstream", "portage"][self.index()]
    }
}

/// Rivers of these lengths, each joined by a portage to the one before.
struct Rivers(&'static [usize]);

impl GridBuilder for Rivers {
    type Direction = Way;

    fn build(&self, grid: &mut GridSystem<Way>) -> Result<(), GridError> {
        let mut landing = None;
        for &length in self.0 {
            let river: Vec<CellId> = (0..length).map(|_| grid.add_cell()).collect();
            for reach in river.windows(2) {
                grid.connect(reach[0], Way::Downstream, reach[1])?;
            }
            if let Some(from) = landing.replace(river[length - 2]) {
                grid.connect(from, Way::Portage, river[1])?;
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), WfcError> {
    let grid = Grid::from(GridSystem::from_builder(&Rivers(&[6, 5, 7]))?);

    // Edges are in the order of `Way::ALL`.
    let mut tiles = TileSet::with_compass(grid.compass().clone());
    let spring = tiles.add_named("spring", ["none", "brook", "trail"], 1.0)?;
    tiles.add_named("rapids", ["brook", "brook", "trail"], 2.0)?;
    tiles.add_named("mill", ["brook", "brook", "road"], 1.0)?;
    tiles.add_named("falls", ["brook", "river", "trail"], 1.0)?;
    tiles.add_named("marsh", ["river", "river", "trail"], 2.0)?;
    tiles.add_named("town", ["river", "river", "road"], 1.0)?;
    let harbour = tiles.add_named("harbour", ["river", "sea", "road"], 1.0)?;

    let mut wfc = WfcManager::new(&grid, tiles.compile()?, WfcConfig::seeded(1))?;
    wfc.restrict([
        Restriction::new(grid.border(Way::Upstream), spring),
        Restriction::new(grid.border(Way::Downstream), harbour),
    ])?;
    let map = wfc.run()?;

    let name = |cell: CellId| map.rules().name(map.tiles()[cell.index()]);
    let describe = |cell| match grid.neighbour(cell, Way::Portage) {
        Some(other) => format!("{} (portage to {})", name(cell), name(other)),
        None => name(cell).into_owned(),
    };
    for source in grid.border(Way::Upstream) {
        let river = std::iter::successors(Some(source), |&at| grid.neighbour(at, Way::Downstream));
        println!("{}", river.map(describe).collect::<Vec<_>>().join(" > "));
    }
    Ok(())
}
