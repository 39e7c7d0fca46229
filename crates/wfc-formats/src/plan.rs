use std::collections::BTreeMap;
use std::ops::Range;

use wfc_grid::{CellId, Grid, GridError, Position, Shape};
use wfc_tiles::{Restriction, TileGroup};

use crate::error::{Result, bail};
use crate::model::{Model, Named, anchor};

/// A pin or region of a rules file. Negative coordinates count from the far side.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub(crate) kind: &'static str,
    pub(crate) line: usize,
    pub(crate) corners: [[i64; 3]; 2],
    pub(crate) values: TileGroup,
}

/// One map to generate: the grid, and the restrictions that a solver must hold on it.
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
}

impl Model {
    /// Plans an output of `size`, with the file's borders, ground, pins and regions. A flat
    /// output has depth 1. An axis that wraps has no borders.
    ///
    /// # Errors
    /// When the size does not suit the model, or one of the file's pins or regions lies outside.
    pub fn plan(&self, size: [u32; 3], wrap: [bool; 3]) -> Result<Plan<'_>> {
        self.plan_of(self.grid_shape(size, wrap)?)
    }

    pub(crate) fn plan_of(&self, cells: Shape) -> Result<Plan<'_>> {
        let (output, grid) = (self.output_of(cells)?, Grid::from(cells));
        let mut restrictions = Vec::new();
        for (side, tiles) in &self.borders {
            let border = Restriction::new(grid.border(*side), tiles.clone());
            restrictions
                .push(border.labelled(format!("the {} border", grid.compass().name(*side))));
        }
        if let Some(ground) = &self.ground {
            restrictions.extend(ground.restrictions(&grid, &output)?);
        }
        restrictions.retain(|restriction| !restriction.cells().is_empty());
        let mut plan = Plan { model: self, output, cells, grid, restrictions };
        for area in &self.areas {
            plan.add_area(area).map_err(|error| error.in_file(&self.path).on_line(area.line))?;
        }
        Ok(plan)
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
    pub fn restrict(&mut self, area: [Range<u32>; 3], names: &[&str]) -> Result<()> {
        let label = format!("the region restricted to {}", names.join(", "));
        self.require(self.positions(area)?, &self.values_named(names)?, &label)
    }

    /// Keeps what `names` stand for out of a box of x, y and z ranges. Fails like
    /// [`pin`](Self::pin).
    pub fn ban(&mut self, area: [Range<u32>; 3], names: &[&str]) -> Result<()> {
        let banned = self.values_named(names)?;
        let values = (0..self.model.looks.len()).map(wfc_tiles::TileId::new);
        let rest = values.filter(|&value| !banned.contains(value)).collect();
        self.require(self.positions(area)?, &rest, &format!("the ban on {}", names.join(", ")))
    }

    /// The cells to solve again so that a box of the output may change and nothing else does.
    /// Fails when the box reaches outside.
    pub fn cells_in(&self, area: [Range<u32>; 3]) -> Result<Vec<CellId>> {
        if self.positions(area.clone())?.next().is_none() {
            return Ok(Vec::new());
        }
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            let (Range { start, end }, reach) = (area[axis].clone(), self.model.extent()[axis] - 1);
            let length = self.cells.size()[axis];
            if self.cells.wrap()[axis] {
                // One line of cells must stay, to hold whatever lies outside the box.
                let most = length - u32::from(end - start < length);
                let count = (end - start + reach).min(most);
                (0..count).map(|back| (end - 1 + length - back) % length).collect()
            } else {
                // The outermost cells alone hold the output's rim.
                let first = start.saturating_sub(reach).max(u32::from(start > 0));
                let last = end.min(length - u32::from(end < self.output.size()[axis]));
                (first..last).collect::<Vec<_>>()
            }
        });
        let rows = zs.iter().flat_map(|&z| ys.iter().map(move |&y| (y, z)));
        let positions = rows.flat_map(|(y, z)| xs.iter().map(move |&x| [x, y, z]));
        let cells = positions.map(|position| self.grid.cell_at(position));
        let mut cells = cells.collect::<Result<Vec<_>, _>>()?;
        cells.sort_unstable();
        Ok(cells)
    }

    fn values_named(&self, names: &[&str]) -> Result<TileGroup> {
        let mut all = TileGroup::default();
        for name in names {
            let Named::Values(values) = self.model.named(name)? else {
                bail!(
                    "\"{name}\" is a whole pattern; a region takes the sample's colours or tiles"
                );
            };
            all.extend(values.iter());
        }
        Ok(all)
    }

    fn add_area(&mut self, Area { kind, line, corners, values }: &Area) -> Result<()> {
        let mut area = [0..0, 0..0, 0..0];
        for (axis, length) in self.output.size().map(i64::from).into_iter().enumerate() {
            let ends = corners.map(|corner| corner[axis]);
            if let Some(outside) = ends.iter().find(|at| !(-length..length).contains(at)) {
                let (name, output) = (wfc_grid::Axis::ALL[axis], self.output);
                bail!("this {kind} reaches {name} = {outside}, outside the {output} map");
            }
            let [from, to] = ends.map(|at| at.rem_euclid(length) as u32);
            // A margin such as 2 to -3 holds nothing in a map that is too small for it.
            area[axis] = from..to + 1;
        }
        self.require(self.positions(area)?, values, &format!("the {kind} on line {line}"))
    }

    fn check_inside(&self, position: Position) -> Result<()> {
        let outside = GridError::OutOfRange { position, shape: self.output };
        self.output.index_of(position).map(drop).ok_or(outside.into())
    }

    fn positions(&self, area: [Range<u32>; 3]) -> Result<impl Iterator<Item = Position> + use<>> {
        let [xs, ys, mut zs] = area;
        if xs.is_empty() || ys.is_empty() || zs.is_empty() {
            zs = 0..0;
        } else {
            self.check_inside([xs.end - 1, ys.end - 1, zs.end - 1])?;
        }
        let rows = zs.flat_map(move |z| ys.clone().map(move |y| (y, z)));
        Ok(rows.flat_map(move |(y, z)| xs.clone().map(move |x| [x, y, z])))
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

/// A position as `3,4`, or as `3,4,5` among cubes.
pub(crate) fn spell(shape: &Shape, position: Position) -> String {
    position.map(|at| at.to_string())[..shape.topology().axes().len()].join(",")
}
