use wfc_tiles::{Footing, Map};

use super::Problem;

/// A layer over the ground: a problem of its own, restricted by what is under it.
#[derive(Clone, Debug)]
pub struct UpperLayer {
    /// What messages call it.
    pub name: String,
    /// All that is asked of it, whatever is under it.
    pub problem: Problem,
    /// What its tiles may stand on.
    pub footing: Footing,
}

impl UpperLayer {
    /// Its problem over these finished layers, from the ground up.
    pub fn problem_over<'a>(&self, below: impl IntoIterator<Item = &'a Map>) -> Problem {
        let below: Vec<_> = below.into_iter().map(Map::tiles).collect();
        let mut problem = self.problem.clone();
        problem.restrictions.extend(self.footing.restrictions(&below));
        problem
    }
}
