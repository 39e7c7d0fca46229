use std::path::PathBuf;

use wfc_formats::{ConstraintSpec, FormatError, Plan};
use wfc_grid::Position;

/// What a map must hold beyond what its rules file says. Coordinates are the output's, and names
/// are tiles, tags or colours.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    /// What must stand where.
    pub pins: Vec<(Position, String)>,
    /// What may stand nowhere.
    pub bans: Vec<String>,
    /// A partly painted map, whose painted cells must stay; see [`Plan::start_from`].
    pub start: Option<PathBuf>,
    /// Constraints.
    pub constraints: Vec<ConstraintSpec>,
}

impl Request {
    /// Adds the request to a plan. Fails when it does not fit the rules or the size.
    pub fn add_to(&self, plan: &mut Plan) -> Result<(), FormatError> {
        if !self.bans.is_empty() {
            plan.ban(plan.output_shape().size().map(|length| 0..length), &self.bans)?;
        }
        self.start.iter().try_for_each(|path| plan.start_from(path))?;
        self.pins.iter().try_for_each(|(position, name)| plan.pin(*position, name))?;
        self.constraints.iter().try_for_each(|spec| plan.constrain(spec))
    }
}
