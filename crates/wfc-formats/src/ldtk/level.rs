//! The JSON of a new level.

use serde_json::{Value, json};
use wfc_model::{Result, Shown, ValueGrid, bail};

use super::LdtkProject;
use super::auto_layer::{AutoLayer, IntGrid};
use super::cells::StackedTile;
use super::schema::{LayerDef, TilesetDef};
use crate::rules::RulesFile;
use crate::text::Tokens;

/// Stands for the level's `iid` until the rest is known.
pub(super) const BLANK_IID: &str = "00000000-0000-8000-8000-000000000000";
/// The most cells of a layer that is finer than the map.
const MOST_CELLS: i64 = 1 << 26;
const INDENT: &str = "\n\t\t\t";

/// A tile in a layer.
pub(super) struct Tile {
    pub(super) px: [i64; 2],
    pub(super) tile: u32,
    pub(super) flips: u32,
    /// The auto-layer rule that placed it.
    pub(super) rule: Option<i64>,
    pub(super) cell: i64,
    pub(super) alpha: f64,
}

pub(super) struct NewLevel<'a> {
    project: &'a LdtkProject,
    size: [i64; 2],
    /// By value.
    stacks: Vec<&'a [u32]>,
    /// The value of each cell.
    cells: Vec<u16>,
    /// Differs with the project and the cells, and decides all that is random.
    seed: u64,
}

impl<'a> NewLevel<'a> {
    pub(super) fn new(
        project: &'a LdtkProject,
        rules: &'a RulesFile,
        shown: &Shown,
    ) -> Result<Self> {
        let mut cells = Vec::with_capacity(shown.shape().volume());
        let mut bytes = project.json.next_uid.to_le_bytes().to_vec();
        shown.each_row(|row, _| {
            cells.extend(row.iter().map(|value| value.index() as u16));
            Ok(())
        })?;
        bytes.extend(cells.iter().flat_map(|value| value.to_le_bytes()));
        let [width, height, _] = shown.shape().size().map(i64::from);
        let own_grid = i64::from(project.layer().grid_size);
        if width.max(height) * own_grid > i32::MAX.into() {
            bail!(TooLarge, "an LDtk level cannot be so many pixels long; use a smaller size");
        }
        // The new level has every layer, and a finer one has more cells than the map.
        let cells_of = |def| layer_size(def, [width, height].map(|side| side * own_grid));
        let is_too_fine =
            |def| cells_of(def).iter().product::<i64>() > MOST_CELLS.max(width * height);
        if let Some(def) = project.json.defs.layers.iter().find(|&def| is_too_fine(def)) {
            bail!(
                TooLarge,
                "the layer \"{}\" would have over {MOST_CELLS} cells; use a smaller size",
                def.identifier
            );
        }
        let stacks = rules.looks.iter().map(|look| look.art.stack().unwrap_or_default()).collect();
        Ok(Self {
            project,
            size: [width, height],
            stacks,
            cells,
            seed: twox_hash::XxHash64::oneshot(0, &bytes),
        })
    }

    fn pixels(&self) -> [i64; 2] {
        self.size.map(|cells| cells * i64::from(self.project.layer().grid_size))
    }

    /// Writes the level. With `external_path`, it only says that its layers are in that file.
    pub(super) fn write(&self, external_path: Option<&str>, out: &mut Vec<u8>) {
        let json = &self.project.json;
        let is_free = |name: &String| json.all_levels().all(|level| level.identifier != *name);
        let identifier = (1..).map(|number| format!("Generated_{number}")).find(is_free);
        let ([x, y], [width, height]) = (self.place(), self.pixels());
        let background = json.default_level_bg_color.as_deref().unwrap_or("#696A79");
        let settings = json!({
            "identifier": identifier, "iid": BLANK_IID, "uid": json.next_uid,
            "worldX": x, "worldY": y, "worldDepth": 0, "pxWid": width, "pxHei": height,
            "__bgColor": background, "bgColor": null, "useAutoIdentifier": false,
            "bgRelPath": null, "bgPos": null, "bgPivotX": 0.5, "bgPivotY": 0.5,
            "__smartColor": background, "__bgPos": null, "externalRelPath": external_path,
            "fieldInstances": json.defs.level_fields.iter().map(default_field).collect::<Value>(),
            "__neighbours": [],
        });
        open_object(&settings, "layerInstances", out);
        if external_path.is_some() {
            return out.extend(b"null\n\t\t}");
        }
        out.push(b'[');
        for (index, def) in json.defs.layers.iter().enumerate() {
            out.extend(if index == 0 { "" } else { ", " }.bytes());
            self.write_layer(def, index == self.project.layer, out);
        }
        out.extend(b"]\n\t\t}");
    }

    /// East of the other levels of its world, and apart from them.
    fn place(&self) -> [i64; 2] {
        let json = &self.project.json;
        let (levels, layout, grid) = match json.worlds.last() {
            Some(world) => (&world.levels, &world.world_layout, world.world_grid_width),
            None => (&json.levels, &json.world_layout, json.world_grid_width),
        };
        let east =
            levels.iter().map(|level| i64::from(level.world_x) + i64::from(level.px_wid)).max();
        let step = match layout.as_deref() {
            Some("GridVania") => grid.unwrap_or(1).into(),
            Some("Free") => 4 * i64::from(self.project.layer().grid_size),
            _ => return [-1, -1],
        };
        [east.map_or(0, |east| ((east - 1).div_euclid(step.max(1)) + 2) * step), 0]
    }

    fn write_layer(&self, def: &LayerDef, is_ours: bool, out: &mut Vec<u8>) {
        let defs = &self.project.json.defs;
        let override_tileset = self.project.override_tileset.filter(|_| is_ours);
        let tileset = defs.tileset(override_tileset.or(def.tileset_uid()));
        let [width, height] = layer_size(def, self.pixels());
        let own_seed = twox_hash::XxHash3_128::oneshot_with_seed(self.seed, &def.uid.to_le_bytes());
        let settings = json!({
            "__identifier": def.identifier, "__type": def.kind, "__cWid": width, "__cHei": height,
            "__gridSize": def.grid_size, "__opacity": def.display_opacity.unwrap_or(1.0),
            "__pxTotalOffsetX": def.px_offset_x, "__pxTotalOffsetY": def.px_offset_y,
            "__tilesetDefUid": tileset.map(|set| set.uid),
            "__tilesetRelPath": tileset.and_then(|set| set.rel_path.as_ref()),
            "iid": uuid(own_seed), "levelId": self.project.json.next_uid, "layerDefUid": def.uid,
            "pxOffsetX": 0, "pxOffsetY": 0, "visible": true, "optionalRules": [],
            "seed": own_seed as u32 % 10_000_000, "overrideTilesetUid": override_tileset,
            "entityInstances": [],
        });
        open_object(&settings, "intGridCsv", out);
        out.push(b'[');
        if def.is_int_grid() {
            let mut numbers = Tokens::new(
                self.stacks
                    .iter()
                    .map(|stack| stack.first().filter(|_| is_ours).unwrap_or(&0).to_string()),
            );
            for y in 0..height as usize {
                out.extend(if y == 0 { "\n" } else { ",\n" }.bytes());
                let value =
                    |x: usize| if is_ours { self.cells[y * width as usize + x].into() } else { 0 };
                out.extend(numbers.joined((0..width as usize).map(value)));
            }
        }
        out.extend(format!("],{INDENT}\"autoLayerTiles\": [").bytes());
        if let Some(tileset) = tileset {
            write_tiles(
                self.auto_tiles(def, tileset, own_seed as u64).into_iter().flatten(),
                tileset,
                out,
            );
        }
        out.extend(format!("],{INDENT}\"gridTiles\": [").bytes());
        if is_ours && !def.is_int_grid() {
            write_tiles(self.grid_tiles(), tileset.unwrap_or(&TilesetDef::default()), out);
        }
        out.extend(b"]\n\t\t}");
    }

    fn grid_tiles(&self) -> impl Iterator<Item = Tile> {
        let (width, grid) = (self.size[0], i64::from(self.project.layer().grid_size));
        (0..).zip(&self.cells).flat_map(move |(cell, &value)| {
            self.stacks[usize::from(value)].iter().map(move |&number| {
                let (px, stacked) =
                    ([cell % width * grid, cell / width * grid], StackedTile(number));
                Tile {
                    px,
                    tile: stacked.tile(),
                    flips: stacked.flips(),
                    rule: None,
                    cell,
                    alpha: 1.0,
                }
            })
        })
    }

    fn auto_tiles(&self, def: &LayerDef, tileset: &TilesetDef, seed: u64) -> Vec<Vec<Tile>> {
        let ours = self.project.layer();
        let source = if def.is_int_grid() { Some(def.uid) } else { def.auto_source_layer_def_uid };
        let Some(source) =
            self.project.json.defs.layers.iter().find(|layer| Some(layer.uid) == source)
        else {
            return Vec::new();
        };
        let stacks = || self.cells.iter().map(|&value| self.stacks[usize::from(value)]);
        let (mut values, mut covered) = (Vec::new(), Vec::new());
        if source.uid == ours.uid {
            values.extend(stacks().map(|stack| stack.first().copied().unwrap_or(0)));
        }
        let is_killed =
            def.auto_tiles_killed_by_other_layer_uid == Some(ours.uid) && !ours.is_int_grid();
        if is_killed && source.grid_size == ours.grid_size {
            covered.extend(stacks().map(|stack| !stack.is_empty()));
        }
        let source =
            IntGrid { def: source, size: layer_size(source, self.pixels()), values: &values };
        AutoLayer { def, tileset, source, seed }.tiles(covered)
    }
}

fn layer_size(def: &LayerDef, pixels: [i64; 2]) -> [i64; 2] {
    pixels.map(|length| (length as u64).div_ceil(def.grid_size.max(1).into()) as i64)
}

/// Writes an object's entries, and one more key whose value and the closing brace are to follow.
fn open_object(entries: &Value, key: &str, out: &mut Vec<u8>) {
    out.push(b'{');
    for (key, value) in entries.as_object().into_iter().flatten() {
        out.extend(format!("{INDENT}\"{key}\": {value},").bytes());
    }
    out.extend(format!("{INDENT}\"{key}\": ").bytes());
}

fn write_tiles(tiles: impl Iterator<Item = Tile>, tileset: &TilesetDef, out: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    for (index, Tile { px, tile, flips, rule, cell, alpha }) in tiles.enumerate() {
        let mut write = |before: &str, number: i64| {
            out.extend_from_slice(before.as_bytes());
            out.extend_from_slice(digits.format(number).as_bytes());
        };
        let src = tileset.corner(tile);
        write(if index == 0 { "\n{\"px\":[" } else { ",\n{\"px\":[" }, px[0]);
        write(",", px[1]);
        write("],\"src\":[", src[0]);
        write(",", src[1]);
        write("],\"f\":", flips.into());
        write(",\"t\":", tile.into());
        write(",\"d\":[", rule.unwrap_or(cell));
        if rule.is_some() {
            write(",", cell);
        }
        match alpha {
            1.0 => out.extend_from_slice(b"],\"a\":1}"),
            _ => out.extend(format!("],\"a\":{alpha}}}").bytes()),
        }
    }
}

/// A level field with the value that the editor gives it in a new level.
fn default_field(def: &Value) -> Value {
    let kind = def["__type"].as_str().unwrap_or_default();
    let value = match (&def["defaultOverride"]["params"][0], kind) {
        _ if def["isArray"] == true => json!([]),
        (colour, "Color") => json!(format!("#{:06X}", colour.as_u64().unwrap_or(0))),
        (Value::Null, "Bool") => json!(false),
        (Value::Null, "Int" | "Float") if def["canBeNull"] != true => json!(0),
        (_, "Tile" | "Point" | "EntityRef") => Value::Null,
        (given, _) => given.clone(),
    };
    json!({
        "__identifier": def["identifier"], "__type": kind, "__value": value, "__tile": null,
        "defUid": def["uid"], "realEditorValues": [],
    })
}

/// A hash as a UUID of version 8.
pub(super) fn uuid(hash: u128) -> String {
    let hex = format!("{hash:032x}");
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}
