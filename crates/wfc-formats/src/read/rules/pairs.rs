//! Neighbour lists, `[[allow]]` and `[[forbid]]`.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wfc_tiles::{NeighbourLists, Pair, Rules, RulesBuilder, TileError, TileId, Transform};

use super::group;
use super::item::{Item, side_keys};
use super::tiles::Declared;
use crate::check::ImpliedPair;
use crate::error::Result;
use crate::model::Model;

/// Tags let a short file name every pair of thousands of tiles, which labels do at no cost.
const MAX_PAIRS: usize = 1 << 22;

struct Reader<'a> {
    model: &'a Model,
    /// By tile, the poses that its table asked for.
    transforms: Vec<&'a [Transform]>,
    derived: Vec<ImpliedPair>,
}

pub(super) fn read(root: Item, declared: &[Declared], model: &mut Model) -> Result<()> {
    let transforms = declared.iter().flat_map(|of| of.tiles.iter().map(|_| &of.transforms[..]));
    let mut reader = Reader { model, transforms: transforms.collect(), derived: Vec::new() };
    let mut builder = RulesBuilder::from(Rules::clone(&model.rules));
    reader.apply_lists(declared, &mut builder)?;
    for table in root.all("allow").chain(root.all("forbid")) {
        reader.apply_exception(table, &mut builder)?;
    }
    model.derived = reader.derived;
    model.rules = Arc::new(builder.compile()?);
    Ok(())
}

impl Reader<'_> {
    /// A list of names, or a table of names and weights.
    fn entries(&self, list: Item) -> Result<Vec<(TileId, Option<f64>)>> {
        let mut entries = Vec::new();
        for item in list.list() {
            if !item.is_table() {
                entries.extend(group(item, self.model)?.iter().map(|tile| (tile, None)));
                continue;
            }
            for entry in item.entries()? {
                let tiles =
                    self.model.tiles_named(entry.key).map_err(|error| entry.error(error))?;
                let weight = Some(entry.weight()?);
                entries.extend(tiles.iter().map(|tile| (tile, weight)));
            }
        }
        Ok(entries)
    }

    /// The pair after `transform`. A tile without variants stands for every pose of itself.
    fn posed(&self, pair: Pair, transform: Transform) -> Option<Pair> {
        let rules = &self.model.rules;
        let pose = |tile: TileId| match self.transforms[tile.index()] {
            [] => Some(tile),
            _ => rules.transformed(tile, transform),
        };
        let side = transform.side(pair.side, rules.compass());
        Some(Pair::new(pose(pair.tile)?, side, pose(pair.neighbour)?))
    }

    fn record(&mut self, pair: Pair, from: Pair, item: Item) -> Result<()> {
        if self.derived.len() == MAX_PAIRS {
            let cause = format!("the lists name more than {MAX_PAIRS} pairs; use edge labels");
            return Err(item.error(cause));
        }
        self.derived.push(ImpliedPair { pair, from, line: item.line() });
        Ok(())
    }

    fn apply_lists(&mut self, declared: &[Declared], builder: &mut RulesBuilder) -> Result<()> {
        let (rules, mut lists) = (&self.model.rules, NeighbourLists::default());
        let mut items = FxHashMap::default();
        for of in declared {
            let turns = of.transforms.iter().skip(1).copied();
            for (side, list) in of.item.by_side(rules.compass()) {
                let (base, entries) = (of.tiles[0], self.entries(list)?);
                // As written last, so that its weights win over those of a symmetric copy.
                for transform in turns.clone().chain([Transform::IDENTITY]) {
                    let tile = rules.transformed(base, transform).unwrap_or(base);
                    let turned = transform.side(side, rules.compass());
                    items.insert((tile, turned), list);
                    lists.add(tile, turned, []);
                    for &(neighbour, weight) in &entries {
                        let from = Pair::new(base, side, neighbour);
                        let Some(pair) = self.posed(from, transform) else { continue };
                        lists.add(tile, turned, [(pair.neighbour, weight.unwrap_or(1.0))]);
                        self.record(pair, from, list)?;
                    }
                }
            }
        }
        lists.apply(builder).map_err(|error| match &error {
            TileError::ListsDisagree { pair, .. } => items[&(pair.tile, pair.side)].error(&error),
            _ => error.into(),
        })
    }

    fn apply_exception(&mut self, table: Item, builder: &mut RulesBuilder) -> Result<()> {
        let compass = self.model.rules.compass();
        table.table(&[&["tile", "turn"], &side_keys(compass)])?;
        let tiles = group(table.required("tile")?, self.model)?;
        let turn = table.optional("turn", Item::flag)?.unwrap_or(true);
        let (lists, allowed) = (table.by_side(compass), table.key == "allow");
        if lists.is_empty() {
            return Err(table.error("name the neighbours too, under a side or under \"all\""));
        }
        for (side, list) in lists {
            let entries = self.entries(list)?;
            if !allowed && entries.iter().any(|(_, weight)| weight.is_some()) {
                return Err(list.error("a forbidden pair has no weight"));
            }
            for (tile, &(to, weight)) in
                tiles.iter().flat_map(|tile| entries.iter().map(move |entry| (tile, entry)))
            {
                let from = Pair::new(tile, side, to);
                let turns = [tile, to].map(|tile| self.transforms[tile.index()]).concat();
                for transform in turns.into_iter().filter(|_| turn).chain([Transform::IDENTITY]) {
                    let Some(pair) = self.posed(from, transform) else { continue };
                    self.record(pair, from, list)?;
                    if allowed {
                        builder.allow(pair)?
                    } else {
                        builder.forbid(pair)?
                    };
                    if let Some(weight) = weight {
                        builder.weigh(pair, weight)?;
                        builder.weigh(pair.reversed(compass), weight)?;
                    }
                }
            }
        }
        Ok(())
    }
}
