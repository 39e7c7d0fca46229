//! What is wished of a map and not required: as it is written, and with its names looked up.

use rustc_hash::FxHashMap;
use wfc_shape::Sketch;
use wfc_tiles::TileGroup;

use crate::error::Result;
use crate::{Area, Cells, MapData, Model, bail};

/// A sketch in names: a mark for each position, which is a place in the legend.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct SketchSpec {
    /// Its width, height and depth, which need not be the map's.
    pub size: [u32; 3],
    /// The tiles that each mark wishes for. A mark with none leaves its cells free.
    pub legend: Vec<Vec<String>>,
    /// The marks, in cell order.
    pub marks: Vec<u16>,
}

impl SketchSpec {
    /// What is painted in a map of a model, as a sketch for each layer that has anything.
    ///
    /// # Errors
    /// When the map holds something that the rules do not.
    pub fn of_map(map: &MapData, model: &Model) -> Result<Vec<Self>> {
        let mut sketches = Vec::new();
        for (cells, layer) in
            std::iter::once(&map.cells).chain(&map.upper_layers).zip(model.layers())
        {
            let mut sketch = Self::of_cells(cells, map, layer)?;
            if !model.upper_layers().is_empty() {
                for name in sketch.legend.iter_mut().flatten() {
                    *name = format!("{}:{name}", layer.layer_name());
                }
            }
            sketches.extend(sketch.legend.iter().any(|names| !names.is_empty()).then_some(sketch));
        }
        Ok(sketches)
    }

    fn of_cells(cells: &Cells, map: &MapData, model: &Model) -> Result<Self> {
        let mut sketch = Self { size: map.shape.size(), ..Self::default() };
        match cells {
            Cells::Tiles(tiles) => {
                let mut marks = FxHashMap::default();
                for tile in tiles {
                    let mark = marks.entry(tile).or_insert_with(|| {
                        sketch.legend.push(
                            tile.iter().map(|&it| model.rules().name(it).into_owned()).collect(),
                        );
                        sketch.legend.len() as u16 - 1
                    });
                    sketch.marks.push(*mark);
                }
            }
            Cells::Values { legend, indices } => {
                for entry in legend {
                    if entry.values.is_empty() && !entry.blank {
                        bail!("something in this guide is no tile or colour of the rules");
                    }
                    let values = entry.values.iter().filter(|_| !entry.blank);
                    sketch.legend.push(values.map(|&it| model.value_name(it).to_owned()).collect());
                }
                sketch.marks.clone_from(indices);
            }
        }
        Ok(sketch)
    }

    pub(super) fn wish(&self, model: &Model, area: Area) -> Result<Wish> {
        if let Some(mark) = self.marks.iter().find(|&&mark| usize::from(mark) >= self.legend.len())
        {
            bail!(
                "this guide has the mark {mark}, and its legend only {} entries",
                self.legend.len()
            );
        }
        let groups = self.legend.iter().map(|names| tiles_or_none(names, model));
        let groups = groups.collect::<Result<Vec<_>>>()?;
        let wished = |&mark: &u16| (!groups[usize::from(mark)].is_empty()).then_some(mark);
        let sketch = Sketch::new(self.size, self.marks.iter().map(wished).collect())?;
        Ok(Wish::Sketch { groups, sketch, area })
    }
}

/// Some tiles, and how much of a map they get beside the other bands of a list.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Band {
    /// The tiles. With none, the band's cells are free.
    pub tiles: Vec<String>,
    /// Its part, in proportion to the others'.
    pub part: f64,
}

/// The tiles and part of each band.
pub(super) fn bands(bands: &[Band], model: &Model) -> Result<Vec<(TileGroup, f64)>> {
    if let Some(band) = bands.iter().find(|band| !(band.part.is_finite() && band.part >= 0.0)) {
        bail!("a band's part must be finite and not negative, and this is {}", band.part);
    }
    if bands.iter().all(|band| band.part == 0.0) {
        bail!("give at least one band a part above 0");
    }
    bands.iter().map(|band| Ok((tiles_or_none(&band.tiles, model)?, band.part))).collect()
}

fn tiles_or_none(names: &[String], model: &Model) -> Result<TileGroup> {
    if names.is_empty() { Ok(TileGroup::default()) } else { model.all_tiles_named(names) }
}

/// A wish, in tiles. It means the same for a map and for a world.
#[derive(Clone, Debug)]
pub(crate) enum Wish {
    /// Either figure may come from another wish for the same tiles.
    Share {
        tiles: TileGroup,
        label: String,
        percent: Option<f64>,
        clump: Option<f64>,
    },
    /// Patches in these proportions, unless something else is wished for.
    Terrain(Vec<(TileGroup, f64)>),
    Sketch {
        groups: Vec<TileGroup>,
        sketch: Sketch,
        area: Area,
    },
    Noise {
        bands: Vec<(TileGroup, f64)>,
        size: f64,
    },
    Minimise(TileGroup),
    /// A factor on the tiles' own weights.
    Reweigh {
        tiles: TileGroup,
        factor: f64,
    },
    Passes(u32),
}
