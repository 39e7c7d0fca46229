use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indexmap::IndexMap;
use wfc_grid::{Position, Shape, Side, Topology};
use wfc_tiles::{Patterns, Rules, TileGroup, TileId, Transform};

use crate::area::Zone;
use crate::check::ImpliedPair;
use crate::colour::{self, Colour};
use crate::constraint::ConstraintSpec;
use crate::draw::Atlas;
use crate::error::{Result, bail};
use crate::ground::Ground;
use crate::label::Edge;
use crate::tiled::Frame;

/// What a rules file says: its compiled [`Rules`], its borders and pins, and how to draw it.
/// [`Model::read`] makes one.
///
/// An output holds one *value* at each position. Usually the values are the tiles. In a pattern
/// model they are the sample's colours or tiles, and each tile of the rules is a pattern of them.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) path: PathBuf,
    pub(crate) rules: Arc<Rules>,
    pub(crate) topology: Topology,
    pub(crate) compile_time: Duration,
    pub(crate) warnings: Vec<String>,
    pub(crate) patterns: Option<Patterns>,
    /// By value.
    pub(crate) looks: Vec<Look>,
    /// The pixels along a tile that has no image, if the file says.
    pub(crate) plain_size: Option<u32>,
    /// Other names for groups of values.
    pub(crate) tags: IndexMap<String, TileGroup>,
    pub(crate) borders: Vec<(Side, TileGroup)>,
    pub(crate) ground: Option<Ground>,
    pub(crate) zones: Vec<Zone>,
    /// Each with its line.
    pub(crate) constraints: Vec<(usize, ConstraintSpec)>,
    /// By tile and side; empty when the rules have no labels.
    pub(crate) edges: Vec<Vec<Edge>>,
    /// The pairs that lines of the file gave rise to, the stated ones included.
    pub(crate) derived: Vec<ImpliedPair>,
    /// The tile sets and layers of rules from Tiled.
    pub(crate) frame: Option<Frame>,
    atlas: OnceLock<Result<Atlas>>,
}

/// How a value is named and drawn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub(crate) name: String,
    pub(crate) art: Art,
    pub(crate) colour: Option<Colour>,
    pub(crate) glyph: Option<String>,
    /// The transforms that the rules take to leave its art unchanged.
    pub(crate) symmetries: Vec<Transform>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Art {
    #[default]
    Plain,
    /// A picture, or for cubes a voxel model.
    File(PathBuf, Transform),
    /// A Tiled tile number for each layer.
    Stack(Vec<u32>),
}

impl Look {
    pub(crate) fn of_colour(colour: Colour) -> Self {
        Self { name: colour::spell(colour), colour: Some(colour), ..Self::default() }
    }
}

impl Model {
    pub(crate) fn new(path: &Path, topology: Topology, rules: Rules, time: Duration) -> Self {
        Self {
            path: path.to_owned(),
            rules: Arc::new(rules),
            topology,
            compile_time: time,
            warnings: Vec::new(),
            patterns: None,
            looks: Vec::new(),
            plain_size: None,
            tags: IndexMap::new(),
            borders: Vec::new(),
            ground: None,
            zones: Vec::new(),
            constraints: Vec::new(),
            edges: Vec::new(),
            derived: Vec::new(),
            frame: None,
            atlas: OnceLock::new(),
        }
    }

    /// The compiled rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The kind of grid that the rules fill.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// What is legal in the file but probably not what its author wants.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// How long it took to get from the parsed file to compiled rules.
    pub fn compile_time(&self) -> Duration {
        self.compile_time
    }

    /// The label on one side of a tile, turned and mirrored with it, if the rules use labels. Its
    /// parts are words or digits, or in a Wang set the names of colours, read clockwise.
    pub fn edge(&self, tile: TileId, side: impl Into<Side>) -> Option<&[String]> {
        Some(self.edges.get(tile.index())?.get(side.into().index())?)
    }

    pub(crate) fn values_but(&self, banned: &TileGroup) -> TileGroup {
        (0..self.looks.len()).map(TileId::new).filter(|&value| !banned.contains(value)).collect()
    }

    /// The tiles that may stand along each restricted border, the ground's bottom included.
    pub fn borders(&self) -> Vec<(Side, TileGroup)> {
        self.borders.iter().cloned().chain(self.ground.as_ref().map(Ground::border)).collect()
    }

    /// The shape of the grid behind an output of `size`. Patterns reach past their cell, so an
    /// unwrapped axis of a pattern model has N - 1 fewer cells than the output has pixels.
    ///
    /// # Errors
    /// When the size does not suit the topology, or is less than a pattern.
    pub fn grid_shape(&self, size: [u32; 3], wrap: [bool; 3]) -> Result<Shape> {
        self.cells_of(Shape::new(self.topology, size)?.wrapped(wrap)?)
    }

    pub(crate) fn cells_of(&self, output: Shape) -> Result<Shape> {
        let (size, overhang) = (output.size(), self.overhang(&output));
        if (0..3).any(|axis| size[axis] <= overhang[axis]) {
            let side = self.extent()[0];
            bail!("{output} is smaller than a pattern of size {side}; ask for a larger output");
        }
        resized(&output, [0, 1, 2].map(|axis| size[axis] - overhang[axis]))
    }

    pub(crate) fn output_of(&self, cells: Shape) -> Result<Shape> {
        let overhang = self.overhang(&cells);
        resized(&cells, [0, 1, 2].map(|axis| cells.size()[axis] + overhang[axis]))
    }

    /// The positions that one tile covers.
    pub(crate) fn extent(&self) -> [u32; 3] {
        self.patterns.as_ref().map_or([1; 3], |patterns| patterns.shape().size())
    }

    fn overhang(&self, shape: &Shape) -> [u32; 3] {
        [0, 1, 2].map(|axis| if shape.wrap()[axis] { 0 } else { self.extent()[axis] - 1 })
    }

    /// The value that a tile shows at `offset` from its cell.
    #[inline]
    pub(crate) fn value(&self, tile: TileId, offset: Position) -> usize {
        match &self.patterns {
            None => tile.index(),
            Some(patterns) => patterns.value(tile, offset).unwrap_or(0).into(),
        }
    }

    pub(crate) fn tiles_showing(&self, values: &TileGroup, offset: Position) -> TileGroup {
        let shows = |&tile: &TileId| values.contains(TileId::new(self.value(tile, offset)));
        self.rules.tiles().filter(shows).collect()
    }

    /// How many layers of a Tiled map the rules fill.
    pub(crate) fn layer_count(&self) -> usize {
        self.frame.as_ref().map_or(1, |frame| frame.layers.len())
    }

    /// The art, which is read on first use.
    pub(crate) fn atlas(&self) -> Result<&Atlas> {
        let load = || Atlas::load(self).map_err(|error| error.in_file(&self.path));
        self.atlas.get_or_init(load).as_ref().map_err(Clone::clone)
    }

    /// The files that the model is made from.
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let art = self.looks.iter().filter_map(|look| match &look.art {
            Art::File(path, _) => Some(path),
            _ => None,
        });
        let tilesets = self.frame.iter().flat_map(|frame| &frame.tilesets);
        let sheets = tilesets.flat_map(|set| set.sheet.iter().chain(set.images.values()));
        [&self.path].into_iter().chain(art).chain(sheets.map(|image| &image.path))
    }

    /// The transforms, among these, that make a base tile into itself.
    pub(crate) fn symmetries(
        &self,
        tile: TileId,
        transforms: impl Iterator<Item = Transform>,
    ) -> Vec<Transform> {
        let is_base = self.rules.variant(tile).base == tile;
        transforms
            .filter(|&pose| is_base && self.rules.transformed(tile, pose) == Some(tile))
            .collect()
    }
}

fn resized(shape: &Shape, size: [u32; 3]) -> Result<Shape> {
    Ok(Shape::new(shape.topology(), size)?.wrapped(shape.wrap())?)
}

/// The cell whose tile says what the output holds at `position`, and the offset from that cell.
#[inline]
pub(crate) fn anchor(cells: &Shape, position: Position) -> (Position, Position) {
    let cell = [0, 1, 2].map(|axis| position[axis].min(cells.size()[axis] - 1));
    (cell, [0, 1, 2].map(|axis| position[axis] - cell[axis]))
}
