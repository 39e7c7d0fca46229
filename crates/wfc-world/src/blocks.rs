//! Solving blocks, and remembering them.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lru::LruCache;
use rustc_hash::{FxBuildHasher, FxHashMap};
use wfc_core::Settings;
use wfc_core::grid::Region;
use wfc_repair::RegionSolver;

use crate::WorldStats;
use crate::background::Background;
use crate::layout::{BlockId, Layout};
use crate::parts::Roll;
use crate::patch::Patch;
use crate::recipe::{Landmark, Recipe, cells_of};

/// The work that a block may take before it falls back, for each of its cells.
const BUDGET: u64 = 3_000;

/// Blocks are tried whole only if over half of this many trials succeed.
const TRIALS: u64 = 8;

/// A block's tiles, or `None` when it fell back or was not needed. Threads that need it wait for
/// the first one; a block needs only blocks of earlier passes, so they cannot wait in a circle.
type Slot = Arc<OnceLock<Option<Patch>>>;

/// The blocks that one request has used. Holding them keeps its cost the same whatever the
/// cache evicts meanwhile.
pub(crate) type Held = FxHashMap<BlockId, Slot>;

/// How much a landmark needs this block to place it. A block that fails drops the least urgent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    /// Another pass has it further from the rim.
    NearRim,
    Deep,
    /// An earlier pass placed it, and it must stay.
    Standing,
}

#[derive(Debug)]
pub(crate) struct Blocks {
    pub(crate) recipe: Recipe,
    background: Background,
    /// The layers under this one, from the ground up.
    below: Vec<Arc<Blocks>>,
    cache: Mutex<LruCache<BlockId, Slot, FxBuildHasher>>,
    tries_whole_blocks: OnceLock<bool>,
    solved: AtomicU64,
    fell_back: AtomicU64,
}

impl Blocks {
    pub(crate) fn new(
        recipe: Recipe,
        background: Background,
        capacity: NonZeroUsize,
        below: Vec<Arc<Self>>,
    ) -> Self {
        // Unlike `with_hasher`, this takes no memory until blocks arrive.
        let mut cache = LruCache::unbounded_with_hasher(FxBuildHasher);
        cache.resize(capacity);
        Self {
            recipe,
            background,
            below,
            cache: Mutex::new(cache),
            tries_whole_blocks: OnceLock::new(),
            solved: 0.into(),
            fell_back: 0.into(),
        }
    }

    pub(crate) fn stats(&self) -> WorldStats {
        WorldStats {
            blocks: self.solved.load(Ordering::Relaxed),
            fallbacks: self.fell_back.load(Ordering::Relaxed),
            cached_blocks: self.cache.lock().unwrap_or_else(PoisonError::into_inner).len(),
        }
    }

    /// A region of the layer, finished.
    pub(crate) fn finished(&self, region: Region) -> Patch {
        self.patch(region, self.recipe.passes(), &mut Held::default())
    }

    /// A region of the world as it is after its first `passes`.
    pub(crate) fn patch(&self, region: Region, passes: u8, held: &mut Held) -> Patch {
        let mut patch = self.background.patch(region);
        let layout = self.recipe.layout;
        for id in (0..passes).flat_map(|pass| layout.for_pass(pass).blocks(pass, &region)) {
            let slot = held.entry(id).or_insert_with(|| self.slot(id)).clone();
            if let Some(block) = slot.get_or_init(|| self.solve(id, held)) {
                patch.paint(&block.region, &block.tiles);
            }
        }
        patch
    }

    fn slot(&self, id: BlockId) -> Slot {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.get_or_insert(id, Slot::default).clone()
    }

    /// Whether that usually succeeds with these rules. It is judged on the background alone, so
    /// it does not depend on which block is asked for first.
    fn tries_whole_blocks(&self) -> bool {
        *self.tries_whole_blocks.get_or_init(|| {
            let (recipe, layout) = (&self.recipe, self.recipe.layout);
            let block = layout.block(BlockId { pass: 0, chunk: [0; 3] });
            let with_rim = layout.with_rim(&block);
            recipe.problem_of(self.background.patch(with_rim)).is_ok_and(|(problem, map)| {
                let solver = solver_for(&block, recipe.seed);
                let roll = Roll { solver: &solver, problem: &problem, block, with_rim };
                let successes = (0..TRIALS).filter(|&turn| roll.whole(&mut map.clone(), turn));
                2 * successes.count() as u64 > TRIALS
            })
        })
    }

    fn solve(&self, id: BlockId, held: &mut Held) -> Option<Patch> {
        let (recipe, layout) = (&self.recipe, self.recipe.layout.for_pass(id.pass));
        let region = layout.block(id);
        // A landmark near the rim may not fit yet; another pass has it well inside its block.
        let is_deep = |landmark: &Landmark| {
            let inside = |axis: usize, shift: i64| {
                let at = landmark.position[axis] + shift;
                region.range(axis).contains(&at) || !layout.limits(axis).contains(&at)
            };
            (0..3).all(|axis| inside(axis, layout.depth()) && inside(axis, -layout.depth()))
        };
        let is_wide = id.pass >= Layout::FIRST_WIDE_PASS;
        let is_missing = |landmark: &Landmark| {
            let cell = Region::cell(landmark.position);
            is_deep(landmark) && !landmark.stands_in(&self.patch(cell, id.pass, held))
        };
        if is_wide && !recipe.landmarks_in(region).any(is_missing) {
            return None;
        }

        let around = self.patch(layout.with_rim(&region), id.pass, held);
        let (with_rim, cells) = (around.region, cells_of(&region, &around.region));
        let urgency = |landmark: &Landmark| match landmark.stands_in(&around) {
            true => Urgency::Standing,
            false if is_deep(landmark) => Urgency::Deep,
            false => Urgency::NearRim,
        };
        let landmarks: Vec<_> =
            recipe.landmarks_in(region).map(|mark| (urgency(mark), mark)).collect();
        let is_worth_trying = |least: &Urgency| match least {
            Urgency::Standing => !is_wide,
            _ => landmarks.iter().any(|(urgency, _)| urgency == least),
        };

        let seed = recipe.seed_for(id.chunk.into_iter().chain([id.pass.into()]));
        let solver = solver_for(&region, seed);
        let (mut problem, mut map) = recipe.problem_of(around).ok()?;
        if let Some(footing) = &recipe.footing {
            let below: Vec<Patch> =
                self.below.iter().map(|layer| layer.finished(with_rim)).collect();
            let below: Vec<_> = below.iter().map(|patch| &patch.tiles[..]).collect();
            problem.restrictions.extend(footing.restrictions(&below));
        }
        let unpinned = problem.restrictions.len();
        let attempts = [Urgency::NearRim, Urgency::Deep, Urgency::Standing];
        let is_solved = attempts.into_iter().filter(is_worth_trying).any(|least| {
            let pinned = landmarks.iter().filter(|(urgency, _)| *urgency >= least);
            problem.restrictions.truncate(unpinned);
            problem.restrictions.extend(pinned.map(|(_, mark)| mark.pin_in(&with_rim)));
            // Only then is the block valid as it stands, so that some of it may stay.
            if least != Urgency::Standing || recipe.footing.is_some() {
                return solver.regenerate(&problem, &mut map, &cells).is_ok();
            }
            let roll = Roll { solver: &solver, problem: &problem, block: region, with_rim };
            self.tries_whole_blocks() && roll.whole(&mut map, 0) || roll.in_parts(&mut map)
        });
        let tiles = || cells.iter().map(|cell| map.tiles()[cell.index()]).collect();
        let block = is_solved.then(|| Patch { region, tiles: tiles() });
        self.solved.fetch_add(1, Ordering::Relaxed);
        self.fell_back.fetch_add(block.is_none().into(), Ordering::Relaxed);
        block
    }
}

fn solver_for(block: &Region, seed: u64) -> RegionSolver {
    let work_budget = Some(BUDGET * block.volume() as u64);
    RegionSolver::new(Settings { work_budget, ..Settings::seeded(seed) })
}
