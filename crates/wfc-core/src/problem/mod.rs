//! What is asked of a map, apart from any search for one.

mod bias;
mod cell_weights;
mod constraint;
mod initializer;
mod layer;
mod objective;
mod proposal;
mod quota;
mod terms;

use std::sync::Arc;

use wfc_grid::Grid;
use wfc_tiles::{Restriction, Rules};

pub use self::bias::Bias;
pub use self::cell_weights::CellWeights;
pub use self::constraint::{Constraint, Narrowing, Violation};
pub use self::initializer::{DefaultInitializer, WfcInitializer};
pub use self::layer::UpperLayer;
pub use self::objective::{Block, Objective, Sampler};
pub(crate) use self::proposal::{Proposal, Role};
pub use self::quota::{Company, Quota};
pub(crate) use self::terms::Terms;
pub use self::terms::{Term, TermId};
use crate::{Placement, WfcError};

/// A grid, its rules, and all else that is asked of a map on it. A [`Solver`](crate::Solver) is
/// built from one.
///
/// ```
/// use wfc_core::grid::{Direction4, SquareGrid};
/// use wfc_core::tiles::{Restriction, TileSet};
/// use wfc_core::{Problem, Restart, Settings, Solver};
///
/// let mut tiles = TileSet::new();
/// let (sky, _cloud) = (tiles.add_tile([0; 4], 1.0)?, tiles.add_tile([0; 4], 1.0)?);
/// let grid = SquareGrid::new(8, 8)?;
/// let mut problem = Problem::new(&grid, tiles.compile()?);
/// problem.add(Restriction::new(grid.border(Direction4::North), sky));
/// let map = Solver::from_problem(problem, Settings::seeded(1), Restart)?.run()?;
/// assert_eq!(map.tiles()[..8], [sky; 8]);
/// # Ok::<(), wfc_core::WfcError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The cells.
    pub grid: Grid,
    /// The tiles, and which may touch.
    pub rules: Arc<Rules>,
    /// Where the grid lies, if it is a part of something larger.
    pub placement: Placement,
    /// Pins, borders and regions.
    pub restrictions: Vec<Restriction>,
    /// What must hold across cells.
    pub constraints: Vec<Box<dyn Constraint>>,
    /// What makes some tiles likelier in some cells.
    pub biases: Vec<Box<dyn Bias>>,
    /// What the finished map is refined toward.
    pub objectives: Vec<Box<dyn Objective>>,
    /// The passes of refinement, unless [the settings](crate::Settings::refine) say.
    pub refine: Option<u32>,
    /// The layers over this one, lowest first. A solver fills one layer, and passes these over.
    pub upper_layers: Vec<UpperLayer>,
}

impl Problem {
    /// The rules alone on this grid, whose borders cut none of their pieces.
    pub fn new(grid: impl Into<Grid>, rules: impl Into<Arc<Rules>>) -> Self {
        let (grid, rules): (Grid, Arc<Rules>) = (grid.into(), rules.into());
        Self {
            restrictions: rules.whole_pieces(&grid),
            grid,
            rules,
            placement: Placement::default(),
            constraints: Vec::new(),
            biases: Vec::new(),
            objectives: Vec::new(),
            refine: None,
            upper_layers: Vec::new(),
        }
    }

    /// Adds a term to the list for its kind.
    pub fn add(&mut self, term: impl Into<Term>) {
        match term.into() {
            Term::Restrictions(restrictions) => self.restrictions.extend(restrictions),
            Term::Constraint(constraint) => self.constraints.push(constraint),
            Term::Preference { bias, objective } => {
                self.biases.extend(bias);
                self.objectives.extend(objective);
            }
        }
    }
}

/// Rules that may bring borders, pins and constraints with them, as those from a file do.
/// [`Rules`] themselves bring none.
pub trait Ruleset {
    /// What the rules ask of a map on this grid.
    ///
    /// # Errors
    /// When that does not fit the grid.
    fn into_problem(self, grid: Grid) -> Result<Problem, WfcError>;
}

impl Ruleset for Arc<Rules> {
    fn into_problem(self, grid: Grid) -> Result<Problem, WfcError> {
        Ok(Problem::new(grid, self))
    }
}

impl Ruleset for Rules {
    fn into_problem(self, grid: Grid) -> Result<Problem, WfcError> {
        Ok(Problem::new(grid, self))
    }
}
