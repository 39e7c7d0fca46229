//! Shares in an endless world, where there is no whole map to count.

use std::sync::Arc;

use wfc_core::grid::{Shape, Topology, WorldPosition};
use wfc_core::{Problem, Settings, Solver};
use wfc_repair::LayeredRepair;

use super::Shares;
use super::growth::PATCH_TO_HILL;
use crate::Guide;
use crate::guide::Wishes;
use crate::noise::{LEVELS, Noise, mix, share_up_to};

/// Trial maps have this many cells, and their clumps are at most this large, so that each holds
/// enough patches to tell.
const TRIAL_CELLS: f64 = 40_000.0;
const LARGEST_TRIAL_CLUMP: f64 = 20.0;
const TRIAL_WORK_PER_CELL: u64 = 200;
const TRIALS: u64 = 4;

impl Shares {
    /// A guide that gives these shares in an endless world, as a pure function of position.
    ///
    /// Transitions take room, and how much depends on the rules. So it solves a few trial maps,
    /// which `trial` poses for a size, and moves the outlines until their shares are right.
    pub fn for_world(
        &self,
        topology: Topology,
        bounds: [Option<u32>; 3],
        seed: u64,
        trial: impl FnOnce(Shape) -> Problem,
    ) -> Guide {
        let mut reaches: Vec<f64> = self.asked().iter().map(|share| share.fraction).collect();
        let problem = Shape::new(topology, trial_size(topology, bounds)).ok().map(trial);
        for number in 0..TRIALS {
            let Some(mut problem) = problem.clone() else { break };
            problem.add(self.guide(&reaches, mix(seed, number), LARGEST_TRIAL_CLUMP));
            let work_budget = Some(TRIAL_WORK_PER_CELL * problem.grid.cell_count() as u64);
            let settings = Settings { work_budget, refine: Some(0), ..Settings::seeded(number) };
            let solver = Solver::from_problem(problem, settings, LayeredRepair::new());
            let Ok(map) = solver.and_then(|mut solver| solver.run()) else { break };
            for ((reach, share), reached) in
                reaches[..self.0.first_filler].iter_mut().zip(self.asked()).zip(self.reached(&map))
            {
                // The last step is halved, since by then most of the error is the trial's own luck.
                let correction = (share.fraction / reached.max(1e-6)).clamp(0.5, 2.0);
                *reach *= if number + 1 == TRIALS { libm::sqrt(correction) } else { correction };
            }
        }
        let mut guide = self.guide(&reaches, seed, f64::INFINITY);
        guide.is_optional = self.0.is_optional;
        guide
    }

    fn guide(&self, reaches: &[f64], seed: u64, largest_clump: f64) -> Guide {
        let field = |(index, reach): (usize, &f64)| {
            let clump = self.clump(index, f64::INFINITY).min(largest_clump);
            let depths = std::array::from_fn(|level| (share_up_to(level as u8) / reach) as f32);
            (Noise::new(clump / PATCH_TO_HILL, mix(seed, index as u64), None), Arc::new(depths))
        };
        let fields = reaches.iter().enumerate().map(field).collect();
        let groups = self.asked().iter().map(|share| share.tiles.clone());
        let claims =
            Claims { fields, is_whole: self.0.is_whole || self.0.first_filler < reaches.len() };
        Guide::of(groups, claims).with_elsewhere(self.0.elsewhere.clone())
    }
}

fn trial_size(topology: Topology, bounds: [Option<u32>; 3]) -> [u32; 3] {
    let axes = topology.axes().len();
    let short = |axis: usize| {
        bounds[axis].filter(|&length| f64::from(length * length.min(1000)) < TRIAL_CELLS)
    };
    let fixed: f64 = (0..axes).filter_map(short).map(f64::from).product();
    let free = (0..axes).filter(|&axis| short(axis).is_none()).count().max(1);
    let side = libm::pow(TRIAL_CELLS / fixed, 1.0 / free as f64).max(2.0) as u32;
    [0, 1, 2].map(|axis| if axis < axes { short(axis).unwrap_or(side) } else { 1 })
}

/// Each position goes to the share that it is deepest in.
#[derive(Clone)]
struct Claims {
    /// Each share's noise, and for each level how far out in a patch that is; 1 at its outline.
    fields: Vec<(Noise, Arc<[f32; LEVELS]>)>,
    is_whole: bool,
}

impl Wishes for Claims {
    fn at(&mut self, position: WorldPosition) -> Option<usize> {
        let mut best = (if self.is_whole { f32::MAX } else { 1.0 }, None);
        for (index, (noise, depths)) in self.fields.iter_mut().enumerate() {
            let depth = depths[usize::from(noise.level(position))];
            if depth < best.0 {
                best = (depth, Some(index));
            }
        }
        best.1
    }
}
