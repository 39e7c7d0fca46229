use std::fmt;
use std::sync::Arc;

use wfc_grid::{CellId, Grid, Position, Topology};

use crate::rules::check_fit;
use crate::{Rules, TileError, TileGroup, TileId};

/// A tile in every cell of a grid. A solver's maps are valid; one built or edited by hand may
/// not be.
///
/// It displays as rows of tile names, level by level.
///
/// ```
/// use wfc_tiles::{Map, TileSet, grid::SquareGrid};
///
/// let mut tiles = TileSet::new();
/// let (dot, star) = (tiles.add_named(".", [0; 4], 1.0)?, tiles.add_named("*", [0; 4], 1.0)?);
/// let grid = SquareGrid::new(2, 2)?;
/// let mut map = Map::new(&grid, tiles.compile()?, vec![dot; 4])?;
/// map.set(grid.cell(1, 0)?, star)?;
/// assert_eq!(map.to_string(), ". *\n. .\n");
/// # Ok::<(), wfc_tiles::TileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid,
    rules: Arc<Rules>,
    tiles: Vec<TileId>,
    upper_layers: Vec<Map>,
}

impl Map {
    /// A map with `tiles` in cell order.
    ///
    /// # Errors
    /// When the rules or the number of tiles do not fit the grid, or a tile is unknown.
    pub fn new(
        grid: impl Into<Grid>,
        rules: impl Into<Arc<Rules>>,
        tiles: Vec<TileId>,
    ) -> Result<Self, TileError> {
        let (grid, rules) = (grid.into(), rules.into());
        check_fit(&grid, rules.compass(), tiles.len())?;
        rules.catalogue.check_tile(tiles.iter().copied().max().unwrap_or_default())?;
        Ok(Self { grid, rules, tiles, upper_layers: Vec::new() })
    }

    /// The same map with these layers over it, lowest first, in place of any that it had. Each has
    /// rules of its own.
    ///
    /// # Errors
    /// When a layer is on another grid.
    pub fn with_upper_layers(self, upper_layers: Vec<Map>) -> Result<Self, TileError> {
        if let Some(layer) = upper_layers.iter().find(|layer| layer.grid != self.grid) {
            let (found, expected) = (layer.grid.cell_count(), self.grid.cell_count());
            return Err(TileError::OtherGrid { found, expected });
        }
        Ok(Self { upper_layers, ..self })
    }

    /// The layers over this one, lowest first. Every other method is about this layer alone.
    pub fn upper_layers(&self) -> &[Map] {
        &self.upper_layers
    }

    /// The same map under other rules, such as an edited version of its own.
    ///
    /// # Errors
    /// When those rules do not fit the grid, or lack one of the map's tiles or call it by another
    /// name.
    pub fn with_rules(&self, rules: impl Into<Arc<Rules>>) -> Result<Self, TileError> {
        let map = Self::new(&self.grid, rules, self.tiles.clone())?;
        if !Arc::ptr_eq(&self.rules, &map.rules) {
            for tile in TileGroup::from(self.tiles()).iter() {
                let (found, expected) = (self.rules.name(tile), map.rules.name(tile));
                if found != expected {
                    let (found, expected) = (found.into(), expected.into());
                    return Err(TileError::OtherRules { tile, found, expected });
                }
            }
        }
        map.with_upper_layers(self.upper_layers.clone())
    }

    /// This layer, then each of those over it.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &Map> + Clone {
        std::iter::once(self).chain(&self.upper_layers)
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules that name the tiles.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The tiles, in cell order.
    pub fn tiles(&self) -> &[TileId] {
        &self.tiles
    }

    /// The tile in a cell, if the grid has that cell.
    #[inline]
    pub fn tile(&self, cell: CellId) -> Option<TileId> {
        self.tiles.get(cell.index()).copied()
    }

    /// The tile at a position, if the grid has a cell there.
    pub fn tile_at(&self, position: Position) -> Option<TileId> {
        self.tile(self.grid.cell_at(position).ok()?)
    }

    /// Puts a tile in a cell, whether or not it fits. Fails for an unknown cell or tile.
    pub fn set(&mut self, cell: CellId, tile: TileId) -> Result<(), TileError> {
        self.rules.catalogue.check_tile(tile)?;
        *self.tiles.get_mut(cell.index()).ok_or(wfc_grid::GridError::CellNotFound { cell })? = tile;
        Ok(())
    }
}

/// Maps are equal when they hold the same tile numbers on the same grid, in every layer.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
            && self.grid == other.grid
            && self.upper_layers == other.upper_layers
    }
}

impl Eq for Map {}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(shape) = self.grid.shape() else {
            let mut cells = self.grid.cells().zip(&self.tiles);
            return cells
                .try_for_each(|(cell, &tile)| writeln!(f, "{cell}: {}", self.rules.name(tile)));
        };
        let names: Vec<_> = self.rules.tiles().map(|tile| self.rules.name(tile)).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        for position @ [x, y, z] in shape.positions() {
            if [x, y] == [0, 0] && z > 0 {
                writeln!(f)?;
            }
            if let (0, Topology::Hex(stagger)) = (x, shape.topology())
                && stagger.shifts_rows()
                && stagger.is_shifted(y.into())
            {
                f.write_str(&" ".repeat(width.div_ceil(2)))?;
            }
            let name = self.tile_at(position).map_or("", |tile| &names[tile.index()]);
            if x + 1 == shape.size()[0] {
                writeln!(f, "{name}")?;
            } else {
                write!(f, "{name}{} ", " ".repeat(width - name.chars().count()))?;
            }
        }
        Ok(())
    }
}
