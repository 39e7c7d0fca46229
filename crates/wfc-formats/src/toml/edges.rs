//! Edge labels, as written.

use rustc_hash::FxHashSet;
use wfc_grid::{Compass, CubeDirection, Direction, Position, Side, Topology};
use wfc_model::{Edge, Model, Result, choose, edge_label, parse_edge};
use wfc_tiles::{Face, Reversible};

use super::item::{Item, side_keys};
use super::tiles::Declared;

/// The labels around a tile of one cell or several.
#[derive(Debug)]
pub(super) struct Labels {
    pub(super) size: [u32; 3],
    /// By side: one label for all of it, or one for each of its cells, in cell order.
    pub(super) sides: Vec<Vec<Face<Edge>>>,
}

/// Along each axis, whether a side of a box of squares or cubes extends that way.
fn spans(side: Side) -> [bool; 3] {
    Topology::Cube.step([0; 3], side).unwrap_or_default().map(|step| step == 0)
}

/// How many cells one side of a box has along each axis.
fn side_size(size: [u32; 3], side: Side) -> [u32; 3] {
    [0, 1, 2].map(|axis| if spans(side)[axis] { size[axis] } else { 1 })
}

impl Labels {
    /// One label all round.
    pub(super) fn uniform(label: &str, size: [u32; 3], compass: &Compass) -> Self {
        Self { size, sides: vec![vec![Face::new(parse_edge(label))]; compass.side_count()] }
    }

    /// A table of labels by side, or one label for every side.
    pub(super) fn written(edges: Item, size: [u32; 3], compass: &Compass) -> Result<Self> {
        let given = if edges.is_table() {
            edges.table(&[&side_keys(compass)])?.by_side(compass)
        } else if edges.text().is_ok() {
            compass.sides().map(|side| (side, edges)).collect()
        } else {
            let first = side_keys(compass)[0];
            let form =
                format!("one label, or a table such as {{ {first} = \"road\", all = \"grass\" }}");
            return Err(edges.error(format_args!("edges must be {form}")));
        };
        let labels = |side| {
            let name = compass.name(side);
            let Some((_, list)) = given.iter().find(|(labelled, _)| *labelled == side) else {
                return Err(edges.error(format_args!("the {name} edge has no label")));
            };
            let (found, cells) = (list.list().len(), side_size(size, side).iter().product::<u32>());
            if found != 1 && found != cells as usize {
                let each = if cells > 1 {
                    format!(", or one for each of its {cells} cells")
                } else {
                    String::new()
                };
                return Err(list
                    .error(format_args!("the {name} edge has {found} labels; give it one{each}")));
            }
            list.list().map(|label| face(label, side, compass)).collect()
        };
        Ok(Self { size, sides: compass.sides().map(labels).collect::<Result<_>>()? })
    }

    /// The positions of the cells that have `side` on the outside, in cell order.
    pub(super) fn cells_on(size: [u32; 3], side: Side) -> impl Iterator<Item = Position> {
        let step = Topology::Cube.step([0; 3], side).unwrap_or_default();
        let far = [0, 1, 2].map(|axis| if step[axis] > 0 { size[axis] - 1 } else { 0 });
        let cells = wfc_grid::Region::of_size(side_size(size, side)).positions();
        cells.map(move |at| [0, 1, 2].map(|axis| at[axis] as u32 + far[axis]))
    }

    /// The label on one side of the cell at a position, or on the outside beyond it.
    pub(super) fn at(&self, position: Position, side: Side) -> Face<Edge> {
        let labels = &self.sides[side.index()];
        let [x, y, z] = [0, 1, 2].map(|axis| if spans(side)[axis] { position[axis] } else { 0 });
        let [width, height, _] = side_size(self.size, side);
        labels.get((x + width * (y + height * z)) as usize).unwrap_or(&labels[0]).clone()
    }
}

/// A label, or for a cube a table that gives it a facing.
fn face(item: Item, side: Side, compass: &Compass) -> Result<Face<Edge>> {
    let has_facing = item.is_table() && compass.is_cube();
    let label = if has_facing {
        item.table(&[&["label", "facing", "hand"]])?.required("label")?
    } else {
        item
    };
    let (edge, name) = (parse_edge(label.text()?), compass.name(side));
    if edge.is_empty() {
        return Err(label.error("an edge label cannot be empty"));
    }
    if edge.len() > 1 && side.index() >= compass.turns() {
        let cause = format!("the {name} face has no ends to read parts between; use one word");
        return Err(label.error(cause));
    }
    let direction = |item: Item| {
        let all: [CubeDirection; 6] = std::array::from_fn(|index| CubeDirection::ALL[index]);
        let found = choose("direction", item.text()?, all, CubeDirection::name)
            .map_err(|error| item.error(error))?;
        if [side, compass.opposite(side)].contains(&found.into()) {
            return Err(item.error(format_args!("{found} does not lie along the {name} face")));
        }
        Ok(found)
    };
    let mut face = Face::new(edge);
    for facing in item.all("facing") {
        face = face.facing(direction(facing)?);
    }
    for hand in item.all("hand") {
        face = face.hand(direction(hand)?);
    }
    Ok(face)
}

/// A warning for the first written label whose reverse no tile has, such as a name of two words.
pub(super) fn unmet(declared: &[Declared], model: &Model) -> Option<String> {
    let all: FxHashSet<_> = model.edges().iter().flatten().collect();
    declared.iter().find_map(|tile| {
        let written = tile.tables.get("edges")?;
        let drawn = tile.tiles.iter().filter(|&&part| model.rules().variant(part).base == part);
        let mut own = drawn.flat_map(|part| &model.edges()[part.index()]);
        let edge = own.find(|edge| !all.contains(&edge.reversed()))?;
        let [label, wanted] = [edge, &edge.reversed()].map(|edge| edge_label(edge));
        let cause = format!(
            "\"{label}\" has {} parts and meets only \"{wanted}\", which no tile has; for a plain label, use one word",
            edge.len()
        );
        Some(written.error(cause).to_string())
    })
}
