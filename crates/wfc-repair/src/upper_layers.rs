//! Solving the layers over a map, each in turn.

use std::iter::once;

use wfc_core::grid::CellId;
use wfc_core::tiles::Map;
use wfc_core::{Problem, Solver, UpperLayer, WfcError, faults};

use crate::RegionSolver;

impl RegionSolver {
    /// Gives a map the layers that fit it, from the lowest up.
    ///
    /// A layer that the map lacks is solved whole. One that it has is rolled again in the cells
    /// `rolled`, mended where it no longer fits, and otherwise kept.
    ///
    /// # Errors
    /// When a layer has no solution over what is under it. The message names the layer.
    ///
    /// ```
    /// use wfc_repair::RegionSolver;
    /// use wfc_repair::core::tiles::{Footing, Map, TileSet};
    /// use wfc_repair::core::{Problem, Settings, UpperLayer, grid::SquareGrid};
    ///
    /// let (mut ground, mut plants) = (TileSet::new(), TileSet::new());
    /// let (grass, sea) = (ground.add_tile([0; 4], 1.0)?, ground.add_tile([0; 4], 1.0)?);
    /// let (empty, flower) = (plants.add_tile([0; 4], 0.0)?, plants.add_tile([0; 4], 1.0)?);
    /// let (grid, ground, plants) = (SquareGrid::new(2, 1)?, ground.compile()?, plants.compile()?);
    /// let mut footing = Footing::over_ground(&ground, &plants, empty)?;
    /// footing.allow(flower, 0, grass)?;
    /// let layer = UpperLayer { name: "plants".into(), problem: Problem::new(&grid, plants), footing };
    ///
    /// let shore = Map::new(&grid, ground, vec![grass, sea])?;
    /// let map = RegionSolver::new(Settings::seeded(1)).solve_upper_layers(&[layer], shore, &[])?;
    /// assert_eq!(map.upper_layers()[0].tiles(), [flower, empty]);
    /// # Ok::<(), wfc_repair::core::WfcError>(())
    /// ```
    pub fn solve_upper_layers(
        &self,
        layers: &[UpperLayer],
        map: Map,
        rolled: &[CellId],
    ) -> Result<Map, WfcError> {
        let mut solved = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let problem = layer.problem_over(once(&map).chain(&solved));
            let solver = self.for_layer(index + 1);
            let outcome = match map.upper_layers().get(index) {
                Some(old) => solver.refit(&problem, old.clone(), rolled),
                None => Solver::from_problem(problem, solver.settings, solver.repair)
                    .and_then(|mut solver| solver.run()),
            };
            solved.push(outcome.map_err(|error| error.in_layer(&layer.name))?);
        }
        Ok(map.with_upper_layers(solved)?)
    }

    /// The same solver with a seed for that layer, whose random numbers are not the ground's.
    #[must_use]
    pub fn for_layer(&self, layer: usize) -> Self {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut solver = self.clone();
        solver.settings.seed ^= GOLDEN_RATIO.wrapping_mul(layer as u64);
        solver
    }

    fn refit(&self, problem: &Problem, mut layer: Map, rolled: &[CellId]) -> Result<Map, WfcError> {
        // A piece across the region's edge may have lost its footing, and then more must change.
        if !rolled.is_empty() && self.regenerate(problem, &mut layer, rolled).is_err() {
            return self.mend(problem, &layer, rolled);
        }
        let is_valid = faults(&layer, &problem.restrictions, &problem.constraints).next().is_none();
        if is_valid { Ok(layer) } else { self.mend(problem, &layer, &[]) }
    }
}
