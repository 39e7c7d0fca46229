//! What a rules file means in an endless world, and in a window onto one.

use std::ops::Range;

use wfc_grid::{Axis, Position, Shape, Stagger, Topology};
use wfc_tiles::{Restriction, TileGroup};
use wfc_world::{MAX_COORDINATE, World, WorldBuilder, WorldPosition};

use crate::area::{self, Area};
use crate::constraint::ConstraintSpec;
use crate::error::{Result, bail};
use crate::model::Model;
use crate::names::Named;
use crate::plan::Plan;

/// A region with an end on every side becomes a landmark for each cell, up to this many.
const MAX_REGION_CELLS: u128 = 1 << 16;
const ENDLESS: Range<i64> = -MAX_COORDINATE..MAX_COORDINATE + 1;

/// A box of a world.
type Span = [Range<i64>; 3];

/// Where a map lies in a world. Like sizes, it is in pixels for an example picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    /// The position of the map's first cell.
    pub origin: WorldPosition,
    /// The world's length along x, y and z, from 0. `None` is endless both ways.
    pub bounds: [Option<u32>; 3],
}

impl Window {
    /// The part of a box that a map of this shape shows, in the map's coordinates.
    fn clip(&self, span: &Span, shape: &Shape) -> [Range<u32>; 3] {
        [0, 1, 2].map(|axis| {
            let length = shape.size()[axis].into();
            let local = |at: i64| at.saturating_sub(self.origin[axis]).clamp(0, length) as u32;
            local(span[axis].start)..local(span[axis].end)
        })
    }

    /// A map that starts on an odd line of hexagons has the other stagger.
    pub(crate) fn topology(&self, of_world: Topology) -> Topology {
        match of_world {
            Topology::Hex(stagger) if self.origin[stagger.axis().index()] & 1 == 1 => {
                Topology::Hex(match stagger {
                    Stagger::OddRows => Stagger::EvenRows,
                    Stagger::EvenRows => Stagger::OddRows,
                    Stagger::OddColumns => Stagger::EvenColumns,
                    Stagger::EvenColumns => Stagger::OddColumns,
                })
            }
            same => same,
        }
    }
}

/// A model's rules in a world of given bounds; [`Model::plan_world`] makes one.
#[derive(Clone, Debug)]
pub struct WorldPlan<'a> {
    model: &'a Model,
    /// In cells, of which a pattern model has fewer than pixels.
    bounds: [Option<u32>; 3],
    limits: Vec<Limit>,
    weights: Vec<(Span, &'a [String], f64)>,
}

/// The only tiles that a box may hold.
#[derive(Clone, Debug)]
struct Limit {
    span: Span,
    /// The one axis along which it is a slice of the world. Without one, the box is small.
    stratum: Option<Axis>,
    tiles: TileGroup,
    label: String,
}

impl Model {
    /// Plans a world with the file's pins, regions and weights, and along the bounded axes its
    /// borders and ground.
    ///
    /// # Errors
    /// When the file asks for something that an endless world cannot hold, such as a count.
    ///
    /// ```
    /// # use wfc_formats::{Model, ReadOptions};
    /// # let model = Model::read("tests/fixtures/format-1/lists.toml", &ReadOptions::default())?;
    /// let world = model.plan_world([None, Some(12), None])?.builder(7)?.build()?;
    /// let far_west = world.window([-1_000_000, 0, 0], [40, 12, 1])?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plan_world(&self, bounds: [Option<u32>; 3]) -> Result<WorldPlan<'_>> {
        if bounds[2].is_some() && self.topology != Topology::Cube {
            bail!("these rules are flat, so they have no z to bound");
        }
        let extent = self.extent();
        let least = [0, 1, 2].map(|axis| bounds[axis].unwrap_or(extent[axis]));
        let cells = self.grid_shape(least, [false; 3])?.size();
        let bounds = [0, 1, 2].map(|axis| bounds[axis].map(|_| cells[axis]));
        let mut plan = WorldPlan { model: self, bounds, limits: Vec::new(), weights: Vec::new() };
        plan.add_ground()?;
        for zone in &self.zones {
            let span = plan.span(&zone.area, zone.kind);
            span.and_then(|span| plan.limit(span, zone.values.clone(), zone.label()))
                .map_err(self.on_line(zone.line))?;
        }
        for (line, spec) in &self.constraints {
            plan.add_weight(spec).map_err(self.on_line(*line))?;
        }
        Ok(plan)
    }

    /// What a window of these cells must hold: only what the world does there.
    pub(crate) fn plan_window(&self, cells: Shape, window: &Window) -> Result<Plan<'_>> {
        let (world, mut plan) = (self.plan_world(window.bounds)?, self.bare_plan(cells)?);
        let (grid, whole) = (plan.grid().clone(), world.whole());
        if window.clip(&whole, &cells) != cells.size().map(|length| 0..length) {
            bail!("this map reaches outside the bounds of its world");
        }
        for (side, tiles) in &self.borders {
            let is_at_edge = |position: Position| {
                let here = [0, 1, 2].map(|axis| window.origin[axis] + i64::from(position[axis]));
                let step = self.topology.step(here, *side).unwrap_or_default();
                !area::contains(&whole, [0, 1, 2].map(|axis| here[axis] + step[axis]))
            };
            let mut edge = grid.border(*side);
            edge.retain(|&cell| grid.position(cell).is_some_and(is_at_edge));
            let label = format!("the {} border", grid.compass().name(*side));
            plan.restrictions.push(Restriction::new(edge, tiles.clone()).labelled(label));
        }
        for Limit { span, tiles, label, .. } in &world.limits {
            let inside = area::positions(window.clip(span, &cells)).flat_map(|at| grid.cell_at(at));
            plan.restrictions.push(Restriction::new(inside, tiles.clone()).labelled(label));
        }
        plan.restrictions.retain(|restriction| !restriction.cells().is_empty());
        for (span, tiles, factor) in &world.weights {
            let shown = window.clip(span, &cells);
            if shown.iter().all(|range| !range.is_empty()) {
                let from = shown.clone().map(|range| range.start.into());
                let area = Area { from, to: shown.map(|range| (range.end - 1).into()) };
                plan.constrain(&ConstraintSpec::Weight {
                    tiles: tiles.to_vec(),
                    factor: *factor,
                    area,
                })?;
            }
        }
        Ok(plan)
    }
}

impl<'a> WorldPlan<'a> {
    /// Makes what `name` [stands for](Model::tiles_named) a landmark, and returns the cell that
    /// holds it. Fails for an unknown name, or a position outside the bounds.
    pub fn pin(&mut self, position: WorldPosition, name: &str) -> Result<WorldPosition> {
        let (model, whole) = (self.model, self.whole());
        let cell = [0, 1, 2].map(|axis| position[axis].min(whole[axis].end - 1));
        let offset = [0, 1, 2].map(|axis| position[axis] - cell[axis]);
        let pattern = model.extent().map(|length| 0..i64::from(length));
        if !area::contains(&whole, cell) || !area::contains(&pattern, offset) {
            bail!(
                "the pin of {name} is outside the world; a bounded axis runs from 0 to one less than its length"
            );
        }
        let tiles = match model.named(name)? {
            Named::Values(values) => model.tiles_showing(&values, offset.map(|at| at as u32)),
            Named::Pattern(pattern) => pattern.into(),
        };
        let (span, label) = (cell.map(|at| at..at + 1), format!("the pin of {name}"));
        self.limits.push(Limit { span, stratum: None, tiles, label });
        Ok(cell)
    }

    /// The world's description, to adjust further or to build.
    pub fn builder(&self, seed: u64) -> Result<WorldBuilder> {
        let model = self.model;
        let mut builder = World::builder(model.rules.clone(), model.topology, seed);
        for (axis, length) in Axis::ALL.into_iter().zip(self.bounds) {
            builder =
                length.into_iter().fold(builder, |builder, length| builder.bound(axis, length));
        }
        for (side, tiles) in &model.borders {
            builder = builder.border(*side, tiles.clone());
        }
        for Limit { span, stratum, tiles, .. } in &self.limits {
            if let Some(axis) = *stratum {
                let Range { start, end } = span[axis.index()];
                builder = builder.stratum(axis, start as u32..end as u32, tiles.clone());
                continue;
            }
            for offset in area::positions(span.clone().map(|range| 0..length(&range) as u32)) {
                let position = [0, 1, 2].map(|axis| span[axis].start + i64::from(offset[axis]));
                builder = builder.landmark(position, tiles.clone());
            }
        }
        if self.weights.is_empty() {
            return Ok(builder);
        }
        let resolve = |(span, names, factor): &(Span, &[String], f64)| {
            Ok((span.clone(), model.all_named(names)?, *factor))
        };
        let weights = self.weights.iter().map(resolve).collect::<Result<Vec<_>>>()?;
        Ok(builder.weights(move |position, tile| {
            let here = weights
                .iter()
                .filter(|(span, tiles, _)| tiles.contains(tile) && area::contains(span, position));
            here.map(|(.., factor)| factor).product()
        }))
    }

    fn whole(&self) -> Span {
        let axes = self.model.topology.axes().len();
        [0, 1, 2].map(|axis| match self.bounds[axis] {
            Some(length) => 0..length.into(),
            None if axis < axes => ENDLESS,
            None => 0..1,
        })
    }

    fn span(&self, area: &Area, kind: &str) -> Result<Span> {
        let mut span = self.whole();
        for &axis in self.model.topology.axes() {
            let index = axis.index();
            span[index] = match (self.bounds[index], area.from[index], area.to[index]) {
                (Some(length), ..) => match area.along(axis, length) {
                    Ok(range) => range.start.into()..range.end.into(),
                    Err(outside) => {
                        bail!("this {kind} reaches {axis} = {outside}, outside the world")
                    }
                },
                (None, 0, -1) => ENDLESS,
                (None, from @ 0.., to @ 0..=MAX_COORDINATE) => from..to + 1,
                _ => bail!(
                    "this {kind} counts from the far side of {axis}, which is endless; bound that axis"
                ),
            };
        }
        Ok(span)
    }

    fn limit(&mut self, span: Span, tiles: TileGroup, label: String) -> Result<()> {
        let whole = self.whole();
        let is_slice = |axis: &Axis| {
            let spans = |other: usize| other == axis.index() || span[other] == whole[other];
            self.bounds[axis.index()].is_some() && (0..3).all(spans)
        };
        let stratum = Axis::ALL.into_iter().find(is_slice);
        let cells = span.iter().map(length).fold(1, u128::saturating_mul);
        if stratum.is_none() && cells > MAX_REGION_CELLS {
            bail!(
                "in a world, a region is either a slice of one bounded axis or has at most {MAX_REGION_CELLS} cells; bound an axis, or shrink this region"
            );
        }
        if cells > 0 {
            self.limits.push(Limit { span, stratum, tiles, label });
        }
        Ok(())
    }

    fn add_ground(&mut self) -> Result<()> {
        let Some(ground) = &self.model.ground else { return Ok(()) };
        let axis = ground.axis();
        let Some(height) = self.bounds[axis.index()] else {
            bail!("ground needs a world with a bottom, and {axis} is endless; bound that axis");
        };
        for (levels, tiles, label) in ground.strata(height) {
            let mut span = self.whole();
            span[axis.index()] = levels;
            self.limit(span, tiles.clone(), label.to_owned())?;
        }
        Ok(())
    }

    fn add_weight(&mut self, spec: &'a ConstraintSpec) -> Result<()> {
        let ConstraintSpec::Weight { tiles, factor, area } = spec else {
            bail!(
                "a {} cannot hold in a world, whose chunks are made apart from each other; remove it, or generate a finite map",
                spec.kind()
            );
        };
        self.weights.push((self.span(area, "weight")?, tiles, *factor));
        Ok(())
    }
}

fn length(range: &Range<i64>) -> u128 {
    (range.end - range.start).max(0) as u128
}
