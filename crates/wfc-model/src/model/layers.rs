//! The layers over a model's ground, and which of them a name is in.

use std::collections::{BTreeMap, BTreeSet};

use wfc_tiles::{Footing, Pair, Rules, TileGroup, TileId};

use super::Model;
use crate::error::{ErrorKind, FormatError, Result};
use crate::{ValueId, bail};

/// What names call the lowest layer.
pub const GROUND: &str = "ground";

/// The name of an upper layer's tile that stands for nothing.
pub const EMPTY: &str = "empty";

/// The name of a stack is cut at this many pluses at most.
const MOST_WORDS: usize = 64;

/// A layer over the ground, with rules of its own. It is solved after those under it.
#[derive(Clone, Debug)]
pub struct Layer {
    model: Model,
    empty: TileId,
    stands: Vec<Stand>,
    /// How many layers of its example the ground has fused, and so how many words its names have.
    ground_words: usize,
}

/// Some tiles, and some of those of one lower layer that they may stand on.
#[derive(Clone, Debug)]
struct Stand {
    tiles: TileGroup,
    layer: usize,
    under: TileGroup,
}

impl Layer {
    /// A layer whose tiles may stand on anything, until [told otherwise](Self::stand_on).
    ///
    /// # Errors
    /// When the model has no tile called [`EMPTY`], or has patterns or layers of its own.
    pub fn new(name: &str, mut model: Model) -> Result<Self> {
        if model.patterns().is_some() || !model.upper_layers().is_empty() {
            bail!(Unsupported, "a layer's tiles cannot be patterns, or have layers of their own");
        }
        let empty = model.rules().find(EMPTY).ok_or("a layer needs a tile called \"empty\"")?;
        model.data_mut().layer_name = Some(name.to_owned());
        Ok(Self { model, empty, stands: Vec::new(), ground_words: 1 })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.model.layer_name()
    }

    /// Its rules.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Puts in other rules, which start with the same tiles.
    pub fn set_model(&mut self, mut model: Model) {
        model.data_mut().layer_name = self.model.data().layer_name.clone();
        self.model = model;
    }

    /// The value that stands for nothing.
    pub fn empty(&self) -> ValueId {
        ValueId::new(self.empty.index())
    }

    /// Lets `tiles` stand on what `name` stands for in the layers `below`, and from then on only on
    /// what they are allowed. Fails for an unknown name.
    pub fn stand_on(&mut self, tiles: &TileGroup, below: &Model, name: &str) -> Result<()> {
        for layer in below.layers_with(|model| model.named(name).map(drop))? {
            let under = below.layer(layer).tiles_named(name)?;
            self.stands.push(Stand { tiles: tiles.clone(), layer, under });
        }
        Ok(())
    }

    /// Lets each tile stand on what it stands on in the examples of this layer and those `below`,
    /// and on the variations of that. The layer may also be empty everywhere, so that it fits any
    /// ground.
    pub fn learn_footing(&mut self, below: &Model) -> Result<()> {
        let words = below.values().map(|value| below.value_name(value).split('+').count());
        self.ground_words = words.max().unwrap_or(1);
        let empty = self.empty;
        self.model.edit(|builder| {
            builder
                .compass()
                .sides()
                .try_for_each(|side| builder.allow(Pair::new(empty, side, empty)))?;
            Ok(())
        })?;
        let mut seen = BTreeMap::<(u16, usize), BTreeSet<u16>>::new();
        for (index, example) in self.model.examples().iter().enumerate() {
            for (cell, &tile) in example.values().iter().enumerate() {
                let value_in = |layer| {
                    let example = below.layer(layer).examples().get(index)?;
                    example.values().get(cell).copied()
                };
                let top = (0..below.layers().count()).rev().find_map(|layer| {
                    let value = value_in(layer)?;
                    let is_empty = below.empty_of(layer) == Some(ValueId::new(value.into()));
                    (!is_empty).then_some((layer, value))
                });
                if let Some((layer, value)) = top {
                    seen.entry((tile, layer)).or_default().insert(value);
                }
            }
        }
        let fills = fills(below.rules());
        for ((tile, layer), under) in seen {
            let mut under: TileGroup = under.into_iter().map(|at| TileId::new(at.into())).collect();
            for fill in fills.iter().filter(|_| layer == 0) {
                if !fill.is_disjoint(&under) {
                    under = under.union(fill);
                }
            }
            self.stands.push(Stand { tiles: TileId::new(tile.into()).into(), layer, under });
        }
        Ok(())
    }
}

/// The variations of each plain surface, such as the kinds of grass: a tile that can surround
/// itself, with every tile that it can surround.
///
/// An example shows a tree on only one arrangement of them, which would hardly ever come again.
fn fills(rules: &Rules) -> Vec<TileGroup> {
    let sides = rules.compass().sides();
    let surrounds = |plain, tile| sides.clone().all(|side| rules.allows(plain, side, tile));
    let plain = rules.tiles().filter(|&tile| surrounds(tile, tile));
    plain.map(|plain| rules.tiles().filter(|&tile| surrounds(plain, tile)).collect()).collect()
}

impl Model {
    /// Puts a layer over those so far.
    ///
    /// # Errors
    /// When its name is taken, its cells are of another kind, or the ground is of patterns.
    pub fn add_layer(&mut self, layer: Layer) -> Result<()> {
        if self.patterns().is_some() {
            bail!(
                Unsupported,
                "a layer cannot lie over patterns; give the example no pattern size"
            );
        }
        if layer.model.rules().compass() != self.rules().compass() {
            bail!("the layer \"{}\" has another kind of cell than the ground", layer.name());
        }
        if self.layers().any(|model| model.layer_name() == layer.name()) {
            bail!("there is already a layer called \"{}\"", layer.name());
        }
        self.data_mut().upper_layers.push(layer);
        Ok(())
    }

    /// Takes off the layers over the ground, to change them and put them back.
    pub fn take_upper_layers(&mut self) -> Vec<Layer> {
        std::mem::take(&mut self.data_mut().upper_layers)
    }

    /// The layers over the ground, lowest first. All else that a model says is about the ground.
    pub fn upper_layers(&self) -> &[Layer] {
        &self.data().upper_layers
    }

    /// This model, then that of each layer over it.
    pub fn layers(&self) -> impl Iterator<Item = &Model> + Clone {
        std::iter::once(self).chain(self.upper_layers().iter().map(Layer::model))
    }

    /// The name of the layer that this model is for: [`GROUND`], unless it is a [`Layer`]'s.
    pub fn layer_name(&self) -> &str {
        self.data().layer_name.as_deref().unwrap_or(GROUND)
    }

    pub(crate) fn layer(&self, layer: usize) -> &Model {
        layer.checked_sub(1).map_or(self, |upper| self.upper_layers()[upper].model())
    }

    /// The model of one layer, counted from the ground, which is this model. One too high is the top.
    pub fn layer_mut(&mut self, layer: usize) -> &mut Model {
        match layer.min(self.upper_layers().len()).checked_sub(1) {
            Some(upper) => &mut self.data_mut().upper_layers[upper].model,
            None => self,
        }
    }

    pub(crate) fn empty_of(&self, layer: usize) -> Option<ValueId> {
        Some(self.upper_layers().get(layer.checked_sub(1)?)?.empty())
    }

    /// What the tiles of each upper layer may stand on.
    pub fn footings(&self) -> Result<Vec<Footing>> {
        let mut footings: Vec<Footing> = Vec::new();
        for Layer { model, empty, stands, .. } in self.upper_layers() {
            let rules = model.rules();
            let mut footing = match footings.last() {
                Some(below) => below.next(rules, *empty)?,
                None => Footing::over_ground(self.rules(), rules, *empty)?,
            };
            for Stand { tiles, layer, under } in stands {
                let lower = self.layers().nth(*layer).ok_or("a layer under this one is gone")?;
                let under = lower.rules().with_copies(under.clone());
                footing.allow(rules.with_copies(tiles.clone()), *layer, under)?;
            }
            footings.push(footing);
        }
        Ok(footings)
    }

    /// The numbers of the layers for whose models `check` succeeds, of which there is at least one.
    /// The ground is 0.
    ///
    /// # Errors
    /// When it fails for all. The error is that of a layer which knew the names, if one did.
    pub fn layers_with(&self, check: impl Fn(&Model) -> Result<()>) -> Result<Vec<usize>> {
        let outcomes: Vec<Result<()>> = self.layers().map(check).collect();
        let found: Vec<usize> = (0..outcomes.len()).filter(|&at| outcomes[at].is_ok()).collect();
        let errors = outcomes.into_iter().filter_map(Result::err);
        match errors.min_by_key(|error| error.kind() == ErrorKind::UnknownName) {
            Some(error) if found.is_empty() => Err(error),
            _ => Ok(found),
        }
    }

    /// Like [`layers_with`](Self::layers_with), for what must be about one layer. `noun` is what
    /// the error calls that, when several would do.
    pub fn layer_with(&self, noun: &str, check: impl Fn(&Model) -> Result<()>) -> Result<usize> {
        match self.layers_with(check)?[..] {
            [first, second, ..] => {
                let [first, second] = [first, second].map(|layer| self.layer(layer).layer_name());
                bail!(
                    "this {noun} could be about the layer \"{first}\" or \"{second}\"; put one before the name, as in \"{second}:NAME\""
                )
            }
            ref found => Ok(found[0]),
        }
    }

    /// The error for a name that this layer lacks and one over it has.
    pub(super) fn misplaced(&self, name: &str) -> Option<FormatError> {
        let layer = self.upper_layers().iter().find(|layer| layer.model.named(name).is_ok())?;
        let (own, other) = (self.layer_name(), layer.name());
        let cause = format!("\"{name}\" is in the layer \"{other}\", and this is about \"{own}\"");
        Some(FormatError::new(ErrorKind::UnknownName, cause))
    }

    /// A name for a value in each layer, such as `grass+flower`. Empty layers on top are left out.
    pub fn stack_name(&self, stack: &[ValueId]) -> String {
        let is_filled = |&layer: &usize| self.empty_of(layer) != Some(stack[layer]);
        let used = (0..stack.len()).rfind(is_filled).map_or(0, |top| top + 1);
        let mut words: Vec<&str> = Vec::new();
        for (model, &value) in self.layers().zip(&stack[..used]) {
            if !words.is_empty() {
                let missing = self.ground_words().saturating_sub(words.len());
                words.extend(std::iter::repeat_n(EMPTY, missing));
            }
            words.extend(model.value_name(value).split('+'));
        }
        words.join("+")
    }

    fn ground_words(&self) -> usize {
        self.upper_layers().first().map_or(1, |layer| layer.ground_words)
    }

    /// The reverse of [`stack_name`](Self::stack_name): a value for every layer.
    pub fn find_stack(&self, name: &str) -> Option<Vec<ValueId>> {
        self.find_stack_from(0, &name.splitn(MOST_WORDS, '+').collect::<Vec<_>>())
    }

    fn find_stack_from(&self, layer: usize, words: &[&str]) -> Option<Vec<ValueId>> {
        let Some(model) = self.layers().nth(layer) else {
            return words.is_empty().then(Vec::new);
        };
        if words.is_empty() {
            return (layer..self.layers().count()).map(|layer| self.empty_of(layer)).collect();
        }
        // A name may have a plus of its own, so any number of words may be this layer's.
        let usual = if layer == 0 { self.ground_words().min(words.len()) } else { 1 };
        (usual..=words.len()).chain(1..usual).find_map(|taken| {
            let own = words[..taken].join("+");
            let trimmed = || model.find_value(own.trim().trim_end_matches("+empty"));
            let value = model.find_value(own.trim()).or_else(trimmed)?;
            Some([vec![value], self.find_stack_from(layer + 1, &words[taken..])?].concat())
        })
    }
}
