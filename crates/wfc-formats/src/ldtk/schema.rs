//! The parts of LDtk's JSON that are read. The names are those of its schema.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wfc_model::Result;

use crate::text::Source;

pub(super) fn parse<T: DeserializeOwned>(source: &Source) -> Result<T> {
    serde_json::from_str(&source.text).map_err(|error| broken(source, &error))
}

pub(super) fn broken(source: &Source, error: &serde_json::Error) -> wfc_model::FormatError {
    source.syntax_error(source.offset(error.line()), format_args!("broken LDtk JSON: {error}"))
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub(super) struct ProjectJson {
    pub(super) defs: Definitions,
    pub(super) next_uid: u32,
    #[serde(default)]
    pub(super) external_levels: bool,
    pub(super) default_level_bg_color: Option<String>,
    /// A project has either these levels and this layout, or several `worlds`.
    pub(super) levels: Vec<Level>,
    pub(super) world_layout: Option<String>,
    pub(super) world_grid_width: Option<u32>,
    #[serde(default)]
    pub(super) worlds: Vec<World>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub(super) levels: Vec<Level>,
    pub(super) world_layout: Option<String>,
    pub(super) world_grid_width: Option<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk level")]
pub(super) struct Level {
    pub(super) identifier: String,
    #[serde(default)]
    pub(super) iid: String,
    #[serde(default)]
    pub(super) world_x: i32,
    pub(super) px_wid: u32,
    pub(super) external_rel_path: Option<String>,
    pub(super) layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerInstance {
    pub(super) layer_def_uid: i64,
    #[serde(rename = "__cWid")]
    pub(super) width: u32,
    #[serde(rename = "__cHei")]
    pub(super) height: u32,
    pub(super) override_tileset_uid: Option<i64>,
    pub(super) int_grid_csv: Option<Vec<u32>>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<GridTile>,
}

#[derive(Debug, Deserialize)]
pub(super) struct GridTile {
    pub(super) px: [i32; 2],
    /// The tile's number, and its flip bits.
    pub(super) t: u32,
    pub(super) f: u8,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Definitions {
    /// From the top down.
    pub(super) layers: Vec<LayerDef>,
    #[serde(default)]
    pub(super) tilesets: Vec<TilesetDef>,
    #[serde(default)]
    pub(super) level_fields: Vec<Value>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct LayerDef {
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    pub(super) uid: i64,
    pub(super) grid_size: u16,
    pub(super) display_opacity: Option<f64>,
    pub(super) px_offset_x: i32,
    pub(super) px_offset_y: i32,
    pub(super) int_grid_values: Vec<IntGridValue>,
    pub(super) int_grid_values_groups: Vec<IntGridGroup>,
    pub(super) tileset_def_uid: Option<i64>,
    /// What `tileset_def_uid` was called in auto-layers, before LDtk 1.2.
    pub(super) auto_tileset_def_uid: Option<i64>,
    pub(super) auto_source_layer_def_uid: Option<i64>,
    pub(super) auto_tiles_killed_by_other_layer_uid: Option<i64>,
    pub(super) auto_rule_groups: Vec<RuleGroup>,
    pub(super) tile_pivot_x: f64,
    pub(super) tile_pivot_y: f64,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IntGridValue {
    pub(super) value: u32,
    pub(super) identifier: Option<String>,
    pub(super) color: String,
    #[serde(default)]
    pub(super) group_uid: i64,
}

#[derive(Debug, Deserialize)]
pub(super) struct IntGridGroup {
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct RuleGroup {
    pub(super) active: bool,
    pub(super) is_optional: bool,
    pub(super) required_biome_values: Vec<String>,
    pub(super) rules: Vec<Rule>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Rule {
    pub(super) uid: i64,
    pub(super) active: bool,
    pub(super) size: u8,
    pub(super) pattern: Vec<i32>,
    pub(super) out_of_bounds_value: Option<u32>,
    pub(super) flip_x: bool,
    pub(super) flip_y: bool,
    pub(super) break_on_match: bool,
    pub(super) chance: f64,
    pub(super) checker: String,
    pub(super) x_modulo: u16,
    pub(super) y_modulo: u16,
    pub(super) x_offset: i32,
    pub(super) y_offset: i32,
    pub(super) perlin_active: bool,
    pub(super) perlin_seed: f64,
    pub(super) perlin_scale: f64,
    pub(super) perlin_octaves: f64,
    /// The groups of tiles, of which one is placed.
    pub(super) tile_rects_ids: Vec<Vec<u32>>,
    /// The same before LDtk 1.5: one stamp, or single tiles to choose from.
    pub(super) tile_ids: Option<Vec<u32>>,
    pub(super) tile_mode: String,
    pub(super) pivot_x: f64,
    pub(super) pivot_y: f64,
    pub(super) alpha: Option<f64>,
    pub(super) tile_x_offset: i32,
    pub(super) tile_y_offset: i32,
    pub(super) tile_random_x_min: i32,
    pub(super) tile_random_x_max: i32,
    pub(super) tile_random_y_min: i32,
    pub(super) tile_random_y_max: i32,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct TilesetDef {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    pub(super) tile_grid_size: u16,
    pub(super) spacing: u16,
    pub(super) padding: u16,
    pub(super) enum_tags: Vec<EnumTag>,
    pub(super) cached_pixel_data: Option<PixelData>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct PixelData {
    /// A `0` or `1` for each tile.
    pub(super) opaque_tiles: String,
}

impl Definitions {
    pub(super) fn tileset(&self, uid: Option<i64>) -> Option<&TilesetDef> {
        self.tilesets.iter().find(|set| Some(set.uid) == uid)
    }
}

impl LayerDef {
    pub(super) fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid"
    }

    pub(super) fn tileset_uid(&self) -> Option<i64> {
        self.tileset_def_uid.or(self.auto_tileset_def_uid)
    }
}

impl TilesetDef {
    /// A tile's column and row.
    pub(super) fn place(&self, tile: u32) -> [u32; 2] {
        [tile % self.columns.max(1), tile / self.columns.max(1)]
    }

    /// A tile's top left, in pixels of the picture.
    pub(super) fn corner(&self, tile: u32) -> [i64; 2] {
        let pitch = i64::from(self.tile_grid_size) + i64::from(self.spacing);
        self.place(tile).map(|at| i64::from(self.padding) + i64::from(at) * pitch)
    }

    pub(super) fn is_opaque(&self, tile: u32) -> bool {
        let flags = self.cached_pixel_data.as_ref().map(|data| data.opaque_tiles.as_bytes());
        flags.and_then(|flags| flags.get(tile as usize)) == Some(&b'1')
    }
}
