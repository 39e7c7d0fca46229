//! Random grids of every kind.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use wfc_repair::core::grid::{CellId, Direction, Grid, GridSystem, Shape, Topology};

/// Five directions, one more than the solver reads at a time. The first is its own opposite.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Way(usize);

impl Direction for Way {
    const ALL: &'static [Self] = &[Self(0), Self(1), Self(2), Self(3), Self(4)];

    fn opposite(self) -> Self {
        Self([0, 4, 3, 2, 1][self.0])
    }

    fn name(self) -> &'static str {
        ["beside", "in", "above", "below", "out"][self.0]
    }
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    Regular { topology: Topology, size: [u32; 3], wrap: [bool; 3], holes: Vec<usize> },
    Graph { cells: usize, links: Vec<(usize, usize, usize)> },
}

impl Layout {
    /// Grids of at most `side` by `side` cells.
    pub(super) fn up_to(side: u32) -> impl Strategy<Value = Self> {
        let most = (side * side) as usize;
        let holes = prop_oneof![Just(Vec::new()), vec(1..most, 1..=side as usize)];
        let lengths = [1..=side, 1..=side, 1..=3];
        let regular = (select(&Topology::ALL[..]), lengths, any::<[bool; 3]>(), holes).prop_map(
            move |(topology, [x, y, z], wrap, holes)| {
                let z = if topology == Topology::Cube { z.min(side * side / (x * y)) } else { 1 };
                Self::Regular { topology, size: [x, y, z], wrap, holes }
            },
        );
        let links = vec((0..most, 0..Way::ALL.len(), 0..most), 0..3 * most);
        let graph = (1..=most, links).prop_map(|(cells, links)| Self::Graph { cells, links });
        prop_oneof![2 => regular, 1 => graph]
    }

    pub(super) fn grid(&self) -> Grid {
        match self {
            Self::Regular { topology, size, wrap, holes } => {
                let flat = Shape::new(*topology, *size).unwrap();
                // An odd number of staggered lines cannot wrap.
                let shape = flat.wrapped(*wrap).unwrap_or(flat);
                if holes.is_empty() {
                    return shape.into();
                }
                Grid::masked(shape, |at| !holes.contains(&shape.index_of(at).unwrap())).unwrap()
            }
            Self::Graph { cells, links } => {
                let mut graph = GridSystem::new().unwrap();
                let cells: Vec<CellId> = (0..*cells).map(|_| graph.add_cell()).collect();
                for &(from, way, to) in links {
                    // A link whose slot is taken is left out.
                    let _ =
                        graph.connect(cells[from % cells.len()], Way(way), cells[to % cells.len()]);
                }
                graph.into()
            }
        }
    }
}
