use wfc_grid::{CellId, Shape};
use wfc_model::Anchor;
use wfc_tiles::Map;

use super::level::Source;
use super::{Error, Level, MapOptions, Result};
use crate::WfcManager;
use crate::formats::{Model, Picture};
use crate::jobs::Generate;

/// A map that is made a few steps at a time. It ends as the one that [`Level::generate`] gives, and
/// dropping it cancels it.
///
/// ```
/// # use wfc_kit::{api, formats::*};
/// # let files = MemoryFiles::from_iter([("isles.toml", STARTER_RULES)]);
/// # let model = Model::load("isles.toml", files, &ReadOptions::default())?;
/// let mut solve = api::Solve::new(&model, &api::parse(r#"{"size": [24, 16]}"#)?)?;
/// while !solve.advance(50)? {
///     let _frame = solve.picture()?;
/// }
/// assert_eq!(solve.cells(), solve.level()?.cells(0)?);
/// # Ok::<(), api::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solve {
    model: Model,
    job: Generate,
    cells: Shape,
    output: Shape,
    manager: WfcManager,
    finished: Option<Map>,
}

impl Solve {
    /// What [`cells`](Self::cells) has for a cell that is not yet decided.
    pub const OPEN: u32 = u32::MAX;

    /// Prepares a solve, leaving the costly part to its first steps. Fails when the options are wrong.
    pub fn new(model: &Model, options: &MapOptions) -> Result<Self> {
        let job = options.job()?;
        job.check(model)?;
        let mut plan = model.file().model().plan(job.size, job.wrap)?;
        model.add_request(&mut plan, &job.request)?;
        let (cells, output) = (*plan.grid_shape(), *plan.output_shape());
        let manager = WfcManager::lazy(plan.into_problem(), job.config);
        let manager = manager.map_err(|error| Error::on_grid(error, cells))?;
        Ok(Self { model: model.clone(), job, cells, output, manager, finished: None })
    }

    /// Takes up to `steps` steps, each about the work of deciding one cell, and says whether the map
    /// is finished. Fails when there is no map.
    pub fn advance(&mut self, steps: usize) -> Result<bool> {
        let blame = |error| Error::on_grid(error, self.cells);
        if self.finished.is_none() && self.manager.run_steps(steps).map_err(blame)? {
            // This solves the upper layers, and may make another ground for them.
            self.finished = Some(self.manager.run().map_err(blame)?);
        }
        Ok(self.finished.is_some())
    }

    /// The share of the cells that are decided, from 0 to 1.
    pub fn progress(&self) -> f64 {
        1.0 - self.manager.wave().open_count() as f64 / self.cells.volume() as f64
    }

    /// The map's width, height and depth.
    pub fn size(&self) -> [u32; 3] {
        self.output.size()
    }

    /// The ground so far, like [`Level::cells`], with [`OPEN`](Self::OPEN) where it is not decided.
    pub fn cells(&self) -> Vec<u32> {
        let value_at = |position| {
            let Anchor { cell, offset } = Anchor::of(&self.cells, position);
            let tile = self.manager.wave().tile(CellId::new(self.cells.index_of(cell)?))?;
            Some(self.model.value(tile, offset).index() as u32)
        };
        self.output.positions().map(|position| value_at(position).unwrap_or(Self::OPEN)).collect()
    }

    /// The map so far, with each open cell as a blend of its candidates. Fails like [`Model::draw`].
    pub fn picture(&self) -> Result<Picture> {
        Ok(crate::jobs::draw_wave(&self.model, self.manager.wave(), &[])?)
    }

    /// The finished map. Fails until there is one.
    pub fn level(&self) -> Result<Level> {
        let map = self.finished.clone().map_or_else(|| self.manager.map(), Ok);
        let map = map.map_err(|error| Error::on_grid(error, self.cells))?;
        Level::new(&self.model, map, self.manager.seed(), Source::Solve(Box::new(self.job.clone())))
    }
}
