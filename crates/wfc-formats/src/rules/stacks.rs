//! Layers as one: what a format sees that has room for just one value in a cell.

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wfc_model::{Model, Result, ValueId, ValueSet, bail};
use wfc_render::Atlas;
use wfc_tiles::{MAX_TILES, Map, RulesBuilder, TileId};

use super::{Art, Look, RulesFile};

/// A value in each layer, from the ground up.
pub(crate) type Stack = Vec<ValueId>;

/// Rules whose values are stacks of another file's layers. They have names and art, and no pairs.
#[derive(Debug)]
pub struct Flattened {
    /// The stacks as rules.
    pub rules: RulesFile,
    /// The map in those terms.
    pub map: Map,
}

impl RulesFile {
    /// This file's ground, then each layer over it.
    pub fn layers(&self) -> impl Iterator<Item = &RulesFile> + Clone {
        std::iter::once(self).chain(&self.upper_layers)
    }

    /// The rules that these were flattened from, or else these.
    pub(crate) fn layered(&self) -> &RulesFile {
        self.layered.as_deref().unwrap_or(self)
    }

    /// The values that show what `name` stands for, in any layer. Fails for an unknown name.
    /// A piece shows only at its anchor.
    pub(crate) fn values_showing(&self, name: &str) -> Result<ValueSet> {
        let layered = &self.layered().model;
        if layered.upper_layers().is_empty() {
            return Ok(layered.pinned(layered.values_named(&[name])?));
        }
        layered.layers_with(|layer| layer.values_named(&[name]).map(drop))?;
        let named: Vec<_> = layered
            .layers()
            .map(|layer| layer.pinned(layer.values_named(&[name]).unwrap_or_default()))
            .collect();
        let shows = |&value: &ValueId| {
            let stack = layered.find_stack(self.model.value_name(value)).unwrap_or_default();
            stack.iter().zip(&named).any(|(&value, named)| named.contains(value))
        };
        Ok(self.model.values().filter(shows).collect())
    }

    /// Gives the looks of each upper layer the model that the layer now has.
    pub(crate) fn share_layers(&mut self) {
        for (looks, layer) in self.upper_layers.iter_mut().zip(self.model.upper_layers()) {
            looks.model = layer.model().clone();
        }
    }

    /// A map with layers as a map of one, in which each stack is a tile. It is `None` for a map
    /// that has only the ground. The art is read at once if it `is_drawn`.
    ///
    /// # Errors
    /// When the map's layers are not these rules', or it has more than [`MAX_TILES`] stacks.
    pub fn flatten(&self, map: &Map, is_drawn: bool) -> Result<Option<Flattened>> {
        if map.upper_layers().is_empty() {
            return Ok(None);
        }
        self.check_layers(map)?;
        // Layer by layer, each stack so far and a tile over it make a stack.
        let mut stacks: Vec<Stack> = self.model.values().map(|value| vec![value]).collect();
        let mut tiles = map.tiles().to_vec();
        for layer in map.upper_layers() {
            let mut pairs = IndexSet::<_, FxBuildHasher>::default();
            for (stack, &over) in tiles.iter_mut().zip(layer.tiles()) {
                *stack = TileId::new(pairs.insert_full((*stack, over)).0);
            }
            check_count(pairs.len())?;
            let stack = |(under, over): (TileId, TileId)| {
                [&stacks[under.index()][..], &[ValueId::new(over.index())]].concat()
            };
            stacks = pairs.into_iter().map(stack).collect();
        }
        let rules = self.of_stacks(&stacks, is_drawn)?;
        let map = Map::new(map.grid(), rules.model.rules().clone(), tiles)?;
        Ok(Some(Flattened { rules, map }))
    }

    /// Fails unless each of a map's layers is of the same layer here.
    pub(crate) fn check_layers(&self, map: &Map) -> Result<()> {
        if !map.upper_layers().is_empty() && map.upper_layers().len() != self.upper_layers.len() {
            bail!("the map has other layers than {}", self.model.source().display());
        }
        self.model.layers().zip(map.layers()).try_for_each(|(model, map)| model.show(map).map(drop))
    }

    /// Every stack in which each tile may stand on what is under it.
    pub(crate) fn allowed_stacks(&self) -> Result<Vec<Stack>> {
        let mut stacks: Vec<Stack> = self.model.values().map(|value| vec![value]).collect();
        for footing in self.model.footings()? {
            let mut higher = Vec::new();
            for stack in &stacks {
                let over = footing.allowed(|layer| TileId::new(stack[layer].index())).iter();
                higher
                    .extend(over.map(|tile| [&stack[..], &[ValueId::new(tile.index())]].concat()));
                check_count(higher.len())?;
            }
            stacks = higher;
        }
        Ok(stacks)
    }

    /// Rules in which value K is stack K.
    pub(crate) fn of_stacks(&self, stacks: &[Stack], is_drawn: bool) -> Result<RulesFile> {
        let mut builder = RulesBuilder::new(self.model.topology());
        for stack in stacks {
            builder.add_tile(self.model.stack_name(stack), 1.0)?;
        }
        let model = Model::new(self.model.source(), self.model.topology(), builder.compile()?)?;
        let atlas = OnceLock::new();
        if is_drawn {
            let layers = self.layers().map(RulesFile::atlas).collect::<Result<Vec<_>>>();
            _ = atlas.set(layers.map(|layers| Atlas::stacked(&layers, stacks)));
        }
        Ok(RulesFile {
            model,
            looks: stacks.iter().map(|stack| self.look_of(stack)).collect(),
            plain_size: self.plain_size,
            project: self.shared_project().cloned(),
            included: Vec::new(),
            upper_layers: Vec::new(),
            layered: Some(Box::new(self.clone())),
            near_misses: Vec::new(),
            files: Arc::clone(&self.files),
            atlas,
        })
    }

    /// The glyph and colour of the highest tile that shows, and the project's tiles of all.
    fn look_of(&self, stack: &[ValueId]) -> Look {
        let mut look = self.looks[stack[0].index()].clone();
        for (upper, (file, value)) in self.upper_layers.iter().zip(&stack[1..]).enumerate() {
            if *value == self.model.upper_layers()[upper].empty() {
                continue;
            }
            let over = &file.looks[value.index()];
            look.glyph = over.glyph.clone();
            look.colour = if matches!(over.art, Art::Plain) {
                Some(file.plain_colour(*value))
            } else {
                over.colour
            };
            if let (Art::Stack(numbers), Some(over)) = (&mut look.art, over.art.stack()) {
                numbers.iter_mut().zip(over).for_each(|(number, over)| *number |= over);
            }
        }
        look
    }
}

fn check_count(stacks: usize) -> Result<()> {
    if stacks > MAX_TILES {
        bail!(
            TooLarge,
            "the layers stack in more than {MAX_TILES} ways, which this kind of file cannot tell apart; use a .json or Tiled map"
        );
    }
    Ok(())
}
