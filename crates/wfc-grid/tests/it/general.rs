//! Graphs built by hand, from a recipe, or from the order of a plain graph's edges.

use wfc_grid::Direction4::{East, North, South, West};
use wfc_grid::petgraph::graph::{DiGraph, NodeIndex};
use wfc_grid::{
    CellId, Compass, Direction, Direction4, Grid, GridBuilder, GridError, GridSystem, SquareGrid,
};

const A: CellId = CellId::new(0);
const B: CellId = CellId::new(1);
const C: CellId = CellId::new(2);

/// The ways between rooms. A door is its own opposite.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Passage {
    Door,
    Upstairs,
    Downstairs,
}

impl Direction for Passage {
    const ALL: &'static [Self] = &[Self::Door, Self::Upstairs, Self::Downstairs];

    fn opposite(self) -> Self {
        [Self::Door, Self::Downstairs, Self::Upstairs][self as usize]
    }

    fn name(self) -> &'static str {
        ["door", "upstairs", "downstairs"][self as usize]
    }
}

fn three_cells<D: Direction>() -> GridSystem<D> {
    let mut grid = GridSystem::new().unwrap();
    assert_eq!([(); 3].map(|()| grid.add_cell()), [A, B, C]);
    grid
}

/// A plain graph from each node's targets, listed north, west, south, east.
fn plain(nodes: usize, targets: &[(usize, &[usize])]) -> DiGraph<(), ()> {
    let mut graph = DiGraph::new();
    let nodes: Vec<_> = (0..nodes).map(|_| graph.add_node(())).collect();
    for &(from, targets) in targets {
        graph.extend_with_edges(targets.iter().rev().map(|&to| (nodes[from], nodes[to])));
    }
    graph
}

#[test]
fn one_call_makes_both_edges_and_other_sides_stay_borders() {
    let mut system = three_cells();
    system.connect(A, East, B).unwrap();
    assert_eq!(system.graph().edge_count(), 2);
    let (grid, sides) = (Grid::from(&system), [North, West, South, East]);
    for (cell, expected) in [(A, [None, None, None, Some(B)]), (B, [None, Some(A), None, None])] {
        assert_eq!(sides.map(|side| system.neighbour(cell, side)), expected);
        assert_eq!(sides.map(|side| grid.neighbour(cell, side)), expected);
    }
    assert_eq!(grid.cell_at([0; 3]), Err(GridError::NoCoordinates));
}

#[test]
fn own_directions_may_be_their_own_opposite_and_cells_their_own_neighbour() {
    let mut system = three_cells();
    system.connect(A, Passage::Door, B).unwrap();
    system.connect(C, Passage::Door, C).unwrap();
    system.connect(C, Passage::Upstairs, C).unwrap();
    assert_eq!(system.validate(), Ok(()));
    let grid = Grid::from(system);
    assert_eq!(grid.neighbour(B, Passage::Door), Some(A));
    assert!(grid.neighbours(C).map(|(_, cell)| cell).eq([C; 3]));
}

#[test]
fn a_refused_connection_adds_neither_edge() {
    let mut system = three_cells();
    system.connect(A, East, B).unwrap();
    let taken = GridError::SlotTaken { cell: B, side: "west", neighbour: A };
    assert_eq!(system.connect(C, East, B), Err(taken));
    let cell = CellId::new(3);
    assert_eq!(system.connect(C, East, cell), Err(GridError::CellNotFound { cell }));
    assert_eq!(system.graph().edge_count(), 2);
    assert_eq!(system.neighbour(cell, East), None);
}

struct Tower(usize);

impl GridBuilder for Tower {
    type Direction = Passage;

    fn build(&self, grid: &mut GridSystem<Passage>) -> Result<(), GridError> {
        let floors: Vec<_> = (0..self.0).map(|_| grid.add_cell()).collect();
        floors.windows(2).try_for_each(|pair| grid.connect(pair[0], Passage::Upstairs, pair[1]))
    }
}

#[test]
fn a_builder_makes_a_validated_grid() {
    let tower = GridSystem::from_builder(&Tower(3)).unwrap();
    assert_eq!(tower.neighbour(C, Passage::Downstairs), Some(B));
    assert_eq!(GridSystem::from_builder(&Tower(0)).unwrap_err(), GridError::NoCells);
}

#[test]
fn edge_order_gives_the_directions_wherever_the_outside_node_is() {
    let square = SquareGrid::new(3, 2).unwrap();
    for outside in 0..=6 {
        let node = |cell: CellId| cell.index() + usize::from(cell.index() >= outside);
        let targets = |cell| {
            [North, West, South, East]
                .map(|side| square.neighbour(cell, side).map_or(outside, node))
        };
        let rows: Vec<_> = square.cells().map(|cell| (node(cell), targets(cell))).collect();
        let rows: Vec<_> = rows.iter().map(|(from, to)| (*from, &to[..])).collect();
        let system = GridSystem::<Direction4>::from_edge_order(
            &plain(7, &rows),
            Some(NodeIndex::new(outside)),
        );
        let grid = Grid::from(system.unwrap());
        assert_eq!((grid.cell_count(), grid.compass()), (6, square.compass()));
        assert!(square.cells().all(|cell| grid.neighbours(cell).eq(square.neighbours(cell))));
    }
}

#[test]
fn a_missing_or_one_way_edge_names_its_cells() {
    let read = |second: &[usize]| {
        let graph = plain(3, &[(0, &[2, 2, 2, 1]), (1, second)]);
        GridSystem::<Direction4>::from_edge_order(&graph, Some(NodeIndex::new(2))).unwrap_err()
    };
    assert_eq!(read(&[0, 2, 2]), GridError::EdgeCount { cell: B, found: 3, expected: 4 });
    assert_eq!(read(&[2; 4]), GridError::OneWayEdge { from: A, side: "east", to: B, back: "west" });
}

#[test]
fn a_direction_whose_opposite_does_not_lead_back_is_refused() {
    #[derive(Clone, Copy, PartialEq)]
    struct Spin(usize);

    impl Direction for Spin {
        const ALL: &'static [Self] = &[Self(0), Self(1), Self(2)];

        fn opposite(self) -> Self {
            Self((self.0 + 1) % 3)
        }

        fn name(self) -> &'static str {
            "spin"
        }
    }
    assert_eq!(Compass::of::<Spin>(), Err(GridError::InconsistentDirection { name: "spin" }));
}
