//! Wishing for tiles by position.

mod follow;
mod sketch;

use std::fmt;
use std::sync::Arc;

use dyn_clone::DynClone;
use wfc_core::grid::{CellId, Grid, Region, WorldPosition};
use wfc_core::tiles::{Map, TileGroup};
use wfc_core::{Placement, Term};

use self::follow::{Follow, Misses};
pub use self::sketch::Sketch;
use self::sketch::Stretched;
use crate::noise::{Noise, share_up_to};
use crate::wish::Elsewhere;

/// Which of a guide's groups of tiles is wished for at each position. It may keep a cache.
pub(crate) trait Wishes: DynClone + Send + Sync {
    fn at(&mut self, position: WorldPosition) -> Option<usize>;

    fn reseed(&mut self, _seed: u64) {}
}

dyn_clone::clone_trait_object!(Wishes);

impl<F: FnMut(WorldPosition) -> Option<usize> + Clone + Send + Sync> Wishes for F {
    fn at(&mut self, position: WorldPosition) -> Option<usize> {
        self(position)
    }
}

/// Tiles that are wished for by position, and placed as far as the rules allow. Unlike pins,
/// wishes never leave a map without a solution: those on an outline give way to transitions.
///
/// On a general graph a cell's position is its number, then 0 and 0.
///
/// ```
/// # use wfc_shape::core::tiles::TileId;
/// # let (sea, grass) = (TileId::new(0), TileId::new(1));
/// let round_island = wfc_shape::Guide::new([sea, grass], |[x, y, _]| {
///     Some(usize::from((x - 32).pow(2) + (y - 32).pow(2) < 400))
/// });
/// ```
#[derive(Clone)]
pub struct Guide {
    groups: Arc<[TileGroup]>,
    wishes: Box<dyn Wishes>,
    /// Keeps the guide's tiles out of the cells that have no wish, unless those are free.
    elsewhere: Option<Elsewhere>,
    /// Whether each wish was painted on its own, and is worth refining the map for.
    is_exact: bool,
    /// The seed of its noise, unless that is the map's.
    seed: Option<u64>,
    pub(crate) is_optional: bool,
}

impl Guide {
    /// At each position, the one of `groups` whose index `wish` gives; with `None` the cell is
    /// free. It must give the same answer every time.
    pub fn new(
        groups: impl IntoIterator<Item = impl Into<TileGroup>>,
        wish: impl Fn(WorldPosition) -> Option<usize> + Send + Sync + 'static,
    ) -> Self {
        let wish = Arc::new(wish);
        Self::of(groups, move |position| wish(position))
    }

    /// A sketch, stretched over a box with rounded outlines. Its marks index `groups`. One of the
    /// box's own size is followed cell for cell.
    pub fn sketch(
        groups: impl IntoIterator<Item = impl Into<TileGroup>>,
        sketch: Sketch,
        over: Region,
    ) -> Self {
        let is_exact = sketch.size() == over.size;
        Self { is_exact, ..Self::of(groups, Stretched::new(sketch, over)) }
    }

    /// Bands of one landscape of smooth noise, whose hills are about `size` cells across. Each
    /// band is some tiles and their part of the whole, from the lowest ground to the highest; with
    /// no tiles it is free. The noise comes from the map's seed, unless it is [seeded](Self::seeded).
    pub fn noise(bands: impl IntoIterator<Item = (TileGroup, f64)>, size: f64) -> Self {
        let (groups, parts): (Vec<TileGroup>, Vec<f64>) = bands.into_iter().unzip();
        let whole: f64 = parts.iter().sum();
        let band_at = |level: u8| {
            let mut left = share_up_to(level) * whole;
            let band = parts.iter().position(|part| {
                left -= part;
                left <= 0.0
            });
            band.or(parts.len().checked_sub(1)).filter(|&band| !groups[band].is_empty())
        };
        let bands: Arc<[Option<usize>]> = (0..=u8::MAX).map(band_at).collect();
        let size = size.max(1.0);
        Self::of(groups, Bands { bands, size, noise: Noise::new(size, 0, None) })
    }

    /// Gives its noise a seed of its own, as a world needs, whose blocks each have another.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    fn start(&mut self, placement: &Placement) {
        self.wishes.reseed(self.seed.unwrap_or(placement.seed));
    }

    pub(crate) fn of(
        groups: impl IntoIterator<Item = impl Into<TileGroup>>,
        wishes: impl Wishes + 'static,
    ) -> Self {
        let groups = groups.into_iter().map(Into::into).collect();
        Self {
            groups,
            wishes: Box::new(wishes),
            elsewhere: None,
            is_exact: false,
            seed: None,
            is_optional: false,
        }
    }

    pub(crate) fn with_elsewhere(self, elsewhere: Elsewhere) -> Self {
        Self { elsewhere: Some(elsewhere), ..self }
    }

    /// Whether it is a sketch that is followed cell for cell.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Each cell of a map that has a wish, in order, with the tiles that were wished for.
    pub fn wishes<'a>(
        &'a self,
        map: &'a Map,
        placement: &'a Placement,
    ) -> impl Iterator<Item = (CellId, &'a TileGroup)> {
        let mut own = self.clone();
        own.start(placement);
        map.grid().cells().filter_map(move |cell| {
            Some((cell, &self.groups[own.index_at(map.grid(), placement, cell)?]))
        })
    }

    #[inline]
    fn index_at(&mut self, grid: &Grid, placement: &Placement, cell: CellId) -> Option<usize> {
        let numbered = || [placement.whole_cell(cell).index() as i64, 0, 0];
        let position = placement.position(grid, cell).unwrap_or_else(numbered);
        self.wishes.at(position).filter(|&index| index < self.groups.len())
    }
}

/// The wish for each level of some noise.
#[derive(Clone)]
struct Bands {
    bands: Arc<[Option<usize>]>,
    size: f64,
    noise: Noise,
}

impl Wishes for Bands {
    fn at(&mut self, position: WorldPosition) -> Option<usize> {
        self.bands[usize::from(self.noise.level(position))]
    }

    fn reseed(&mut self, seed: u64) {
        self.noise = Noise::new(self.size, seed, None);
    }
}

impl From<Guide> for Term {
    fn from(guide: Guide) -> Self {
        let bias = Box::new(Follow::new(guide.clone()));
        Self::Preference { bias: Some(bias), objective: Some(Box::new(Misses::new(guide))) }
    }
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guide").field("groups", &self.groups).finish_non_exhaustive()
    }
}
