//! LDtk projects. One layer of their levels is the example, and an output is one more level.

mod auto_layer;
mod cells;
mod example;
mod level;
mod schema;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wfc_grid::Topology;
use wfc_model::{Cells, LegendEntry, MapData, Result, bail};
use wfc_render::{Atlas, Layout, Placed, Sprite};

use self::cells::StackedTile;
pub(crate) use self::example::read_rules;
use self::schema::{LayerDef, LayerInstance, Level, ProjectJson, TilesetDef};
pub(crate) use self::write::{
    bytes_per_cell, check_is_unedited, level_file, warning, write, write_level_file,
};
use crate::files::{Files, beside, check_input_size};
use crate::rules::{Project, RulesFile, read_sprite};
use crate::text::Source;

/// A project without the layers of its levels.
#[derive(Debug)]
struct LdtkProject {
    source: Source,
    json: ProjectJson,
    /// The layer that the rules fill, as a place among the definitions.
    layer: usize,
    /// The tile set that the examples use in place of the layer's own.
    override_tileset: Option<i64>,
}

impl LdtkProject {
    fn of(rules: &RulesFile) -> Result<&Self> {
        let Some(project) = rules.project() else {
            bail!(
                Unsupported,
                "an LDtk level needs rules from its project; give that .ldtk file as the rules"
            );
        };
        if !rules.upper_layers.is_empty()
            || rules.looks.iter().any(|look| look.art.stack().is_none())
        {
            bail!(
                Unsupported,
                "an LDtk level holds one layer of the project's own tiles, and these rules have more"
            );
        }
        Ok(project)
    }

    fn layer(&self) -> &LayerDef {
        &self.json.defs.layers[self.layer]
    }

    fn tileset(&self) -> Option<&TilesetDef> {
        self.json.defs.tileset(self.override_tileset.or(self.layer().tileset_uid()))
    }

    fn tile_atlas(&self, rules: &RulesFile, layout: Layout) -> Result<Atlas> {
        let Some((tileset, path)) =
            self.tileset().and_then(|set| Some((set, set.rel_path.as_ref()?)))
        else {
            bail!("the layer \"{}\" has no tile set with a picture", self.layer().identifier);
        };
        let sheet = read_sprite(rules.files(), &beside(&self.source.path, path), Topology::Square)?;
        let side = u32::from(tileset.tile_grid_size).max(1);
        let stacks = || rules.looks.iter().map(|look| look.art.stack().unwrap_or_default());
        let depth = stacks().map(<[u32]>::len).max().unwrap_or(0);
        let sprites = stacks().map(<[u32]>::len).sum::<usize>() as u128;
        check_input_size(
            4 * u128::from(side).pow(2) * sprites + 32 * (depth * rules.looks.len()) as u128,
        )?;

        let spare = f64::from(layout.cell[0]) - f64::from(side);
        let offset = [self.layer().tile_pivot_x, self.layer().tile_pivot_y]
            .map(|pivot| i64::from((pivot * spare) as i32));
        let place = |&number: &u32| {
            let (tile, flips) = (StackedTile(number).tile(), StackedTile(number).flips());
            let art = sheet.cropped(
                tileset.corner(tile).map(|at| at.try_into().unwrap_or(u32::MAX)),
                [side; 2],
            );
            let flipped = |at: u32, bit: u32| if flips & bit != 0 { side - 1 - at } else { at };
            let sprite =
                Sprite::from_fn(art.size(), |[x, y, _]| art.get([flipped(x, 1), flipped(y, 2), 0]));
            Placed { sprite: Arc::new(sprite), offset }
        };
        let layers =
            (0..depth).map(|level| stacks().map(|stack| stack.get(level).map(place)).collect());
        Ok(Atlas::of_layers(layout, layers.collect()))
    }
}

impl Project for LdtkProject {
    fn atlas(&self, rules: &RulesFile) -> Result<Atlas> {
        let side = u32::from(self.layer().grid_size).max(1);
        if !self.layer().is_int_grid() {
            return self.tile_atlas(rules, Layout::regular(Topology::Square, [side; 2]));
        }
        check_input_size(4 * u128::from(side).pow(2) * rules.looks.len() as u128)?;
        let plain =
            |value| Sprite::plain(Topology::Square, [side, side, 1], rules.plain_colour(value));
        Ok(Atlas::of_cells(Topology::Square, rules.model().values().map(plain).collect()))
    }

    fn inputs(&self) -> Vec<PathBuf> {
        let pictures = self.json.defs.tilesets.iter().filter_map(|set| set.rel_path.as_ref());
        let levels = self.json.all_levels().filter_map(|level| level.external_rel_path.as_ref());
        let others = pictures.chain(levels).map(|path| beside(&self.source.path, path));
        others.chain([self.source.path.clone()]).collect()
    }
}

impl ProjectJson {
    fn all_levels(&self) -> impl Iterator<Item = &Level> {
        self.levels.iter().chain(self.worlds.iter().flat_map(|world| &world.levels))
    }

    fn all_levels_mut(&mut self) -> impl Iterator<Item = &mut Level> {
        self.levels.iter_mut().chain(self.worlds.iter_mut().flat_map(|world| &mut world.levels))
    }
}

impl Level {
    /// Takes out the level's layers, which may be in a file of their own beside `project`.
    fn take_layers(&mut self, files: &dyn Files, project: &Path) -> Result<Vec<LayerInstance>> {
        match (self.layer_instances.take(), &self.external_rel_path) {
            (None, Some(path)) => {
                let own: Self = schema::parse(&Source::read(files, &beside(project, path))?)?;
                Ok(own.layer_instances.unwrap_or_default())
            }
            (layers, _) => Ok(layers.unwrap_or_default()),
        }
    }
}

/// Reads the rules' layer of a `.ldtkl` level, or of a project's last level.
pub(crate) fn read_saved(
    rules: &RulesFile,
    files: &dyn Files,
    source: &Source,
    is_level: bool,
) -> Result<MapData> {
    let def = LdtkProject::of(rules)?.layer();
    let layers = if is_level {
        schema::parse::<Level>(source)?.take_layers(files, &source.path)?
    } else {
        let mut project: ProjectJson = schema::parse(source)?;
        let Some(last) = project.all_levels_mut().last() else { bail!("the project has no level") };
        last.take_layers(files, &source.path)?
    };
    let Some(layer) = layers.iter().find(|layer| layer.layer_def_uid == def.uid) else {
        bail!(
            "the level has no layer \"{}\"; give the project that it is from as the rules",
            def.identifier
        );
    };
    let cells = layer.cells(def)?;
    let looks = rules.model().values().zip(&rules.looks);
    let known: FxHashMap<_, _> =
        looks.filter_map(|(value, look)| Some((look.art.stack()?, value))).collect();
    let entry = |stack: &Vec<u32>| LegendEntry {
        values: known.get(&stack[..]).into_iter().copied().collect(),
        blank: stack.is_empty(),
    };
    let legend = cells.stacks.iter().map(entry).collect();
    Ok(MapData::new(&source.path, cells.shape, Cells::Values { legend, indices: cells.indices }))
}
