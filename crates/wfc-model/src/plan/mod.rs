//! A model laid on one grid, or on a world.

mod layers;
mod outcome;
mod quota;
mod ruleset;
mod start;
mod wishes;
mod world;

use std::collections::BTreeMap;
use std::path::Path;

use wfc_core::{Constraint, Problem};
use wfc_grid::{CellId, Grid, GridError, Position, Region, Shape};
use wfc_tiles::{Footing, Restriction, TileGroup};

pub use self::outcome::{GaveWay, Outcome, ShareOutcome};
use self::quota::Quota;
use self::wishes::Wishes;
pub use self::world::WorldPlan;
use crate::error::Result;
use crate::model::Named;
use crate::model::spec::{Effect, Site};
use crate::topology::place;
use crate::{Anchor, ConstraintSpec, MapData, Model, Request, ValueSet, bail};

/// One map to generate: the grid, and the restrictions, constraints and biases to hold on it.
///
/// Its methods take coordinates of the output, which for a pattern model are pixels. One that
/// fails leaves the plan as it was.
#[derive(Clone, Debug)]
pub struct Plan {
    model: Model,
    output: Shape,
    cells: Shape,
    problem: Problem,
    quotas: Vec<Quota>,
    wishes: Wishes,
    upper_layers: Vec<Plan>,
    /// By upper layer.
    footings: Vec<Footing>,
}

impl Model {
    /// Plans an output of `size`, with the model's borders, ground, pins, regions and
    /// constraints. A flat output has depth 1. An axis that wraps has no borders.
    ///
    /// # Errors
    /// When the size does not suit the model, one of its pins or regions lies outside, or one of
    /// its pieces does not fit.
    pub fn plan(&self, size: [u32; 3], wrap: [bool; 3]) -> Result<Plan> {
        let cells = self.grid_shape(size, wrap)?;
        let place = format!("the {cells} map");
        self.layers().try_for_each(|layer| layer.check_pieces_fit(size.map(Some), &place))?;
        self.plan_on(cells.into(), cells)
    }

    /// Like [`plan`](Self::plan), on a grid of the shape `cells`, which may be masked.
    pub(crate) fn plan_on(&self, grid: Grid, cells: Shape) -> Result<Plan> {
        let mut plan = Plan::bare(self, grid, cells)?;
        let Problem { grid, restrictions, .. } = &mut plan.problem;
        restrictions.extend(self.border_restrictions(grid));
        if let Some(ground) = self.ground() {
            restrictions.extend(ground.restrictions(grid, &plan.output)?);
        }
        restrictions.retain(|restriction| !restriction.cells().is_empty());
        for zone in &self.demands().zones {
            let region = zone.area.region(&plan.output, zone.kind.noun());
            let region = region.map_err(|error| error.at(&zone.origin))?;
            plan.require(Site::positions(region), &zone.values, &zone.to_string());
        }
        for (spec, origin) in &self.demands().constraints {
            plan.constrain_own_layer(spec).map_err(|error| error.at(origin))?;
        }
        plan.wishes.end_rules();
        plan.upper_layers =
            self.for_upper_layers(|layer| layer.plan_on(plan.grid().clone(), cells))?;
        Ok(plan)
    }

    fn border_restrictions(&self, grid: &Grid) -> impl Iterator<Item = Restriction> {
        self.demands().borders.iter().map(|(side, tiles)| {
            let label = format!("the {} border", grid.compass().name(*side));
            Restriction::new(grid.border(*side), tiles).labelled(label)
        })
    }
}

impl Plan {
    /// A plan that holds nothing but the rules' pairs.
    fn bare(model: &Model, grid: Grid, cells: Shape) -> Result<Self> {
        Ok(Self {
            model: model.clone(),
            output: model.output_of(cells)?,
            cells,
            problem: Problem::new(grid, model.rules().compiled().clone()),
            quotas: Vec::new(),
            wishes: Wishes::default(),
            upper_layers: Vec::new(),
            footings: model.footings()?,
        })
    }

    /// The rules that the plan is for.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// What the ground must hold; [`into_problem`](Self::into_problem) has every layer, and the wishes.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The problem, to add what has no spec, such as a constraint of your own.
    pub fn problem_mut(&mut self) -> &mut Problem {
        &mut self.problem
    }

    /// The cells to solve.
    pub fn grid(&self) -> &Grid {
        &self.problem.grid
    }

    /// The size and wrapping of the [grid](Self::grid).
    pub fn grid_shape(&self) -> &Shape {
        &self.cells
    }

    /// The size and wrapping of the output.
    pub fn output_shape(&self) -> &Shape {
        &self.output
    }

    /// The restrictions, each labelled for messages.
    pub fn restrictions(&self) -> &[Restriction] {
        &self.problem.restrictions
    }

    /// The constraints.
    pub fn constraints(&self) -> &[Box<dyn Constraint>] {
        &self.problem.constraints
    }

    /// Adds all of a request but its guide, which is a file to read into a
    /// [`ConstraintSpec::Guide`]. `read_map` gets the name of the start map and the output's size.
    ///
    /// # Errors
    /// When the request does not fit the rules or the size, or `read_map` fails. What came before
    /// the fault has then been added.
    pub fn add(
        &mut self,
        request: &Request,
        read_map: impl Fn(&Path, [u32; 3]) -> Result<MapData>,
    ) -> Result<()> {
        let Request { pins, bans, start, .. } = request;
        if !bans.is_empty() {
            self.ban(self.output.region(), bans)?;
        }
        if let Some(name) = start {
            self.pin_painted(&read_map(name, self.output.size())?)?;
        }
        pins.iter().try_for_each(|(position, name)| self.pin(*position, name))?;
        request.specs().try_for_each(|spec| self.constrain(&spec))
    }

    /// Requires what `name` [stands for](Model::tiles_named) at one position: for a piece, its
    /// anchor. Fails for an unknown name, or a position outside the output.
    pub fn pin(&mut self, position: Position, name: &str) -> Result<()> {
        if self.output.index_of(position).is_none() {
            return Err(GridError::OutOfRange { position, shape: self.output }.into());
        }
        match self.model.upper_pins(name) {
            Some(pins) => pins
                .iter()
                .try_for_each(|(layer, name)| self.layer_mut(*layer).pin_own_layer(position, name)),
            None => self.pin_own_layer(position, name),
        }
    }

    fn pin_own_layer(&mut self, position: Position, name: &str) -> Result<()> {
        let label = format!("the pin {}={}", place(&self.output, position), name.trim());
        match self.model.named(name)? {
            Named::Values(values) => self.require([position], &self.model.pinned(values), &label),
            Named::Pattern(pattern) => {
                let pin = Restriction::pin(self.grid().cell_at(position)?, pattern);
                self.problem.restrictions.push(pin.labelled(label));
            }
        }
        Ok(())
    }

    /// Allows only what `names` stand for in a region. Fails like [`pin`](Self::pin).
    pub fn restrict(&mut self, region: Region, names: &[impl AsRef<str>]) -> Result<()> {
        let label = format!("the region restricted to {}", listed(names));
        let positions = self.positions(region)?;
        for (layer, values) in self.values_by_layer(names)?.iter().enumerate() {
            // With no name at all, the ground can hold nothing.
            if !values.is_empty() || names.is_empty() {
                self.layer_mut(layer).require(positions.clone(), values, &label);
            }
        }
        Ok(())
    }

    /// Keeps what `names` stand for out of a region. Fails like [`pin`](Self::pin).
    pub fn ban(&mut self, region: Region, names: &[impl AsRef<str>]) -> Result<()> {
        let (positions, label) = (self.positions(region)?, format!("the ban on {}", listed(names)));
        for (layer, banned) in self.values_by_layer(names)?.iter().enumerate() {
            let plan = self.layer_mut(layer);
            if !banned.is_empty() {
                plan.require(positions.clone(), &plan.model.values_but(banned), &label);
            }
        }
        Ok(())
    }

    /// Adds a constraint, to the layer whose tiles it names.
    ///
    /// The last N - 1 rows and columns of a pattern model's unwrapped output have no cells for a
    /// constraint to watch. Colours that could break it there are kept out of that rim.
    ///
    /// # Errors
    /// When a name is unknown, a place is outside the output, the numbers make no sense, or a
    /// count contradicts an earlier one.
    pub fn constrain(&mut self, spec: &ConstraintSpec) -> Result<()> {
        let layers = spec.layers(&self.model)?;
        layers.into_iter().try_for_each(|layer| self.layer_mut(layer).constrain_own_layer(spec))
    }

    fn constrain_own_layer(&mut self, spec: &ConstraintSpec) -> Result<()> {
        let site = Site::Regular { grid: self.grid(), cells: self.cells, output: self.output };
        let effects = spec.effects(&self.model, site)?;
        // Whatever can fail comes first among a spec's effects.
        effects.into_iter().try_for_each(|effect| self.apply(effect, spec.kind().noun()))
    }

    fn apply(&mut self, effect: Effect, noun: &str) -> Result<()> {
        match effect {
            Effect::Constraint(constraint) => self.problem.constraints.push(constraint),
            Effect::Bias(bias) => self.problem.biases.push(bias),
            Effect::Wish(wish) => {
                self.wishes.add(wish, &self.model, |area| area.region(&self.output, noun))?;
            }
            Effect::Only(tiles, label) => {
                let only = Restriction::new(self.grid().cells(), tiles);
                self.problem.restrictions.push(only.labelled(label));
            }
            Effect::AtRisk(names, area) => {
                self.keep_off_the_rim(names, area.region(&self.output, noun)?, noun)?;
            }
            Effect::Quota { label, tiles, area, min, max } => {
                let region = area.region(&self.output, noun)?;
                let quota = Quota { label, tiles, region, min, max };
                self.quotas.iter().try_for_each(|earlier| quota.check_against(earlier))?;
                self.quotas.push(quota);
            }
        }
        Ok(())
    }

    fn keep_off_the_rim(&mut self, names: &[String], region: Region, noun: &str) -> Result<()> {
        let mut risky = ValueSet::default();
        for name in names {
            if let Named::Values(values) = self.model.named(name)? {
                risky.extend(values.iter());
            }
        }
        let cells = self.cells;
        if cells != self.output && !risky.is_empty() {
            let rim = Site::positions(region).filter(|&at| cells.index_of(at).is_none());
            let label = format!("the rim that a {noun} keeps clear unless the output wraps");
            self.require(rim, &self.model.values_but(&risky), &label);
        }
        Ok(())
    }

    /// The positions of a region. Fails when it reaches outside the output.
    pub fn positions(
        &self,
        region: Region,
    ) -> Result<impl Iterator<Item = Position> + Clone + use<>> {
        let is_outside = |corner: &[i64; 3]| !self.output.region().contains(*corner);
        if let Some(corner) =
            region.last().and_then(|last| [last, region.origin].into_iter().find(is_outside))
        {
            let corner = place(&self.output, corner);
            bail!("this box reaches {corner}, outside the {} map", self.output);
        }
        Ok(Site::positions(region))
    }

    /// Restricts positions of the output to `values`. Those that the grid masks are passed over.
    pub(crate) fn require(
        &mut self,
        positions: impl IntoIterator<Item = Position>,
        values: &ValueSet,
        label: &str,
    ) {
        let mut by_offset = BTreeMap::<Position, Vec<CellId>>::new();
        for position in positions {
            let Anchor { cell, offset } = Anchor::of(&self.cells, position);
            by_offset.entry(offset).or_default().extend(self.grid().cell_at(cell));
        }
        for (offset, cells) in by_offset {
            self.require_tiles(cells, self.model.tiles_showing(values, offset), label);
        }
    }

    pub(crate) fn require_tiles(&mut self, cells: Vec<CellId>, tiles: TileGroup, label: &str) {
        if !cells.is_empty() {
            self.problem.restrictions.push(Restriction::new(cells, tiles).labelled(label));
        }
    }
}

fn listed(names: &[impl AsRef<str>]) -> String {
    names.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ")
}
