use std::collections::BTreeMap;
use std::ops::Range;

use wfc_core::Constraint;
use wfc_grid::{CellId, Grid, GridError, Position, Shape};
use wfc_tiles::{Restriction, TileGroup};

use crate::area;
use crate::error::{FormatError, Result, bail};
use crate::model::{Model, anchor};
use crate::names::Named;
use crate::quota::Quota;

/// One map to generate: the grid, and the restrictions and constraints to hold on it.
///
/// Its methods take coordinates of the output, which for a pattern model are pixels. One that
/// fails leaves the plan as it was.
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    pub(crate) model: &'a Model,
    pub(crate) output: Shape,
    pub(crate) cells: Shape,
    grid: Grid,
    pub(crate) restrictions: Vec<Restriction>,
    pub(crate) constraints: Vec<Box<dyn Constraint>>,
    /// The biases.
    pub biases: Vec<Box<dyn wfc_core::Bias>>,
    pub(crate) quotas: Vec<Quota>,
}

impl Model {
    /// Plans an output of `size`, with the file's borders, ground, pins, regions and
    /// constraints. A flat output has depth 1. An axis that wraps has no borders.
    ///
    /// # Errors
    /// When the size does not suit the model, or one of the file's pins or regions lies outside.
    pub fn plan(&self, size: [u32; 3], wrap: [bool; 3]) -> Result<Plan<'_>> {
        self.plan_of(self.grid_shape(size, wrap)?)
    }

    pub(crate) fn plan_of(&self, cells: Shape) -> Result<Plan<'_>> {
        let mut plan = self.bare_plan(cells)?;
        let Plan { grid, output, restrictions, .. } = &mut plan;
        for (side, tiles) in &self.borders {
            let border = Restriction::new(grid.border(*side), tiles.clone());
            restrictions
                .push(border.labelled(format!("the {} border", grid.compass().name(*side))));
        }
        if let Some(ground) = &self.ground {
            restrictions.extend(ground.restrictions(grid, output)?);
        }
        restrictions.retain(|restriction| !restriction.cells().is_empty());
        for zone in &self.zones {
            let ranges =
                zone.area.ranges(&plan.output, zone.kind).map_err(self.on_line(zone.line))?;
            plan.require(area::positions(ranges), &zone.values, &zone.label())?;
        }
        for (line, spec) in &self.constraints {
            plan.constrain(spec).map_err(self.on_line(*line))?;
        }
        Ok(plan)
    }

    pub(crate) fn bare_plan(&self, cells: Shape) -> Result<Plan<'_>> {
        let (output, grid) = (self.output_of(cells)?, Grid::from(cells));
        Ok(Plan {
            model: self,
            output,
            cells,
            grid,
            restrictions: Vec::new(),
            constraints: Vec::new(),
            biases: Vec::new(),
            quotas: Vec::new(),
        })
    }

    /// Blames a line of the rules file.
    pub(crate) fn on_line(&self, line: usize) -> impl Fn(FormatError) -> FormatError {
        move |error| error.in_file(&self.path).on_line(line)
    }
}

impl<'a> Plan<'a> {
    /// The rules that the plan is for.
    pub fn model(&self) -> &'a Model {
        self.model
    }

    /// The size and wrapping of the [grid](Self::grid).
    pub fn grid_shape(&self) -> &Shape {
        &self.cells
    }

    /// The cells to solve.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The restrictions, each labelled for messages.
    pub fn restrictions(&self) -> &[Restriction] {
        &self.restrictions
    }

    /// The constraints.
    pub fn constraints(&self) -> &[Box<dyn Constraint>] {
        &self.constraints
    }

    /// The size and wrapping of the output.
    pub fn output_shape(&self) -> &Shape {
        &self.output
    }

    /// Requires what `name` [stands for](Model::tiles_named) at one position. Fails for an
    /// unknown name, or a position outside the output.
    pub fn pin(&mut self, position: Position, name: &str) -> Result<()> {
        let label = format!("the pin {}={}", spell(&self.output, position), name.trim());
        self.check_inside(position)?;
        match self.model.named(name)? {
            Named::Values(values) => self.require([position], &values, &label),
            Named::Pattern(pattern) => {
                let pin = Restriction::pin(self.grid.cell_at(position)?, pattern);
                self.restrictions.push(pin.labelled(label));
                Ok(())
            }
        }
    }

    /// Allows only what `names` stand for in a box of x, y and z ranges. Fails like
    /// [`pin`](Self::pin).
    pub fn restrict(&mut self, area: [Range<u32>; 3], names: &[impl AsRef<str>]) -> Result<()> {
        let label = format!("the region restricted to {}", listed(names));
        self.require(self.positions(area)?, &self.values_named(names)?, &label)
    }

    /// Keeps what `names` stand for out of a box of x, y and z ranges. Fails like
    /// [`pin`](Self::pin).
    pub fn ban(&mut self, area: [Range<u32>; 3], names: &[impl AsRef<str>]) -> Result<()> {
        let rest = self.model.values_but(&self.values_named(names)?);
        self.require(self.positions(area)?, &rest, &format!("the ban on {}", listed(names)))
    }

    fn values_named(&self, names: &[impl AsRef<str>]) -> Result<TileGroup> {
        let mut all = TileGroup::default();
        for name in names.iter().map(AsRef::as_ref) {
            let Named::Values(values) = self.model.named(name)? else {
                bail!(
                    "\"{name}\" is a whole pattern; a region takes the sample's colours or tiles"
                );
            };
            all.extend(values.iter());
        }
        Ok(all)
    }

    fn check_inside(&self, position: Position) -> Result<()> {
        let outside = GridError::OutOfRange { position, shape: self.output };
        self.output.index_of(position).map(drop).ok_or(outside.into())
    }

    pub(crate) fn positions(
        &self,
        area: [Range<u32>; 3],
    ) -> Result<impl Iterator<Item = Position> + use<>> {
        if area.iter().all(|range| !range.is_empty()) {
            let last = area.clone().map(|range| range.end - 1);
            if self.output.index_of(last).is_none() {
                let last = spell(&self.output, last);
                bail!("this box reaches {last}, outside the {} map", self.output);
            }
        }
        Ok(area::positions(area))
    }

    /// Restricts positions of the output to `values`.
    pub(crate) fn require(
        &mut self,
        positions: impl IntoIterator<Item = Position>,
        values: &TileGroup,
        label: &str,
    ) -> Result<()> {
        let mut by_offset = BTreeMap::<Position, Vec<CellId>>::new();
        for position in positions {
            let (cell, offset) = anchor(&self.cells, position);
            by_offset.entry(offset).or_default().push(self.grid.cell_at(cell)?);
        }
        self.restrictions.extend(by_offset.into_iter().map(|(offset, cells)| {
            Restriction::new(cells, self.model.tiles_showing(values, offset)).labelled(label)
        }));
        Ok(())
    }
}

fn listed(names: &[impl AsRef<str>]) -> String {
    names.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ")
}

/// A position as `3,4`, or as `3,4,5` among cubes.
pub(crate) fn spell(shape: &Shape, position: Position) -> String {
    let axes = if position[2] > 0 { 3 } else { shape.topology().axes().len() };
    position.map(|at| at.to_string())[..axes].join(",")
}
