//! An island town on an irregular mesh, from ordinary square tiles and their variants.
//!
//! It writes an SVG picture to the path that it is given, or else to the temporary folder.

mod mesh;

use std::error::Error;
use std::fmt::Write;

use wfc_kit::grid::QuadMesh;
use wfc_kit::prelude::*;

/// What lies at a tile's north-west, north-east, south-east and south-west corners: a street,
/// water, a house or a garden.
struct Corners([char; 4]);

const TILES: [(&str, &str, f64); 14] = [
    ("square", "....", 0.3),
    ("sea", "wwww", 0.05),
    ("quay", "ww..", 0.5),
    ("dock", "w...", 0.8),
    ("pier", "www.", 0.08),
    ("house side", "hh..", 6.0),
    ("house corner", "h...", 2.0),
    ("courtyard", "hhh.", 0.8),
    ("alley", "h.h.", 2.0),
    ("lawn", "gggg", 1.0),
    ("hedge", "gg..", 0.5),
    ("hedge corner", "g...", 0.3),
    ("hedge nook", "ggg.", 0.5),
    ("garden gate", "h.g.", 0.5),
];

/// Each coat of paint: at which corners, how far into the tile, and its colour.
const COATS: [(char, f64, &str); 7] = [
    ('w', 0.62, "#8d8574"),
    ('w', 0.52, "#4a94c8"),
    ('g', 0.60, "#8cbf5a"),
    ('g', 0.20, "#3f8c40"),
    ('h', 0.60, "#7c3a34"),
    ('h', 0.52, "#d0654c"),
    ('h', 0.09, "#f4ead0"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut tiles = TileSet::new();
    for (name, corners, weight) in TILES {
        let corners: [char; 4] = std::array::from_fn(|index| corners.as_bytes()[index].into());
        let [nw, ne, se, sw] = corners;
        let edges = [[nw, ne], [sw, nw], [se, sw], [ne, se]];
        let variants = tiles.add_variants(name, edges, weight, Transform::all(tiles.compass()))?;
        tiles.set_data(variants[0], Corners(corners))?;
    }
    let rules = tiles.compile()?.for_mesh()?;
    let sea = rules.find("sea").ok_or("no sea")?;

    let wet = |&tile: &TileId| rules.data(tile).is_some_and(|Corners(at)| at.contains(&'w'));
    let dry = rules.all_but(rules.tiles().filter(wet).collect::<TileGroup>());

    let shape = mesh::irregular(7);
    let mesh = QuadMesh::from_quads(shape.quads.iter().copied())?;
    let is_inland = |cell: &CellId| {
        let [x, y] = shape.points[shape.quads[cell.index()][2] as usize];
        x.hypot(y) < 4.6
    };
    let mut wfc = WfcManager::new(&mesh, rules, WfcConfig::seeded(1))?;
    wfc.restrict([
        Restriction::new(mesh.rim(), sea),
        Restriction::new(mesh.cells().filter(is_inland), dry),
    ])?;
    let map = wfc.run()?;

    let given = std::env::args().find(|argument| argument.ends_with(".svg"));
    let path = given.map_or_else(|| std::env::temp_dir().join("town.svg"), Into::into);
    std::fs::write(&path, draw(&shape, &map)?)?;
    println!("{} quads are in {}", map.tiles().len(), path.display());
    Ok(())
}

fn draw(shape: &mesh::Mesh, map: &Map) -> Result<String, Box<dyn Error>> {
    let mut svg =
        String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-760 -680 1520 1360">"#);
    let mut quads = String::new();
    for quad in &shape.quads {
        outline(&mut quads, shape, quad, 0, 1.0)?;
    }
    write!(svg, r##"<path fill="#e4d6b4" d="{quads}"/>"##)?;
    for (kind, depth, colour) in COATS {
        write!(svg, r#"<path fill="{colour}" d=""#)?;
        for (quad, &tile) in shape.quads.iter().zip(map.tiles()) {
            let Corners(drawn) = map.rules().data(tile).ok_or("a tile has no corners")?;
            let transform = map.rules().variant(tile).transform;
            for (corner, at) in [[0, 0], [1, 0], [1, 1], [0, 1]].into_iter().enumerate() {
                let [x, y] = transform.source(at, 2);
                if drawn[[[0, 1], [3, 2]][y as usize][x as usize]] == kind {
                    outline(&mut svg, shape, quad, corner, depth)?;
                }
            }
        }
        svg += r#""/>"#;
    }
    writeln!(svg, r##"<path fill="none" stroke="#000" opacity=".1" d="{quads}"/></svg>"##)?;
    Ok(svg)
}

/// Adds to a path the part of a quad that reaches `depth` from one corner along both sides.
fn outline(
    path: &mut String,
    shape: &mesh::Mesh,
    quad: &[u32; 4],
    corner: usize,
    depth: f64,
) -> std::fmt::Result {
    let [a, b, c, d] = [0, 1, 2, 3].map(|step| shape.points[quad[(corner + step) % 4] as usize]);
    let between = |from: f64, to: f64, share: f64| from + (to - from) * share;
    path.push('M');
    for [u, v] in [[0.0, 0.0], [depth, 0.0], [depth, depth], [0.0, depth]] {
        let [x, y] = [0, 1].map(|i| between(between(a[i], b[i], u), between(d[i], c[i], u), v));
        write!(path, "{:.0} {:.0} ", 100.0 * x, 100.0 * y)?;
    }
    path.write_char('z')
}
