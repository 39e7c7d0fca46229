//! Arrays of cells on their way in: an example to learn from, or a map to repair. Cells are in the
//! order of [`Level::cells`], and a size is two numbers, or three for cubes.

use std::sync::Arc;

use wfc_grid::{Shape, Topology};
use wfc_model::{Cells, FormatError, LegendEntry, MapData, ValueId};

use super::{Coordinates, Error, ErrorKind, Level, RepairOptions, Result, Solve};
use crate::formats::{Files, Model, ReadOptions, RulesFile, SavedMap};

/// Learns the patterns of an array, whose `cells` are places in `names`. Fails like
/// [`RulesFile::learn`].
///
/// ```
/// use wfc_kit::api::{self, Level};
/// use wfc_kit::formats::MemoryFiles;
///
/// let (names, stripes) = (vec!["sea".into(), "land".into()], [0, 0, 1, 1, 0, 0, 1, 1]);
/// let options = api::parse(r#"{"pattern_size": 2, "symmetry": 1}"#)?;
/// let model = api::learn(&[4, 2], names, &stripes, MemoryFiles::default(), &options)?;
/// let level = Level::generate(&model, &api::parse(r#"{"size": [8, 6]}"#)?)?;
///
/// let mut holed = level.cells(0)?;
/// holed[20] = api::Solve::OPEN;
/// assert_eq!(level.repair_edited(&holed, &Default::default())?.cells(0)?, level.cells(0)?);
/// # Ok::<(), api::Error>(())
/// ```
pub fn learn(
    size: &[u32],
    names: Vec<String>,
    cells: &[u32],
    files: impl Files + 'static,
    options: &ReadOptions,
) -> Result<Model> {
    let topology = if size.len() == 3 { Topology::Cube } else { Topology::Square };
    Ok(RulesFile::learn(shape(topology, size)?, names, cells, Arc::new(files), options)?.into())
}

impl Level {
    /// Like [`repair`](Self::repair), for the cells of the ground, or of several layers one after
    /// another. [`Solve::OPEN`] is a gap, and layers that are left out are empty.
    pub fn repair_cells(
        model: &Model,
        size: &[u32],
        cells: &[u32],
        options: &RepairOptions,
    ) -> Result<Self> {
        let shape =
            shape(model.topology(), size)?.wrapped(options.wrap).map_err(FormatError::from)?;
        let map = map_data(model, shape, cells)?;
        Self::repair_saved(model, SavedMap::new(model, map)?, options)
    }

    /// Like [`repair_cells`](Self::repair_cells), for an edited copy of this level's cells. The map
    /// keeps its wrapping, its place in a world, and the layers that are left out.
    pub fn repair_edited(&self, edited: &[u32], options: &RepairOptions) -> Result<Self> {
        if edited.is_empty() {
            return self.repair(options);
        }
        let (model, own) = (self.model(), self.shape());
        let wrap = [0, 1, 2].map(|axis| own.wrap()[axis] || options.wrap[axis]);
        let mut cells = edited.to_vec();
        for layer in edited.len().div_ceil(own.volume())..self.info().layers {
            cells.extend(self.cells(layer)?);
        }
        let map = map_data(model, own.wrapped(wrap).map_err(FormatError::from)?, &cells)?;
        let map = MapData { window: self.window(), ..map };
        Self::repair_saved(model, SavedMap::new(model, map)?, options)
    }

    /// Fails unless this is its size, for a caller whose arrays have a shape.
    pub fn check_size(&self, size: &[u32]) -> Result<()> {
        let (given, own) = (shape(self.model().topology(), size)?, self.shape());
        if given.size() != own.size() {
            return Err(invalid(format!("the cells are {given}, and the map is {own}")));
        }
        Ok(())
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

fn shape(topology: Topology, size: &[u32]) -> wfc_model::Result<Shape> {
    let Ok(size) = Coordinates::try_from(size.to_vec()) else {
        wfc_model::bail!("an array has 2 axes, or 3 for cubes, and this has {}", size.len());
    };
    Ok(Shape::new(topology, size.size())?)
}

fn map_data(model: &Model, shape: Shape, cells: &[u32]) -> Result<MapData> {
    let (count, layers) = (cells.len(), model.layers().count());
    if count == 0 || !count.is_multiple_of(shape.volume()) || count / shape.volume() > layers {
        return Err(invalid(format!(
            "{count} cells are not the layers of a {shape} map of these rules"
        )));
    }
    let given = model.layers().zip(cells.chunks(shape.volume()));
    let mut given: Vec<_> =
        given.map(|(layer, cells)| values(layer, cells)).collect::<Result<_>>()?;
    let ground = given.remove(0);
    Ok(MapData { upper_layers: given, ..MapData::new("<array>", shape, ground) })
}

/// Each value is its own place in the legend, and the place after the last is a gap.
fn values(layer: &wfc_model::Model, cells: &[u32]) -> Result<Cells> {
    let count = layer.value_count();
    let entry = |value: ValueId| LegendEntry { values: vec![value], blank: false };
    let gap = LegendEntry { values: Vec::new(), blank: true };
    let index = |&cell: &u32| match cell {
        Solve::OPEN => Ok(count as u16),
        _ if (cell as usize) < count => Ok(cell as u16),
        _ => Err(invalid(format!(
            "there is no tile {}; the last is {}",
            cell.cast_signed(),
            count - 1
        ))),
    };
    let legend = layer.values().map(entry).chain([gap]).collect();
    Ok(Cells::Values { legend, indices: cells.iter().map(index).collect::<Result<_>>()? })
}
