//! Changing a model's tiles, and adding those of another.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wfc_grid::{Grid, Shape, Side};
use wfc_tiles::{Pair, Reversible, Rules, RulesBuilder, Stamp, TileGroup, TileId, Transform};

use super::{Model, settle};
use crate::error::{Origin, Result};
use crate::{ValueId, ValueSet, bail};

impl Model {
    /// Changes the rules through a builder, which may add tiles. Those get their names.
    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut RulesBuilder) -> Result<()>,
    ) -> Result<()> {
        let mut builder = RulesBuilder::from(Rules::clone(self.rules()));
        change(&mut builder)?;
        let rules = Arc::new(builder.compile()?);
        if self.patterns().is_none() {
            let names = rules.tiles().map(|tile| rules.name(tile).into_owned());
            self.data_mut().labels.names = names.collect();
        }
        self.data_mut().rules = rules;
        Ok(())
    }

    fn refuse_patterns(&self, what: &str) -> Result<()> {
        if self.patterns().is_some() {
            bail!(Unsupported, "{what} cannot be added to patterns; paint it into the example");
        }
        Ok(())
    }

    /// Adds the tiles and tags of another model, but not its borders, regions or constraints. Where
    /// both have edge labels, their tiles meet by them. Returns the first of the new tiles.
    ///
    /// # Errors
    /// When either is of patterns, their cells differ, or a name is in both.
    pub fn append(&mut self, other: &Model) -> Result<TileId> {
        self.refuse_patterns("a tile")?;
        other.refuse_patterns("a tile")?;
        let known = self.rules().tile_count();
        let meeting = self.pairs_by_label(other);
        self.edit(|builder| {
            builder.append(other.rules())?;
            meeting.into_iter().try_for_each(|pair| builder.allow(pair))?;
            Ok(())
        })?;
        for (tag, values) in &other.data().labels.tags {
            self.add_tag(tag, values.iter().map(|value| ValueId::new(known + value.index())));
        }
        let count = self.rules().tile_count();
        let data = self.data_mut();
        if !data.labels.edges.is_empty() || !other.edges().is_empty() {
            data.labels.edges.resize(known, Vec::new());
            data.labels.edges.extend_from_slice(other.edges());
            data.labels.edges.resize(count, Vec::new());
        }
        data.demands.pieces.extend_from_slice(&other.demands().pieces);
        data.warnings.extend_from_slice(other.warnings());
        Ok(TileId::new(known))
    }

    /// The pairs of an own tile and another model's, numbered after these, whose labels meet.
    fn pairs_by_label(&self, other: &Model) -> Vec<Pair> {
        let (compass, known) = (self.rules().compass(), self.rules().tile_count());
        let mut offers = FxHashMap::<(Side, Vec<String>), Vec<TileId>>::default();
        for (index, edges) in other.edges().iter().enumerate() {
            for (side, edge) in compass.sides().zip(edges) {
                let wanted = (compass.opposite(side), edge.reversed());
                offers.entry(wanted).or_default().push(TileId::new(known + index));
            }
        }
        let mut pairs = Vec::new();
        for (tile, edges) in self.rules().tiles().zip(self.edges()) {
            for (side, edge) in compass.sides().zip(edges) {
                let meeting = offers.get(&(side, edge.clone())).into_iter().flatten();
                pairs.extend(meeting.map(|&neighbour| Pair::new(tile, side, neighbour)));
            }
        }
        pairs
    }

    /// Adds a stamp of `size`, and returns its parts. Each cell holds one of its `choices`: the
    /// first that fits its neighbours. A cell with no choice is no part of the stamp.
    ///
    /// # Errors
    /// When the rules are of patterns, and like [`RulesBuilder::add_stamp`].
    pub fn add_stamp(
        &mut self,
        name: &str,
        size: [u32; 3],
        choices: Vec<Vec<TileId>>,
        weight: f64,
        transforms: &[Transform],
    ) -> Result<Vec<TileId>> {
        self.refuse_patterns("a stamp")?;
        let grid = Grid::from(Shape::new(self.topology(), size)?);
        if choices.len() != grid.cell_count() {
            bail!("{} cells were given for a stamp of {}", choices.len(), grid.cell_count());
        }
        let stamp = Stamp { size, tiles: settle(self.rules(), &grid, choices) };
        let mut parts = Vec::new();
        self.edit(|builder| {
            parts = builder.add_stamp(name, &stamp, weight, transforms.iter().copied())?;
            Ok(())
        })?;
        for &part in &parts {
            let edges = self.edges().get(self.rules().original(part).index()).cloned();
            self.data_mut().labels.edges.extend(edges);
        }
        Ok(parts)
    }

    /// Says where a piece or stamp was declared, for the error about a map that cannot hold it.
    pub fn set_piece_origin(&mut self, name: &str, origin: Origin) {
        self.data_mut().demands.pieces.push((name.to_owned(), origin));
    }

    /// Fails when some piece fits in no variant. `None` is an endless axis.
    pub(crate) fn check_pieces_fit(&self, bounds: [Option<u32>; 3], place: &str) -> Result<()> {
        for (name, origin) in &self.demands().pieces {
            let mut sizes = self.rules().pieces().iter().filter(|piece| piece.name() == name);
            let fits =
                |size: [u32; 3]| (0..3).all(|at| bounds[at].is_none_or(|end| size[at] <= end));
            if let Some(first) = sizes.clone().next()
                && !sizes.any(|piece| fits(piece.size()))
            {
                let size = Shape::new(self.topology(), first.size())?;
                let cause = format!(
                    "\"{name}\" is {size}, so it does not fit in {place}; ask for a larger one"
                );
                return Err(crate::FormatError::from(cause).at(origin));
            }
        }
        Ok(())
    }

    /// Gives a value, with its variants, another name. The old one still stands for it. Fails when
    /// the name is taken.
    pub fn rename(&mut self, value: ValueId, name: &str) -> Result<()> {
        if self.named(name).is_ok() {
            bail!("the name \"{name}\" is taken");
        }
        if self.patterns().is_none() {
            return self.edit(|builder| Ok(builder.rename(TileId::new(value.index()), name)?));
        }
        let own =
            self.data_mut().labels.names.get_mut(value.index()).ok_or("there is no such value")?;
        let old = std::mem::replace(own, name.to_owned());
        self.add_tag(&old, [value]);
        Ok(())
    }

    /// Gives new weights to the tiles that show these values anywhere: each is told its old one.
    /// Fails when one is negative or not finite.
    pub fn reweigh(&mut self, values: &ValueSet, weight: impl Fn(f64) -> f64) -> Result<()> {
        let rules = self.rules().compiled().clone();
        let shows = |&tile: &TileId| match self.patterns() {
            Some(patterns) => patterns
                .values(tile)
                .iter()
                .any(|&value| values.contains(ValueId::new(value.into()))),
            // A stamp has a weight of its own, whatever its tiles weigh.
            None => values.contains(ValueId::new(tile.index())) && rules.original(tile) == tile,
        };
        let tiles: TileGroup = rules.tiles().filter(shows).collect();
        self.edit(|builder| {
            tiles
                .iter()
                .try_for_each(|tile| builder.set_weight(tile, weight(rules.weight(tile))))?;
            Ok(())
        })
    }

    /// What a pin of these values allows: a piece is pinned by its anchor.
    pub fn pinned(&self, values: ValueSet) -> ValueSet {
        if self.rules().pieces().is_empty() {
            return values;
        }
        let anchors = self.rules().anchors(&self.tiles_showing(&values, [0; 3]));
        anchors.iter().map(|tile| ValueId::new(tile.index())).collect()
    }
}
