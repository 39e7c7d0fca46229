//! A model's rules as something that a solver or a world can be made from.

use wfc_core::{Problem, Ruleset, WfcError};
use wfc_grid::{Grid, Topology};
use wfc_tiles::Restriction;
use wfc_world::{World, WorldBuilder, WorldRules};

use super::wishes::Wishes;
use crate::error::Result;
use crate::model::spec::{Effect, Site};
use crate::{Model, ModelRules, bail};

impl Ruleset for ModelRules {
    fn into_problem(self, grid: Grid) -> Result<Problem, WfcError> {
        self.check_grid(&grid)?;
        let model = Model(self);
        let problem = match grid.shape().copied() {
            Some(cells) => model.plan_on(grid, cells).map(super::Plan::into_problem),
            None => model.problem_on_graph(grid),
        };
        problem.map_err(|error| WfcError::InitializationFailed(error.to_string()))
    }
}

impl WorldRules for ModelRules {
    fn into_builder(self, topology: Topology, seed: u64) -> WorldBuilder {
        let builder = World::builder(self.compiled().clone(), topology, seed);
        let model = Model(self);
        builder.once_bounded(move |builder, bounds| {
            // A builder's bounds count cells, and a plan's the positions that those cover.
            let covered =
                |axis: usize| Some(bounds[axis]?.saturating_add(model.extent()[axis] - 1));
            let plan = model.plan_world([0, 1, 2].map(covered));
            Ok(plan.map_err(|error| error.to_string())?.add_to(builder))
        })
    }
}

impl Model {
    /// All that the model asks, on a grid that has no coordinates.
    fn problem_on_graph(&self, grid: Grid) -> Result<Problem> {
        if self.ground().is_some() {
            bail!("ground needs a grid with a bottom, and a general graph has none");
        }
        let mut problem = Problem::new(grid.clone(), self.rules().compiled().clone());
        let (site, mut wishes) = (Site::Graph { cells: grid.cell_count() }, Wishes::default());
        let only = |tiles, label: &str| Restriction::new(grid.cells(), tiles).labelled(label);
        let borders = self.border_restrictions(&grid);
        problem.restrictions.extend(borders.filter(|border| !border.cells().is_empty()));
        for zone in &self.demands().zones {
            site.cells_in(&zone.area, zone.kind.noun()).map_err(|error| error.at(&zone.origin))?;
            let tiles = self.tiles_showing(&zone.values, [0; 3]);
            problem.restrictions.push(only(tiles, &zone.to_string()));
        }
        for (spec, origin) in &self.demands().constraints {
            for effect in spec.effects(self, site).map_err(|error| error.at(origin))? {
                match effect {
                    Effect::Constraint(constraint) => problem.constraints.push(constraint),
                    Effect::Bias(bias) => problem.biases.push(bias),
                    Effect::Wish(wish) => {
                        let nowhere = |_: &_| {
                            Err("a sketch needs coordinates, and a general graph has none".into())
                        };
                        wishes.add(wish, self, nowhere).map_err(|error| error.at(origin))?;
                    }
                    Effect::Only(tiles, label) => problem.restrictions.push(only(tiles, label)),
                    Effect::AtRisk(..) | Effect::Quota { .. } => {}
                }
            }
        }
        wishes.add_to(&mut problem, self, None);
        let upper = self.for_upper_layers(|layer| layer.problem_on_graph(grid.clone()))?;
        self.stack_problems(&mut problem, upper, self.footings()?);
        Ok(problem)
    }
}
