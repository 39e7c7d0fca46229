//! The plans of the layers over the ground.

use wfc_core::{Problem, UpperLayer};
use wfc_grid::Position;
use wfc_tiles::{Footing, Restriction};

use super::Plan;
use crate::error::Result;
use crate::{Model, ValueId, ValueSet};

impl Model {
    /// Makes something for each upper layer from its model.
    pub(super) fn for_upper_layers<T>(&self, make: impl Fn(&Model) -> Result<T>) -> Result<Vec<T>> {
        self.upper_layers().iter().map(|layer| make(layer.model())).collect()
    }

    /// Gives the ground's problem those of the layers over it.
    pub(super) fn stack_problems(
        &self,
        ground: &mut Problem,
        upper: Vec<Problem>,
        footings: Vec<Footing>,
    ) {
        for ((layer, footing), problem) in self.upper_layers().iter().zip(footings).zip(upper) {
            // The ground is solved first, so it must know where something has to stand on it.
            for only in
                problem.restrictions.iter().filter(|only| !only.tiles().contains(footing.empty()))
            {
                let ground_for =
                    Restriction::new(only.cells().to_vec(), footing.ground_for(only.tiles()));
                let label = format!("the ground under {}", only.label().unwrap_or("a pin"));
                ground.restrictions.push(ground_for.labelled(label));
            }
            ground.upper_layers.push(UpperLayer {
                name: layer.name().to_owned(),
                problem,
                footing,
            });
        }
    }

    /// The layers and values that a pin of `name` is about, unless it is about the ground alone. A
    /// name that several layers have is the lowest one's, and `grass+flower` pins every layer.
    pub(super) fn upper_pins(&self, name: &str) -> Option<Vec<(usize, String)>> {
        match self.layers_with(|model| model.named(name).map(drop)) {
            Ok(found) => (found[0] > 0).then(|| vec![(found[0], name.to_owned())]),
            Err(_) => {
                let stack = self.find_stack(name)?.into_iter().zip(self.layers());
                Some(
                    stack
                        .map(|(value, model)| model.value_name(value).to_owned())
                        .enumerate()
                        .collect(),
                )
            }
        }
    }
}

impl Plan {
    /// The plans of the layers over the ground, lowest first.
    pub fn upper_layers(&self) -> &[Plan] {
        &self.upper_layers
    }

    /// The plan of one layer, counted from the ground, which is this plan. One too high is the top.
    pub fn layer_mut(&mut self, layer: usize) -> &mut Plan {
        match layer.min(self.upper_layers.len()).checked_sub(1) {
            Some(upper) => &mut self.upper_layers[upper],
            None => self,
        }
    }

    /// All that a solver needs, with the problems of the upper layers in it.
    pub fn into_problem(self) -> Problem {
        let Self { model, mut problem, wishes, upper_layers, footings, quotas, output, .. } = self;
        let implied = super::quota::implied_shares(&quotas, &output, &problem.rules);
        wishes.add_to(&mut problem, &model, implied);
        let upper = upper_layers.into_iter().map(|mut plan| {
            plan.wishes.is_upper_layer = true;
            plan.into_problem()
        });
        let upper = upper.collect();
        model.stack_problems(&mut problem, upper, footings);
        problem
    }

    /// The values that `names` stand for in each layer. Fails for a name that none has.
    pub(super) fn values_by_layer(&self, names: &[impl AsRef<str>]) -> Result<Vec<ValueSet>> {
        let mut values = vec![ValueSet::default(); 1 + self.upper_layers.len()];
        for name in names {
            for layer in self.model.layers_with(|model| model.values_named(&[name]).map(drop))? {
                values[layer].extend(self.model.layer(layer).values_named(&[name])?.iter());
            }
        }
        Ok(values)
    }

    /// Pins each upper layer at these positions as `value_at` says.
    pub(crate) fn require_above(
        &mut self,
        positions: &[Position],
        value_at: impl Fn(usize, Position) -> Option<ValueId>,
        label: &str,
    ) {
        for (upper, plan) in self.upper_layers.iter_mut().enumerate() {
            let mut places = std::collections::BTreeMap::<ValueId, Vec<Position>>::new();
            for &position in positions {
                if let Some(value) = value_at(upper, position) {
                    places.entry(value).or_default().push(position);
                }
            }
            for (value, positions) in places {
                plan.require(positions, &value.into(), label);
            }
        }
    }
}
