//! The parts of a problem that can be added and taken back.

use std::sync::Arc;

use wfc_grid::{CellId, Grid};
use wfc_tiles::{Restriction, Rules, TileId};

use super::{Bias, CellWeights, Constraint, Objective, Proposal};
use crate::WfcError;
use crate::engine::Weigh;

/// One thing that is asked of a map. Restrictions, constraints and wishes all convert to it.
#[derive(Clone, Debug)]
pub enum Term {
    /// Some cells may hold only some tiles. They are added, refused and removed together.
    Restrictions(Vec<Restriction>),
    /// Something must hold across cells.
    Constraint(Box<dyn Constraint>),
    /// Something that is liked but not required.
    Preference {
        /// What steers the search toward it.
        bias: Option<Box<dyn Bias>>,
        /// What refines the finished map toward it.
        objective: Option<Box<dyn Objective>>,
    },
}

/// What a solver calls a [`Term`], so that it can be [removed](crate::Solver::remove).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(u64);

impl From<Restriction> for Term {
    fn from(restriction: Restriction) -> Self {
        Self::Restrictions(vec![restriction])
    }
}

impl From<Vec<Restriction>> for Term {
    fn from(restrictions: Vec<Restriction>) -> Self {
        Self::Restrictions(restrictions)
    }
}

impl<C: Constraint + 'static> From<C> for Term {
    fn from(constraint: C) -> Self {
        Self::Constraint(Box::new(constraint))
    }
}

impl From<Box<dyn Constraint>> for Term {
    fn from(constraint: Box<dyn Constraint>) -> Self {
        Self::Constraint(constraint)
    }
}

impl From<Box<dyn Bias>> for Term {
    fn from(bias: Box<dyn Bias>) -> Self {
        Self::Preference { bias: Some(bias), objective: None }
    }
}

impl From<Box<dyn Objective>> for Term {
    fn from(objective: Box<dyn Objective>) -> Self {
        Self::Preference { bias: None, objective: Some(objective) }
    }
}

impl From<CellWeights> for Term {
    fn from(weights: CellWeights) -> Self {
        Self::bias(weights)
    }
}

impl Term {
    /// The term for a bias of your own.
    pub fn bias(bias: impl Bias + 'static) -> Self {
        Self::Preference { bias: Some(Box::new(bias)), objective: None }
    }

    /// The term for an objective of your own.
    pub fn objective(objective: impl Objective + 'static) -> Self {
        Self::Preference { bias: None, objective: Some(Box::new(objective)) }
    }

    /// Checks that the term makes sense for this grid and these rules.
    pub(crate) fn check(&mut self, grid: &Grid, rules: &Rules) -> Result<(), WfcError> {
        match self {
            Self::Restrictions(restrictions) => restrictions.iter().try_for_each(|restriction| {
                WfcError::check_cells(restriction.cells(), grid)?;
                let mut tiles = restriction.tiles().iter();
                let unknown = tiles.find(|tile| tile.index() >= rules.tile_count());
                unknown.map_or(Ok(()), |tile| Err(WfcError::TileNotFound(tile)))
            }),
            Self::Constraint(constraint) => constraint.start(grid, rules).map_err(|reason| {
                WfcError::InvalidConstraint { constraint: constraint.describe(rules), reason }
            }),
            Self::Preference { .. } => Ok(()),
        }
    }
}

/// The terms in force, by kind.
#[derive(Clone, Default)]
pub(crate) struct Terms {
    /// Shared, since they can be as large as the map and a search is copied to try an edit.
    pub(crate) restrictions: Arc<Vec<(TermId, Restriction)>>,
    pub(crate) constraints: Vec<(TermId, Box<dyn Constraint>)>,
    pub(crate) biases: Vec<(TermId, Box<dyn Bias>)>,
    pub(crate) objectives: Vec<(TermId, Box<dyn Objective>)>,
    /// The block that refinement is solving, which acts as one more bias.
    pub(crate) proposal: Proposal,
    issued: u64,
}

impl Terms {
    pub(crate) fn add(&mut self, term: Term) -> TermId {
        let id = TermId(self.issued);
        self.issued += 1;
        match term {
            Term::Restrictions(added) => Arc::make_mut(&mut self.restrictions)
                .extend(added.into_iter().map(|restriction| (id, restriction))),
            Term::Constraint(constraint) => self.constraints.push((id, constraint)),
            Term::Preference { bias, objective } => {
                self.biases.extend(bias.map(|bias| (id, bias)));
                self.objectives.extend(objective.map(|objective| (id, objective)));
            }
        }
        id
    }

    /// Returns whether there was such a term.
    pub(crate) fn remove(&mut self, id: TermId) -> bool {
        let before = self.len();
        Arc::make_mut(&mut self.restrictions).retain(|(own, _)| *own != id);
        self.constraints.retain(|(own, _)| *own != id);
        self.biases.retain(|(own, _)| *own != id);
        self.objectives.retain(|(own, _)| *own != id);
        self.len() < before
    }

    /// Removes the restrictions of this cell alone, and returns the terms that they were part of.
    pub(crate) fn remove_pins(&mut self, cell: CellId) -> Vec<TermId> {
        let restrictions = Arc::make_mut(&mut self.restrictions);
        let pins = restrictions.extract_if(.., |(_, restriction)| restriction.cells() == [cell]);
        pins.map(|(id, _)| id).collect()
    }

    pub(crate) fn restrictions(&self) -> impl ExactSizeIterator<Item = &Restriction> {
        self.restrictions.iter().map(|(_, restriction)| restriction)
    }

    fn len(&self) -> usize {
        self.restrictions.len() + self.constraints.len() + self.biases.len() + self.objectives.len()
    }

    #[inline]
    pub(crate) fn has_biases(&self) -> bool {
        !self.biases.is_empty() || self.proposal.is_active
    }
}

impl Weigh for Terms {
    #[inline]
    fn affects(&self, cell: CellId) -> bool {
        self.proposal.is_active || self.biases.iter().any(|(_, bias)| bias.affects(cell))
    }

    #[inline]
    fn weigh(&self, cell: CellId, tiles: &[TileId], weights: &mut [f64]) {
        if self.proposal.is_active && self.proposal.weigh(cell, tiles, weights) {
            return;
        }
        for (_, bias) in &self.biases {
            bias.weigh(cell, tiles, weights);
        }
    }
}
