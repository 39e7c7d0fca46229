use std::fmt;
use std::sync::Arc;

use dyn_clone::DynClone;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wfc_grid::CellId;
use wfc_tiles::{Map, TileGroup, TileId};

use crate::Placement;

/// What a finished map should come close to.
///
/// Once a map is valid the solver *refines* it: it solves a small block again with its rim held,
/// and keeps the result unless the objectives' distances add up to more than before.
///
/// ```
/// use wfc_core::grid::{CellId, SquareGrid};
/// use wfc_core::tiles::{Map, TileId, TileSet};
/// use wfc_core::{Objective, Placement, Restart, Settings, Solver, Term};
///
/// /// Just this many cells hold the tile.
/// #[derive(Clone, Debug)]
/// struct Exactly { tile: TileId, wanted: i64, count: i64 }
///
/// impl Objective for Exactly {
///     fn start(&mut self, map: &Map, _: &Placement) {
///         self.count = map.tiles().iter().filter(|&&tile| tile == self.tile).count() as i64;
///     }
///
///     fn replace(&mut self, map: &Map, cell: CellId, tile: TileId) {
///         self.count += i64::from(tile == self.tile) - i64::from(map.tile(cell) == Some(self.tile));
///     }
///
///     fn distance(&self) -> f64 {
///         (self.count - self.wanted).abs() as f64
///     }
/// }
///
/// let mut tiles = TileSet::new();
/// let (tile, _) = (tiles.add_tile([0; 4], 1.0)?, tiles.add_tile([0; 4], 1.0)?);
/// let mut solver = Solver::new(SquareGrid::new(20, 20)?, tiles.compile()?, Settings::seeded(1), Restart)?;
/// solver.add(Term::objective(Exactly { tile, wanted: 220, count: 0 }))?;
/// assert_eq!(solver.run()?.tiles().iter().filter(|&&own| own == tile).count(), 220);
/// # Ok::<(), wfc_core::WfcError>(())
/// ```
pub trait Objective: DynClone + fmt::Debug + Send + Sync {
    /// Forgets all that it has seen, and reads a whole map.
    fn start(&mut self, map: &Map, placement: &Placement);

    /// Takes in that `cell` is about to hold `tile`. The map still has the old one.
    fn replace(&mut self, map: &Map, cell: CellId, tile: TileId);

    /// How far the map is from the objective; one cell that is wrong should add about 1.
    fn distance(&self) -> f64;

    /// The passes that it asks for, unless [the settings](crate::Settings::refine) say. A pass
    /// solves as many cells again as there are. `was_swept` tells that the solver had to give up
    /// its first order for a sweep.
    fn passes(&self, _was_swept: bool) -> u32 {
        8
    }

    /// The next block to try, or `None` when the map is close enough.
    fn propose(&mut self, _map: &Map, random: &mut Sampler) -> Option<Block> {
        (self.distance() > 0.0).then(|| Block::around(random.cell(), random.radius(1, 8)))
    }
}

dyn_clone::clone_trait_object!(Objective);

/// Cells to solve again, and how. Distances are steps from the centre.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Block {
    /// The middle cell.
    pub centre: CellId,
    /// How far the block reaches.
    pub radius: usize,
    /// Tiles to place wherever they fit, and how far out.
    pub wish: Option<(TileGroup, usize)>,
    /// Beyond this distance, a cell keeps its tile if that still fits.
    pub keeps_beyond: Option<usize>,
    /// A factor for each tile's weight.
    pub factors: Option<Arc<[f64]>>,
    /// Whether cells are decided from the centre outward, and not in the solver's order.
    pub is_outward: bool,
    /// The work for each cell after which the block is given up.
    pub effort: u64,
}

impl Block {
    /// A block that is solved outward, by the tiles' own weights.
    pub fn around(centre: CellId, radius: usize) -> Self {
        Self {
            centre,
            radius,
            wish: None,
            keeps_beyond: None,
            factors: None,
            is_outward: true,
            effort: 8,
        }
    }
}

/// Seeded random numbers for an [`Objective`], the same on every platform.
#[derive(Clone, Debug)]
pub struct Sampler {
    rng: Pcg64Mcg,
    /// The cells being refined; none for all of them.
    cells: Option<Vec<CellId>>,
    count: usize,
}

impl Sampler {
    pub(crate) fn new(seed: u64, cells: Option<Vec<CellId>>, count: usize) -> Self {
        Self { rng: Pcg64Mcg::seed_from_u64(seed), cells, count }
    }

    /// A number below `bound`, or 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.rng.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of the cells that are being refined.
    #[inline]
    pub fn cell(&mut self) -> CellId {
        let index = self.below(self.count);
        let listed = self.cells.as_ref().and_then(|cells| cells.get(index));
        listed.copied().unwrap_or(CellId::new(index))
    }

    /// A number from `least` to `most`, evenly in its logarithm, so that small blocks are common.
    pub fn radius(&mut self, least: usize, most: usize) -> usize {
        let ratio = (most as f64 + 1.0) / least.max(1) as f64;
        ((least.max(1) as f64 * libm::pow(ratio, self.fraction())) as usize).min(most)
    }
}
