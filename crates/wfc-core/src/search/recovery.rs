use std::fmt;

use dyn_clone::DynClone;

use crate::{Conflict, Search};

/// What a solver does at a conflict.
///
/// It works through the verbs of [`Search`], none of which can make a map invalid. A verb that
/// meets another conflict returns it, and leaves the search to be rolled back, reopened or
/// restarted.
pub trait Recovery: DynClone + fmt::Debug + Send + Sync {
    /// Forgets earlier conflicts, before another map or edit.
    fn reset(&mut self) {}

    /// Brings the search back to a state with no conflict.
    ///
    /// # Errors
    /// The conflict that is left. The solver calls again with it, unless the search
    /// [is over](Search::is_over); a loop in here must check that too.
    fn recover(&mut self, search: &mut Search, conflict: Conflict) -> Result<(), Conflict>;
}

dyn_clone::clone_trait_object!(Recovery);

/// Starts over at every conflict, as classic Wave Function Collapse does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Restart;

impl Recovery for Restart {
    fn recover(&mut self, search: &mut Search, _: Conflict) -> Result<(), Conflict> {
        search.restart(search.order())
    }
}
