//! A manager's upper layers. The wave is the ground's; they are solved once that is finished.

use std::sync::Arc;

use wfc_core::{UpperLayer, WfcError};
use wfc_grid::CellId;
use wfc_repair::RegionSolver;
use wfc_tiles::Map;

use crate::WfcManager;

/// How many grounds are made before a layer that fits none of them ends the run.
const GROUNDS: u64 = 8;

#[derive(Clone, Debug)]
pub(crate) struct UpperLayers {
    problems: Arc<[UpperLayer]>,
    solver: RegionSolver,
    /// As they last were, which an edit of the ground changes as little as it can.
    solved: Vec<Map>,
}

impl UpperLayers {
    pub(crate) fn new(problems: Vec<UpperLayer>, solver: RegionSolver) -> Self {
        Self { problems: problems.into(), solver, solved: Vec::new() }
    }

    fn over(&self, ground: Map, seed: u64, rolled: &[CellId]) -> Result<Map, WfcError> {
        let mut solver = self.solver.clone();
        solver.settings.seed = seed;
        solver.solve_upper_layers(
            &self.problems,
            ground.with_upper_layers(self.solved.clone())?,
            rolled,
        )
    }
}

/// The methods of a [`Solver`](wfc_core::Solver) that also see to the upper layers.
impl WfcManager {
    /// Solves to the end, then solves each upper layer in turn. If a layer cannot stand on a fresh
    /// ground, it starts over with another [seed](wfc_core::Solver::seed), a few times at most.
    ///
    /// # Errors
    /// Like [`Solver::run`](wfc_core::Solver::run).
    pub fn run(&mut self) -> Result<Map, WfcError> {
        let mut grounds = 1;
        loop {
            let ground = self.solver.run()?;
            match self.upper.over(ground, self.seed(), &[]) {
                Ok(map) => {
                    self.upper.solved = map.upper_layers().to_vec();
                    return Ok(map);
                }
                Err(WfcError::Impossible(_) | WfcError::InvalidTileChoice(_))
                    if grounds < GROUNDS && self.upper.solved.is_empty() =>
                {
                    // Far from the seeds that a user would try next.
                    self.reset(self.seed().wrapping_add(1 << 32));
                    grounds += 1;
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// The finished map, with upper layers that fit its ground.
    ///
    /// # Errors
    /// When cells are still open, or a layer cannot stand on this ground.
    pub fn map(&self) -> Result<Map, WfcError> {
        self.upper.over(self.solver.map()?, self.seed(), &[])
    }

    /// Like [`Solver::regenerate`](wfc_core::Solver::regenerate), in every layer. It returns the
    /// cells that changed in any.
    pub fn regenerate(
        &mut self,
        cells: impl IntoIterator<Item = CellId>,
        seed: u64,
    ) -> Result<Vec<CellId>, WfcError> {
        if self.upper.problems.is_empty() {
            return self.solver.regenerate(cells, seed);
        }
        let (cells, before, snapshot) = (Vec::from_iter(cells), self.map()?, self.snapshot());
        self.upper.solved = before.upper_layers().to_vec();
        self.solver.regenerate(cells.iter().copied(), seed)?;
        let after = self.upper.over(self.solver.map()?, seed, &cells);
        let after = after.inspect_err(|_| self.solver.restore(&snapshot))?;
        self.upper.solved = after.upper_layers().to_vec();
        let differs = |&cell: &CellId| {
            before.layers().zip(after.layers()).any(|(old, new)| old.tile(cell) != new.tile(cell))
        };
        Ok(after.grid().cells().filter(differs).collect())
    }

    /// Like [`Solver::load`](wfc_core::Solver::load). The map's upper layers are kept where they fit.
    pub fn load(&mut self, map: &Map) -> Result<(), WfcError> {
        self.solver.load(map)?;
        self.upper.solved = map.upper_layers().to_vec();
        Ok(())
    }

    /// Like [`Solver::reset`](wfc_core::Solver::reset), for every layer.
    pub fn reset(&mut self, seed: u64) {
        self.solver.reset(seed);
        self.upper.solved.clear();
    }
}
