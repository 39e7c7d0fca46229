//! What a rules file means in an endless world, and in a window onto one.

use std::ops::Range;

use wfc_core::Problem;
use wfc_grid::{Axis, MAX_COORDINATE, Position, Region, Shape, Topology, WorldPosition};
use wfc_tiles::{Footing, TileGroup};
use wfc_world::{World, WorldBuilder};

use super::Plan;
use super::wishes::Wishes;
use crate::Window;
use crate::error::Result;
use crate::model::Named;
use crate::model::spec::{Site, WorldEffect, weights};
use crate::{Area, ConstraintSpec, Model, Request, bail};

/// A region with an end on every side becomes a landmark for each cell, up to this many.
const MAX_REGION_CELLS: usize = 1 << 16;

/// A box of a world. Unlike a [`Region`], it may be endless.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Span([Range<i64>; 3]);

impl Span {
    fn contains(&self, position: WorldPosition) -> bool {
        self.0.iter().zip(&position).all(|(range, at)| range.contains(at))
    }

    /// The part that lies in `map`, counted from the map's origin.
    fn within(&self, map: &Region) -> Region {
        Region::spanning([0, 1, 2].map(|axis| {
            let local =
                |at: i64| at.saturating_sub(map.origin[axis]).clamp(0, map.size[axis].into());
            local(self.0[axis].start)..local(self.0[axis].end)
        }))
    }
}

/// A model's rules in a world of given bounds; [`Model::plan_world`] makes one.
#[derive(Clone, Debug)]
pub struct WorldPlan {
    model: Model,
    /// In cells, of which a pattern model has fewer than pixels.
    bounds: [Option<u32>; 3],
    limits: Vec<Limit>,
    weights: Vec<Weight>,
    wishes: Wishes,
    upper_layers: Vec<(WorldPlan, Footing)>,
}

/// A factor on the weights of some tiles in a box.
#[derive(Clone, Debug)]
struct Weight {
    span: Span,
    tiles: TileGroup,
    factor: f64,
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
    pub fn plan_world(&self, bounds: [Option<u32>; 3]) -> Result<WorldPlan> {
        if bounds[2].is_some() && self.topology() != Topology::Cube {
            bail!("these rules are flat, so they have no z to bound");
        }
        self.check_pieces_fit(bounds, "the world")?;
        let mut upper_layers = self.for_upper_layers(|layer| layer.plan_world(bounds))?;
        upper_layers.iter_mut().for_each(|layer| layer.wishes.is_upper_layer = true);
        let upper_layers = upper_layers.into_iter().zip(self.footings()?).collect();
        let extent = self.extent();
        let least = [0, 1, 2].map(|axis| bounds[axis].unwrap_or(extent[axis]));
        let cells = self.grid_shape(least, [false; 3])?.size();
        let bounds = [0, 1, 2].map(|axis| bounds[axis].map(|_| cells[axis]));
        let mut plan = WorldPlan {
            model: self.clone(),
            bounds,
            limits: Vec::new(),
            weights: Vec::new(),
            wishes: Wishes::default(),
            upper_layers,
        };
        plan.add_ground()?;
        for zone in &self.demands().zones {
            let tiles = self.tiles_showing(&zone.values, [0; 3]);
            let span = plan.span(&zone.area, zone.kind.noun());
            span.and_then(|span| plan.limit(span, tiles, zone.to_string()))
                .map_err(|error| error.at(&zone.origin))?;
        }
        for (spec, origin) in &self.demands().constraints {
            plan.constrain_own_layer(spec).map_err(|error| error.at(origin))?;
        }
        plan.wishes.end_rules();
        Ok(plan)
    }

    /// What a window of these cells must hold: only what the world does there.
    pub(crate) fn plan_window(&self, cells: Shape, window: &Window) -> Result<Plan> {
        let world = self.plan_world(window.bounds)?;
        let mut plan = Plan::bare(self, cells.into(), cells)?;
        let (grid, whole) = (plan.grid().clone(), world.whole());
        let shown = Region { origin: window.origin, size: cells.size() };
        if whole.within(&shown) != cells.region() {
            bail!("this map reaches outside the bounds of its world");
        }
        // A window's edge may cut a piece, and only the world's may not.
        plan.problem.restrictions.clear();
        for (side, tiles) in self.demands().borders.iter().chain(&self.rules().uncut_tiles()) {
            let is_at_edge = |position: Position| {
                let here = shown.world_position(position);
                let step = self.topology().step(here, *side).unwrap_or_default();
                !whole.contains([0, 1, 2].map(|axis| here[axis] + step[axis]))
            };
            let mut edge = grid.border(*side);
            edge.retain(|&cell| grid.position(cell).is_some_and(is_at_edge));
            let label = format!("the {} border", grid.compass().name(*side));
            plan.require_tiles(edge, tiles.clone(), &label);
        }
        let cells_in = |span: &Span| {
            Site::positions(span.within(&shown)).flat_map(|at| grid.cell_at(at)).collect()
        };
        for Limit { span, tiles, label, .. } in &world.limits {
            plan.require_tiles(cells_in(span), tiles.clone(), label);
        }
        for Weight { span, tiles, factor } in &world.weights {
            let weights = weights(tiles.clone(), *factor, Some(cells_in(span)));
            plan.problem.biases.push(Box::new(weights));
        }
        plan.problem.placement.origin = window.origin;
        plan.wishes = world.wishes;
        plan.upper_layers = self.for_upper_layers(|layer| layer.plan_window(cells, window))?;
        Ok(plan)
    }
}

impl WorldPlan {
    /// Makes what `name` [stands for](Model::tiles_named) a landmark, and returns the cell that
    /// holds it. Fails for an unknown name, or a position outside the bounds.
    pub fn pin(&mut self, position: WorldPosition, name: &str) -> Result<WorldPosition> {
        let Some(pins) = self.model.upper_pins(name) else {
            return self.pin_own_layer(position, name);
        };
        for (layer, name) in pins {
            self.layer_mut(layer).pin_own_layer(position, &name)?;
        }
        Ok(position)
    }

    fn layer_mut(&mut self, layer: usize) -> &mut Self {
        match layer.checked_sub(1) {
            Some(upper) => &mut self.upper_layers[upper].0,
            None => self,
        }
    }

    fn pin_own_layer(&mut self, position: WorldPosition, name: &str) -> Result<WorldPosition> {
        let (model, whole) = (&self.model, self.whole());
        let cell = [0, 1, 2].map(|axis| position[axis].min(whole.0[axis].end - 1));
        let offset = [0, 1, 2].map(|axis| position[axis].saturating_sub(cell[axis]));
        let pattern = Region::of_size(model.extent());
        if !whole.contains(cell) || !pattern.contains(offset) {
            bail!(
                "the pin of {name} is outside the world; a bounded axis runs from 0 to one less than its length"
            );
        }
        let tiles = match model.named(name)? {
            Named::Values(values) => {
                model.tiles_showing(&model.pinned(values), offset.map(|at| at as u32))
            }
            Named::Pattern(pattern) => pattern.into(),
        };
        let (span, label) = (Span(cell.map(|at| at..at + 1)), format!("the pin of {name}"));
        self.limits.push(Limit { span, stratum: None, tiles, label });
        Ok(cell)
    }

    /// Adds a request's pins and wishes, but not its guide, like [`Plan::add`].
    ///
    /// # Errors
    /// When it does not fit the rules, or has what an endless world cannot hold.
    pub fn add(&mut self, request: &Request) -> Result<()> {
        if request.start.is_some() || !request.bans.is_empty() {
            bail!(
                Unsupported,
                "a world takes no start map and no bans; use pins, or a weight of 0"
            );
        }
        for (position, name) in &request.pins {
            self.pin(position.map(i64::from), name)?;
        }
        request.specs().try_for_each(|spec| self.constrain(&spec))
    }

    /// Adds a constraint. Fails for one that spans cells, which an endless world cannot hold.
    pub fn constrain(&mut self, spec: &ConstraintSpec) -> Result<()> {
        let layers = spec.layers(&self.model)?;
        layers.into_iter().try_for_each(|layer| self.layer_mut(layer).constrain_own_layer(spec))
    }

    fn constrain_own_layer(&mut self, spec: &ConstraintSpec) -> Result<()> {
        match spec.world_effect(&self.model)? {
            WorldEffect::Weight { tiles, factor, area } => {
                let span = self.span(&area, spec.kind().noun())?;
                self.weights.push(Weight { span, tiles, factor });
            }
            WorldEffect::Wish(wish) => {
                let mut wishes = self.wishes.clone();
                wishes.add(wish, &self.model, |area| self.finite_region(area))?;
                self.wishes = wishes;
            }
        }
        Ok(())
    }

    /// The world's description, to adjust further or to build.
    pub fn builder(&self, seed: u64) -> Result<WorldBuilder> {
        let rules = self.model.rules().compiled().clone();
        let mut builder = World::builder(rules, self.model.topology(), seed);
        for (axis, bound) in Axis::ALL.into_iter().zip(self.bounds) {
            if let Some(length) = bound {
                builder = builder.bound(axis, length);
            }
        }
        Ok(self.add_to(builder))
    }

    /// Adds all but the bounds to a builder.
    pub(super) fn add_to(&self, mut builder: WorldBuilder) -> WorldBuilder {
        for (side, tiles) in &self.model.demands().borders {
            builder = builder.border(*side, tiles.clone());
        }
        for Limit { span, stratum, tiles, .. } in &self.limits {
            if let Some(axis) = *stratum {
                let Range { start, end } = span.0[axis.index()];
                builder = builder.stratum(axis, start as u32..end as u32, tiles.clone());
                continue;
            }
            for position in Region::spanning(span.0.clone()).positions() {
                builder = builder.landmark(position, tiles.clone());
            }
        }
        for (layer, footing) in &self.upper_layers {
            // The ground is made first, so it must know where something has to stand on it.
            for Limit { span, stratum, tiles, .. } in &layer.limits {
                if stratum.is_none() && !tiles.contains(footing.empty()) {
                    for position in Region::spanning(span.0.clone()).positions() {
                        builder = builder.landmark(position, footing.ground_for(tiles));
                    }
                }
            }
            let bare =
                World::builder(layer.model.rules().compiled().clone(), self.model.topology(), 0);
            builder = builder.upper_layer(layer.add_to(bare), footing.clone());
        }
        builder = self.add_wishes(builder);
        if self.weights.is_empty() {
            return builder;
        }
        let weights = self.weights.clone();
        builder.weights(move |position, tile| {
            let applies =
                |weight: &&Weight| weight.tiles.contains(tile) && weight.span.contains(position);
            weights.iter().filter(applies).map(|weight| weight.factor).product()
        })
    }

    fn add_wishes(&self, mut builder: WorldBuilder) -> WorldBuilder {
        let (model, wishes, seed) = (&self.model, &self.wishes, builder.seed());
        for (tiles, factor) in &wishes.factors {
            builder = builder.reweigh(tiles, *factor);
        }
        // Both were checked as each wish came.
        let own = model.rules().compiled();
        let rules = wishes.reweighted(own).unwrap_or_else(|_| own.clone());
        let shares = wishes.shares(&rules).ok().flatten();
        let trial = |shape: Shape| Problem::new(shape, rules.clone());
        let guide =
            shares.map(|shares| shares.for_world(model.topology(), self.bounds, seed, trial));
        for term in wishes.terms(model, Some(seed)).into_iter().chain(guide.map(Into::into)) {
            builder = builder.prefer(term);
        }
        wishes.passes.into_iter().fold(builder, WorldBuilder::refine)
    }

    /// The box of a sketch, which cannot be stretched without end.
    fn finite_region(&self, area: &Area) -> Result<Region> {
        let span = self.span(area, "guide")?;
        if span.0.iter().any(|range| range.end - range.start > u32::MAX.into()) {
            bail!(
                Unsupported,
                "a sketch cannot be stretched over an endless axis; bound the world, or give the guide a box with \"from\" and \"to\" in the rules"
            );
        }
        Ok(Region::spanning(span.0))
    }

    fn whole(&self) -> Span {
        let axes = self.model.topology().axes().len();
        Span([0, 1, 2].map(|axis| match self.bounds[axis] {
            Some(length) => 0..length.into(),
            None if axis < axes => -MAX_COORDINATE..MAX_COORDINATE + 1,
            None => 0..1,
        }))
    }

    fn span(&self, area: &Area, noun: &str) -> Result<Span> {
        let mut span = self.whole();
        for &axis in self.model.topology().axes() {
            let index = axis.index();
            span.0[index] = match (self.bounds[index], area.from[index], area.to[index]) {
                (Some(length), ..) => match area.along(axis, length) {
                    Ok(range) => range.start.into()..range.end.into(),
                    Err(outside) => {
                        bail!("this {noun} reaches {axis} = {outside}, outside the world")
                    }
                },
                (None, 0, -1) => continue,
                (None, from @ 0.., to @ 0..=MAX_COORDINATE) => from..to + 1,
                _ => bail!(
                    "this {noun} counts from the far side of {axis}, which is endless; bound that axis"
                ),
            };
        }
        Ok(span)
    }

    fn limit(&mut self, span: Span, tiles: TileGroup, label: String) -> Result<()> {
        let whole = self.whole();
        let is_slice = |axis: &Axis| {
            let spans = |other: usize| other == axis.index() || span.0[other] == whole.0[other];
            self.bounds[axis.index()].is_some() && (0..3).all(spans)
        };
        let stratum = Axis::ALL.into_iter().find(is_slice);
        let cells = Region::spanning(span.0.clone()).volume();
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
        let model = self.model.clone();
        let Some(ground) = model.ground() else { return Ok(()) };
        let axis = ground.axis();
        let Some(height) = self.bounds[axis.index()] else {
            bail!("ground needs a world with a bottom, and {axis} is endless; bound that axis");
        };
        for (levels, tiles, label) in ground.strata(height) {
            let mut span = self.whole();
            span.0[axis.index()] = levels;
            self.limit(span, tiles.clone(), label.to_owned())?;
        }
        Ok(())
    }
}
