//! The last layer of repair: a search that learns from its conflicts.
//!
//! It copies a region and its rim out of the wave, so the solver's own trail needs no reasons. It
//! holds the rim, and either fills the region or proves which cells of the rim are in the way.
//! Those join the region. A proof that needs no cell of the rim shows that there is no map.

mod analysis;
mod clauses;
mod patch;
mod recency;
mod region;
mod supports;
#[cfg(test)]
mod tests;

use std::fmt;

use dyn_clone::DynClone;
use wfc_core::grid::CellId;
use wfc_core::tiles::Rules;
use wfc_core::{Choice, Search};

use self::region::Region;

/// How far a [`Learner`] has come.
pub(crate) enum Progress {
    /// Its work for now is done.
    Paused,
    /// These tiles fit each other and the rest of the wave.
    Filled(Vec<Choice>),
    /// No tiles fit the region and its rim, whatever other cells hold.
    Impossible,
}

/// A [`Region`] at some width of set. It reads the wave, and never changes it.
pub(crate) trait Learner: DynClone + Send + Sync {
    /// Drops the last region, and takes `layers` rings around a cell.
    fn start(&mut self, search: &Search, centre: CellId, layers: usize);

    /// Searches for about this many units of work.
    fn resume(&mut self, search: &mut Search, work: u64) -> Progress;

    /// How many cells the region and its rim have.
    fn cell_count(&self) -> usize;
}

dyn_clone::clone_trait_object!(Learner);

impl fmt::Debug for dyn Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner").field("cells", &self.cell_count()).finish_non_exhaustive()
    }
}

pub(crate) fn learner_for(rules: &Rules) -> Box<dyn Learner> {
    match rules.tile_count().div_ceil(64) {
        ..=1 => Box::new(Region::<u64>::new(rules)),
        2..=4 => Box::new(Region::<[u64; 4]>::new(rules)),
        5..=10 => Box::new(Region::<[u64; 10]>::new(rules)),
        11..=44 => Box::new(Region::<[u64; 44]>::new(rules)),
        _ => Box::new(Region::<[u64; 256]>::new(rules)),
    }
}
