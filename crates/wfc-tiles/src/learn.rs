use rustc_hash::FxHashMap;
use wfc_grid::Grid;

use crate::{Pair, RulesBuilder, TileError, TileId, Transform};

/// A map to learn from, for [`RulesBuilder::learn_all`].
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    /// Its cells.
    pub grid: &'a Grid,
    /// A tile for each cell, in order.
    pub tiles: &'a [TileId],
}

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
        self.learn_all(&[Example { grid, tiles: example }], &[Transform::IDENTITY])
    }

    /// Like [`learn`](Self::learn), from several examples whose counts add up. Each also counts in
    /// the other `transforms`, which move its tiles about but do not turn them.
    pub fn learn_all(
        &mut self,
        examples: &[Example<'_>],
        transforms: &[Transform],
    ) -> Result<(), TileError> {
        let compass = self.compass().clone();
        let mut counts = vec![0.0; self.catalogue.len()];
        let mut seen = FxHashMap::<Pair, f64>::default();
        for &Example { grid, tiles } in examples {
            crate::rules::check_fit(grid, &compass, tiles.len())?;
            tiles.iter().try_for_each(|&tile| self.catalogue.check_tile(tile))?;
            for (cell, &tile) in grid.cells().zip(tiles) {
                counts[tile.index()] += 1.0;
                for (side, other) in grid.neighbours(cell) {
                    *seen.entry(Pair::new(tile, side, tiles[other.index()])).or_default() += 1.0;
                }
            }
        }

        // The counts are whole numbers, so the order in which they add up changes nothing.
        let sides = compass.side_count();
        let mut pairs = FxHashMap::<Pair, f64>::default();
        let mut pairs_from = vec![0.0; counts.len() * sides];
        for (pair, count) in seen {
            for transform in transforms {
                let side = transform.side(pair.side, &compass);
                *pairs.entry(Pair { side, ..pair }).or_default() += count;
                pairs_from[pair.tile.index() * sides + side.index()] += count;
            }
        }
        let cells: f64 = counts.iter().sum();
        for (pair, count) in pairs {
            let beside = count / pairs_from[pair.tile.index() * sides + pair.side.index()];
            let anywhere = counts[pair.neighbour.index()] / cells;
            self.allow(pair)?;
            let lift = beside / anywhere;
            self.weigh(pair, if sides > 4 { lift.sqrt() } else { lift })?;
        }
        self.catalogue.weights = counts;
        Ok(())
    }
}
