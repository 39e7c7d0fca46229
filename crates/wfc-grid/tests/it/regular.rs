//! Square, hex and cube grids.

use wfc_grid::{
    Axis, CellId, CubeDirection, CubeGrid, Direction, Direction4, FlatHex, Grid, GridError,
    HexGrid, PointyHex, Rings, Shape, Side, SquareGrid, Stagger, Topology,
};

/// Every shape with lengths up to 6 (3 in depth), in every wrapping that it allows.
fn shapes() -> impl Iterator<Item = Shape> {
    let sizes = Shape::new(Topology::Cube, [6, 6, 3]).unwrap();
    let unwrapped = Topology::ALL.into_iter().flat_map(move |topology| {
        sizes.positions().filter_map(move |last| Shape::new(topology, last.map(|at| at + 1)).ok())
    });
    unwrapped.flat_map(|shape| {
        (0..8).filter_map(move |axes| shape.wrapped([1, 2, 4].map(|axis| axes & axis != 0)).ok())
    })
}

fn holed(shape: Shape) -> Grid {
    Grid::masked(shape, |[x, y, z]| (x + 2 * y + z) % 3 != 1).unwrap()
}

/// The positions around a cell in direction order.
fn around(grid: &Grid, position: [u32; 3]) -> Vec<[u32; 3]> {
    let neighbours = grid.neighbours(grid.cell_at(position).unwrap());
    neighbours.map(|(_, cell)| grid.position(cell).unwrap()).collect()
}

#[test]
fn directions_are_north_west_south_east() {
    use Direction4::*;
    assert_eq!(Direction4::ALL, [North, West, South, East]);
    assert_eq!([North, West, South, East].map(Direction::index), [0, 1, 2, 3]);
    assert_eq!([North, West, South, East].map(Direction::opposite), [South, East, North, West]);
}

#[test]
fn east_is_the_eastern_neighbour_and_y_grows_south() {
    let grid = SquareGrid::new(3, 3).unwrap();
    assert_eq!(grid.cell(2, 1), Ok(CellId::new(5)));
    assert_eq!(grid.neighbour(CellId::new(4), Direction4::East), Some(CellId::new(5)));
    assert_eq!(around(&grid, [1, 1, 0]), [[1, 0, 0], [0, 1, 0], [1, 2, 0], [2, 1, 0]]);
}

#[test]
fn up_is_growing_z() {
    let grid = CubeGrid::new(2, 2, 3).unwrap();
    let [below, middle, above] = [0, 1, 2].map(|z| grid.cell(1, 0, z).unwrap());
    assert_eq!(grid.neighbour(middle, CubeDirection::Up), Some(above));
    assert_eq!(grid.neighbour(middle, CubeDirection::Down), Some(below));
}

#[test]
fn hex_neighbours_lie_where_their_names_say() {
    use Stagger::*;
    for (stagger, shifted) in [(OddRows, 1), (EvenRows, 0), (OddColumns, 1), (EvenColumns, 0)] {
        let (grid, rows) =
            (HexGrid::new(5, 5, stagger).unwrap(), matches!(stagger, OddRows | EvenRows));
        // A cell's centre, in half cells.
        let centre = |cell| {
            let [x, y, _] = grid.position(cell).unwrap().map(|at| at as i32);
            let shift = |line: i32| i32::from(line % 2 == shifted);
            if rows { [2 * x + shift(y), 2 * y] } else { [2 * x, 2 * y + shift(x)] }
        };
        for cell in grid.rect(1..4, 1..4).unwrap() {
            assert_eq!(grid.neighbours(cell).count(), 6);
            for (side, other) in grid.neighbours(cell) {
                let [dx, dy] = [0, 1].map(|axis| centre(other)[axis] - centre(cell)[axis]);
                let word =
                    |words: [&'static str; 3], step: i32| words[(step.signum() + 1) as usize];
                let seen =
                    [word(["north", "", "south"], dy), word(["west", "", "east"], dx)].concat();
                let index = side.index();
                let name =
                    if rows { PointyHex::ALL[index].name() } else { FlatHex::ALL[index].name() };
                assert_eq!([name, grid.compass().name(side)], [&seen; 2], "{stagger:?}");
                assert!(matches!((dx.abs() + dy.abs(), dx * dy), (2, 0) | (3, -2 | 2)));
            }
        }
    }
}

#[test]
fn every_edge_has_its_opposite_partner() {
    for grid in shapes().flat_map(|shape| [shape.into(), holed(shape)]) {
        for cell in grid.cells() {
            for (side, other) in grid.neighbours(cell) {
                assert_eq!(grid.neighbour(other, grid.compass().opposite(side)), Some(cell));
            }
        }
    }
}

#[test]
fn a_neighbour_is_one_step_away_unless_a_border_or_the_mask_is_there() {
    for shape in shapes() {
        for grid in [shape.into(), holed(shape)] {
            for cell in grid.cells() {
                let position = grid.position(cell).unwrap();
                assert_eq!(grid.cell_at(position), Ok(cell));
                for side in grid.compass().sides() {
                    let step = shape.topology().step(position.map(i64::from), side).unwrap();
                    let reached = [0, 1, 2].map(|axis| {
                        let (at, length) =
                            (i64::from(position[axis]) + step[axis], shape.size()[axis]);
                        (if shape.wrap()[axis] { at.rem_euclid(length.into()) } else { at }) as u32
                    });
                    assert_eq!(grid.neighbour(cell, side), grid.cell_at(reached).ok(), "{shape:?}");
                }
            }
        }
    }
}

#[test]
fn wrapped_sides_of_one_and_two_keep_both_edges() {
    let grid = SquareGrid::new(2, 1).unwrap().wrapped([true, true]).unwrap();
    assert_eq!(around(&grid, [0, 0, 0]), [[0, 0, 0], [1, 0, 0], [0, 0, 0], [1, 0, 0]]);
    assert_eq!(grid.to_graph().edge_count(), 8);
}

#[test]
fn masking_and_wrapping_can_come_in_either_order() {
    let (grid, keep) = (SquareGrid::new(4, 3).unwrap(), |at| at != [1, 1]);
    let masked_first = grid.clone().masked(keep).unwrap().wrapped([true, false]).unwrap();
    assert_eq!(masked_first, grid.wrapped([true, false]).unwrap().masked(keep).unwrap());
    assert_eq!(masked_first.cell_count(), 11);
    assert_eq!(masked_first.rect(0..3, 1..2).unwrap().len(), 2);
    assert_eq!(masked_first.border(Direction4::East), [masked_first.cell(0, 1).unwrap()]);
    assert!(matches!(masked_first.cell(1, 1), Err(GridError::Masked { .. })));
}

#[test]
fn the_petgraph_view_has_the_same_edges() {
    let grid = holed(Shape::new(Topology::Cube, [3, 2, 2]).unwrap());
    let graph = grid.to_graph();
    let viewed = graph
        .raw_edges()
        .iter()
        .map(|edge| (edge.source().index(), edge.weight, edge.target().index()));
    let own = grid.cells().flat_map(|cell| {
        grid.neighbours(cell).map(move |(side, other)| (cell.index(), side, other.index()))
    });
    assert!(viewed.eq(own) && graph.node_count() == grid.cell_count());
}

#[test]
fn rings_grow_outward_and_stop_at_what_is_not_admitted() {
    let (grid, mut rings) = (SquareGrid::new(9, 9).unwrap(), Rings::default());
    rings.start(&grid, [grid.cell(4, 4).unwrap()]);
    assert_eq!([(); 3].map(|()| rings.grow(&grid, 1, |_| true).len()), [4, 8, 12]);
    rings.start(&grid, [CellId::new(0), CellId::new(81)]);
    assert_eq!(rings.grow(&grid, usize::MAX, |cell| cell.index() < 9), []);
    assert_eq!(rings.cells(), grid.border(Direction4::North));
}

#[test]
fn a_coordinate_out_of_range_is_an_error_even_when_the_grid_wraps() {
    let grid = SquareGrid::new(4, 3).unwrap().wrapped([true, true]).unwrap();
    for (x, y) in [(4, 0), (0, 3), (u32::MAX, u32::MAX)] {
        let message = grid.cell(x, y).unwrap_err().to_string();
        assert!(message.contains(&format!("{x},{y}")) && message.contains("4x3"), "{message}");
    }
    assert!(matches!(grid.rect(2..5, 0..1), Err(GridError::OutOfRange { .. })));
    assert!(matches!(grid.cell_at([0, 0, 1]), Err(GridError::OutOfRange { .. })));
}

#[test]
fn an_unknown_cell_or_side_has_no_neighbour() {
    let grid = HexGrid::new(2, 2, Stagger::OddRows).unwrap().wrapped([true, true]).unwrap();
    for cell in [4, usize::MAX].map(CellId::new) {
        assert_eq!((grid.neighbour(cell, Side::new(0)), grid.position(cell)), (None, None));
        assert_eq!(grid.neighbours(cell).count(), 0);
    }
    for side in [6, 8, 256].map(Side::new) {
        assert_eq!(grid.neighbour(CellId::new(0), side), None);
    }
}

#[test]
fn impossible_sizes_are_refused_with_their_cause() {
    assert_eq!(SquareGrid::new(3, 0), Err(GridError::ZeroSize { axis: Axis::Y }));
    assert_eq!(CubeGrid::new(3, 3, 0), Err(GridError::ZeroSize { axis: Axis::Z }));
    assert_eq!(Shape::new(Topology::Square, [3, 3, 2]), Err(GridError::FlatWithDepth { depth: 2 }));
    let cells = u128::from(u32::MAX).pow(3);
    assert_eq!(CubeGrid::new(u32::MAX, u32::MAX, u32::MAX), Err(GridError::TooManyCells { cells }));
    assert_eq!(SquareGrid::new(2, 2).unwrap().masked(|_| false), Err(GridError::NoCells));
    let odd = HexGrid::new(4, 3, Stagger::EvenRows).unwrap().wrapped([false, true]);
    assert_eq!(odd, Err(GridError::OddHexWrap { axis: Axis::Y, length: 3 }));
}
