//! Neighbour lists, `[[allow]]`, `[[forbid]]` and `[[prefer]]`.

use rustc_hash::FxHashMap;
use wfc_grid::Side;
use wfc_model::{ImpliedPair, Model, Result};
use wfc_tiles::{NeighbourLists, Pair, Rules, RulesBuilder, TileError, TileId, Transform};

use super::item::{Item, side_keys};
use super::tables::Tables;
use super::tiles::Declared;

/// Tags let a short file name every pair of thousands of tiles, which labels do at no cost.
const MAX_PAIRS: usize = 1 << 22;
const UNTURNED: &[Transform] = &[Transform::IDENTITY];

/// One of the tiles that a name in a list stands for.
#[derive(Clone, Copy)]
struct Entry {
    tile: TileId,
    weight: Option<f64>,
    /// Whether the name stands for the tile's other variants too.
    all_variants: bool,
}

/// What a table says of one side of some tiles.
struct Clause<'a> {
    tiles: Vec<TileId>,
    side: Side,
    list: Item<'a>,
    neighbours: Vec<Entry>,
    turn: bool,
}

/// A tile with its variants, or all the parts of a piece.
struct Family {
    /// None for a tile without variants.
    transforms: Vec<Transform>,
    tiles: Vec<TileId>,
}

struct Reader<'a> {
    model: &'a Model,
    families: Vec<Family>,
    /// By tile, a place in `families`.
    family_of: Vec<usize>,
}

pub(super) fn read(root: &Tables, declared: &[Declared], model: &mut Model) -> Result<()> {
    if model.patterns().is_some() {
        return super::patterns::read_pairs(root, model);
    }
    let reader = Reader::new(model, declared);
    reader.check_size(root)?;

    let mut builder = RulesBuilder::from(Rules::clone(model.rules()));
    let mut implied = model.implied_pairs().to_vec();
    reader.apply_lists(root, &mut builder, &mut implied)?;
    for table in root.all("allow").chain(root.all("forbid")) {
        reader.apply_exception(table, &mut builder, &mut implied)?;
    }
    let (mut rules, mut warnings) = (builder.compile()?, Vec::new());
    if root.get("prefer").is_some() {
        let mut builder = RulesBuilder::from(rules.clone());
        for table in root.all("prefer") {
            if !reader.apply_preference(table, &rules, &mut builder)? {
                let cause = "none of these pairs may touch, so this [[prefer]] does nothing";
                warnings.push(table.error(cause).to_string());
            }
        }
        rules = builder.compile()?;
    }
    model.set_implied_pairs(implied);
    warnings.iter().for_each(|warning| model.warn(warning));
    model.set_rules(rules)
}

impl<'m> Reader<'m> {
    fn new(model: &'m Model, declared: &[Declared]) -> Self {
        let rules = model.rules();
        let (mut families, mut family_of) = (Vec::<Family>::new(), Vec::new());
        // Those from another kind of file come first, and turn in every way that they can.
        let imported = declared.first().map_or(rules.tile_count(), |first| first.tiles[0].index());
        for tile in rules.tiles().take(imported) {
            let base = rules.variant(tile).base;
            if base == tile {
                let can = |&by: &Transform| {
                    rules.has_variants(tile) && rules.transformed(tile, by).is_some()
                };
                let transforms = Transform::every(rules.compass()).filter(can).collect();
                families.push(Family { transforms, tiles: Vec::new() });
            }
            let family = family_of.get(base.index()).copied().unwrap_or(families.len() - 1);
            families[family].tiles.push(tile);
            family_of.push(family);
        }
        for Declared { transforms, tiles, .. } in declared {
            family_of.extend(tiles.iter().map(|_| families.len()));
            families.push(Family { transforms: transforms.clone(), tiles: tiles.clone() });
        }
        Self { model, families, family_of }
    }

    fn family(&self, tile: TileId) -> &Family {
        &self.families[self.family_of[tile.index()]]
    }

    /// A list of names, or a table of names and weights.
    fn entries(&self, list: Item) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        let mut add = |item: Item, name, weight| {
            let tiles = self.model.tiles_named(name).map_err(|error| item.error(error))?;
            entries.extend(tiles.iter().map(|tile| {
                let all_variants = self.family(tile).tiles.iter().all(|&v| tiles.contains(v));
                Entry { tile, weight, all_variants }
            }));
            Result::<()>::Ok(())
        };
        for item in list.list() {
            if item.is_table() {
                item.entries()?
                    .try_for_each(|entry| add(entry, entry.key, Some(entry.weight()?)))?;
            } else {
                add(item, item.text()?, None)?;
            }
        }
        Ok(entries)
    }

    /// The sides of a `[[tile]]`, or of a section of pairs.
    fn clauses<'a>(&self, table: Item<'a>) -> Result<Vec<Clause<'a>>> {
        let rules = self.model.rules();
        let lists = table.by_side(rules.compass());
        let (tiles, turn) = if table.key == "tile" {
            // A table that has no list may be about a tag, or a tile of another layer.
            let base = rules.find(table.required("name")?.text()?).filter(|_| !lists.is_empty());
            let turn = base.is_some_and(|base| !self.transforms(base).is_empty());
            let parts =
                base.and_then(|base| rules.piece(base)).map(|piece| piece.parts().collect());
            (parts.unwrap_or_else(|| Vec::from_iter(base)), turn)
        } else {
            table.table(&[&["tile", "turn"], &side_keys(rules.compass())])?;
            let named = table.required("tile")?;
            let turn = table.optional("turn", Item::flag)?.unwrap_or(true);
            if lists.is_empty() {
                return Err(table.error("name the neighbours too, under a side or under \"all\""));
            }
            named.list().try_for_each(|name| name.text().map(drop))?;
            let mut tiles = self.entries(named)?;
            // The sides are those of the tile as drawn, and turning reaches its variants.
            tiles.retain(|of| !(turn && of.all_variants) || rules.variant(of.tile).base == of.tile);
            (tiles.iter().map(|entry| entry.tile).collect(), turn)
        };
        let clause = |(side, list)| {
            Ok(Clause { tiles: tiles.clone(), side, list, neighbours: self.entries(list)?, turn })
        };
        lists.into_iter().map(clause).collect()
    }

    fn transforms(&self, tile: TileId) -> &[Transform] {
        &self.family(tile).transforms
    }

    /// The transforms under which a clause holds for one pair.
    fn clause_transforms(&self, clause: &Clause, tile: TileId, neighbour: Entry) -> &[Transform] {
        match (self.transforms(tile), self.transforms(neighbour.tile)) {
            (own @ [_, ..], _) if clause.turn => own,
            (_, other @ [_, ..]) if clause.turn && !neighbour.all_variants => other,
            _ => UNTURNED,
        }
    }

    /// Each pair of a clause, with its weight. Those as written come after their turned copies, so
    /// that their weights win.
    fn pairs(&self, clause: &Clause) -> impl Iterator<Item = (ImpliedPair, Option<f64>)> {
        let (rules, line) = (self.model.rules(), clause.list.line());
        let transformed = move |from: Pair, neighbour: Entry, transform: Transform| {
            let stays = self.transforms(from.tile).is_empty().then_some(from.tile);
            let tile = rules.transformed(from.tile, transform).or(stays)?;
            let stays = neighbour.all_variants.then_some(from.neighbour);
            let other = rules.transformed(from.neighbour, transform).or(stays)?;
            let pair = Pair::new(tile, transform.side(from.side, rules.compass()), other);
            Some((ImpliedPair { pair, from, line }, neighbour.weight))
        };
        [true, false].into_iter().flat_map(move |turned| {
            clause.written().flat_map(move |(tile, neighbour)| {
                let from = Pair::new(tile, clause.side, neighbour.tile);
                let transforms = self.clause_transforms(clause, tile, neighbour).iter();
                let transforms = transforms
                    .filter(move |&&transform| turned != (transform == Transform::IDENTITY));
                transforms.filter_map(move |&transform| transformed(from, neighbour, transform))
            })
        })
    }

    /// Counts the pairs before any is stored.
    fn check_size(&self, root: &Tables) -> Result<()> {
        let mut pairs = 0;
        for table in ["tile", "allow", "forbid", "prefer"].into_iter().flat_map(|key| root.all(key))
        {
            for clause in self.clauses(table)? {
                for (tile, neighbour) in clause.written() {
                    pairs += self.clause_transforms(&clause, tile, neighbour).len();
                    if pairs > MAX_PAIRS {
                        return Err(clause.list.error(format_args!(
                            "the lists name more than {MAX_PAIRS} pairs; use edge labels"
                        )));
                    }
                }
            }
        }
        Ok(())
    }

    fn apply_lists(
        &self,
        root: &Tables,
        builder: &mut RulesBuilder,
        implied: &mut Vec<ImpliedPair>,
    ) -> Result<()> {
        let (rules, mut lists) = (self.model.rules(), NeighbourLists::default());
        let mut items = FxHashMap::default();
        for table in root.all("tile") {
            for clause in self.clauses(table)? {
                // A list counts even if it is empty.
                for &base in &clause.tiles {
                    for &transform in self.transforms(base).iter().chain(UNTURNED) {
                        let tile = rules.transformed(base, transform).unwrap_or(base);
                        let side = transform.side(clause.side, rules.compass());
                        items.insert((tile, side), clause.list);
                        lists.add(tile, side, []);
                    }
                }
                for (made, weight) in self.pairs(&clause) {
                    let Pair { tile, side, neighbour } = made.pair;
                    lists.add(tile, side, [(neighbour, weight.unwrap_or(1.0))]);
                    implied.push(made);
                }
            }
        }
        lists.apply(builder).map_err(|error| match &error {
            TileError::ListsDisagree { pair, .. } => {
                items[&(pair.tile, pair.side)].error(error.clone())
            }
            _ => error.into(),
        })
    }

    fn apply_exception(
        &self,
        table: Item,
        builder: &mut RulesBuilder,
        implied: &mut Vec<ImpliedPair>,
    ) -> Result<()> {
        for clause in self.clauses(table)? {
            for (made, weight) in self.pairs(&clause) {
                if weight.is_some() {
                    let cause =
                        format!("[[{}]] takes names; weights go in a [[prefer]]", table.key);
                    return Err(clause.list.error(cause));
                } else if table.key == "allow" {
                    builder.allow(made.pair)?;
                    implied.push(made);
                } else {
                    builder.forbid(made.pair)?;
                }
            }
        }
        Ok(())
    }

    /// Weighs those of a table's pairs that `rules` allow, and says whether there were any.
    fn apply_preference(
        &self,
        table: Item,
        rules: &Rules,
        builder: &mut RulesBuilder,
    ) -> Result<bool> {
        let mut any = false;
        for clause in self.clauses(table)? {
            for (ImpliedPair { pair, .. }, weight) in self.pairs(&clause) {
                let form = "give each neighbour a weight, as in { wood = 8 }";
                let weight = weight.ok_or_else(|| clause.list.error(form))?;
                if rules.allows(pair.tile, pair.side, pair.neighbour) {
                    builder.weigh(pair, weight)?;
                    builder.weigh(pair.reversed(rules.compass()), weight)?;
                    any = true;
                }
            }
        }
        Ok(any)
    }
}

impl Clause<'_> {
    fn written(&self) -> impl Iterator<Item = (TileId, Entry)> {
        self.tiles.iter().flat_map(|&tile| self.neighbours.iter().map(move |&other| (tile, other)))
    }
}
