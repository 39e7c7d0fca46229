use rustc_hash::FxHashMap;
use wfc_grid::Grid;

use crate::{Pair, RulesBuilder, TileError, TileId};

impl RulesBuilder {
    /// Learns from an example map, which holds one of the builder's tiles in each cell of `grid`.
    ///
    /// Each pair that occurs is allowed. A tile's weight becomes its count, and a pair's weight
    /// says how much more often it occurs than its two tiles would meet by chance. With more than
    /// four sides it is the root of that, or so many factors would let one tile flood the map. A second
    /// example adds its pairs, and replaces the weights.
    ///
    /// # Errors
    /// When the example does not fit the grid, or holds an unknown tile.
    ///
    /// ```
    /// use wfc_tiles::grid::{Direction4, SquareGrid, Topology};
    ///
    /// let mut builder = wfc_tiles::RulesBuilder::new(Topology::Square);
    /// let (sky, soil) = (builder.add_tile("sky", 1.0)?, builder.add_tile("soil", 1.0)?);
    /// let column = SquareGrid::new(1, 3)?;
    /// builder.learn(&column, &[sky, sky, soil])?;
    /// let rules = builder.compile()?;
    /// assert!(rules.allows(sky, Direction4::South, soil) && rules.weight(sky) == 2.0);
    /// # Ok::<(), wfc_tiles::TileError>(())
    /// ```
    pub fn learn(&mut self, grid: &Grid, example: &[TileId]) -> Result<(), TileError> {
        crate::rules::check_fit(grid, self.compass(), example.len())?;
        example.iter().try_for_each(|&tile| self.catalogue.check_tile(tile))?;

        let sides = grid.compass().side_count();
        let mut counts = vec![0.0; self.catalogue.len()];
        let mut pairs = FxHashMap::<Pair, f64>::default();
        let mut pairs_from = vec![0.0; counts.len() * sides];
        for (cell, &tile) in grid.cells().zip(example) {
            counts[tile.index()] += 1.0;
            for (side, other) in grid.neighbours(cell) {
                *pairs.entry(Pair::new(tile, side, example[other.index()])).or_default() += 1.0;
                pairs_from[tile.index() * sides + side.index()] += 1.0;
            }
        }
        for (pair, count) in pairs {
            let beside = count / pairs_from[pair.tile.index() * sides + pair.side.index()];
            let anywhere = counts[pair.neighbour.index()] / example.len() as f64;
            self.allow(pair)?;
            let lift = beside / anywhere;
            self.weigh(pair, if sides > 4 { lift.sqrt() } else { lift })?;
        }
        self.catalogue.weights = counts;
        Ok(())
    }
}
