//! Quad meshes, and directions that a grid lacks.

use wfc_grid::Direction4::{East, North, South, West};
use wfc_grid::{
    CellId, CubeDirection, CubeGrid, Grid, GridError, HexGrid, PointyHex, QuadMesh, Side,
    SquareGrid, Stagger,
};

const CUBE: [[u32; 4]; 6] =
    [[0, 1, 2, 3], [4, 5, 1, 0], [5, 6, 2, 1], [6, 7, 3, 2], [7, 4, 0, 3], [7, 6, 5, 4]];

#[test]
fn every_link_of_a_closed_mesh_leads_back() {
    let mesh = QuadMesh::from_quads(CUBE).unwrap();
    let grid = Grid::from(&mesh);
    assert_eq!(mesh.rim(), []);
    for cell in grid.cells() {
        assert_eq!(grid.neighbours(cell).count(), 4);
        for (side, other) in grid.neighbours(cell) {
            let back = grid.compass().opposite(side);
            assert_eq!(grid.neighbour(other, back), Some(cell));
            let [own, touching] = [side, back].map(|side| QuadMesh::split_side(side).0);
            assert_eq!(mesh.neighbour(cell, own), Some((other, touching)));
        }
    }
}

#[test]
fn a_north_side_may_meet_an_east_one() {
    let mut mesh = QuadMesh::new();
    let [a, b] = [(); 2].map(|()| mesh.add_cell());
    mesh.connect(a, North, b, East).unwrap();
    assert_eq!([North, East, South].map(|side| mesh.border(side)), [vec![b], vec![a], vec![a, b]]);
    let taken = GridError::SlotTaken { cell: b, side: "east", neighbour: a };
    assert_eq!(mesh.connect(a, West, b, East), Err(taken));
    assert_eq!(mesh.neighbour(a, West), None);
}

#[test]
fn broken_meshes_are_refused() {
    let [first, second] = [0, 1].map(CellId::new);
    assert_eq!(
        QuadMesh::from_quads([[0, 1, 2, 3], [0, 1, 4, 5]]),
        Err(GridError::Winding { first, second, from: 0, to: 1 })
    );
    let repeated = GridError::RepeatedCorner { cell: first, vertex: 1 };
    assert_eq!(QuadMesh::from_quads([[0, 1, 2, 1]]), Err(repeated));
    assert_eq!(QuadMesh::from_quads([]), Err(GridError::NoCells));
}

#[test]
fn a_direction_that_the_grid_lacks_has_no_border() {
    let square = Grid::from(SquareGrid::new(3, 3).unwrap());
    let hex = HexGrid::new(3, 3, Stagger::OddRows).unwrap();
    for border in [square.border(CubeDirection::Up), square.border(Side::new(4)), hex.border(North)]
    {
        assert_eq!(border, [CellId::NO_SUCH_BORDER]);
    }
    let error = GridError::CellNotFound { cell: CellId::NO_SUCH_BORDER };
    assert_eq!(error.to_string(), "the grid has no border in that direction");
}

#[test]
fn a_border_is_found_by_the_name_of_its_direction() {
    let hex = HexGrid::new(3, 3, Stagger::OddRows).unwrap();
    assert_eq!(hex.border(East), hex.border(PointyHex::East));
    let cube = CubeGrid::new(3, 3, 2).unwrap();
    assert_eq!(cube.border(North), cube.border(CubeDirection::North));
}
