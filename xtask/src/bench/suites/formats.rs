//! Each map format at 1024x1024, against what TMX with CSV layers takes for as many bytes. The files
//! are in memory, so that the disk is not measured.

use anyhow::{Result, ensure};
use serde_json::json;
use wfc_kit::formats::{Format, MemoryFiles, Model, ReadOptions};
use wfc_kit::prelude::*;

use crate::bench::Options;
use crate::bench::report::{Figure, Report, number};
use crate::bench::statistics::{median, timed};

const MOST_TIMES_TMX: f64 = 2.0;
const TILES: u32 = 16;

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    let (files, side) = (rules(), options.large(1024));
    let measure = |rules: &str, layer: Option<&str>, format| {
        let options = ReadOptions { layer: layer.map(str::to_owned), ..ReadOptions::default() };
        Cost::of(&Model::load(rules, files.clone(), &options)?, &files, side, format)
    };
    let tmx = measure("flat.toml", None, Format::Tmx)?;
    let cases = [
        ("TMX", "flat.toml", None, Format::Tmx),
        ("Tiled JSON", "flat.toml", None, Format::Tmj),
        ("JSON", "flat.toml", None, Format::Json),
        ("CSV", "flat.toml", None, Format::Csv),
        ("PNG", "flat.toml", None, Format::Png),
        ("LDtk IntGrid", "p.ldtk", Some("Plain"), Format::Ldtk),
        ("LDtk IntGrid with an auto-layer", "p.ldtk", Some("Dressed"), Format::Ldtk),
        ("LDtk tiles", "p.ldtk", Some("Tiles"), Format::Ldtk),
        ("MagicaVoxel", "cubes.toml", None, Format::Vox),
    ];
    for (name, rules, layer, format) in cases {
        report.measure(&format!("Bytes, {name}"), || {
            let own = measure(rules, layer, format)?;
            let figure = |what: &str, ms: f64, tmx_ms: f64| {
                let ratio = (ms / own.bytes) / (tmx_ms / tmx.bytes);
                let note = format!("{} ms for {} MB", number(ms), number(own.bytes / 1e6));
                Figure::new(format!("{what}, over TMX for a byte"), ratio, "x")
                    .at_most(MOST_TIMES_TMX)
                    .note(note)
            };
            Ok([
                figure("write", own.write_ms, tmx.write_ms),
                figure("read", own.read_ms, tmx.read_ms),
            ])
        });
    }
    Ok(())
}

struct Cost {
    /// The size of the file; of a PNG, before compression.
    bytes: f64,
    write_ms: f64,
    read_ms: f64,
}

impl Cost {
    /// Writes and reads a map of `side` squared cells. It need not be valid, so it is not solved.
    fn of(model: &Model, files: &MemoryFiles, side: u32, format: Format) -> Result<Self> {
        let size = if format == Format::Vox { [side / 8, side / 8, 64] } else { [side, side, 1] };
        let cells = model.grid_shape(size, [false; 3])?;
        let count = model.rules().tile_count();
        let tiles = (0..cells.volume())
            .map(|cell| TileId::new((cell.wrapping_mul(2_654_435_761) >> 16) % count));
        let map = Map::new(cells, model.rules().clone(), tiles.collect())?;

        let mut bytes = Vec::new();
        let write_ms = median(5, |_| {
            bytes.clear();
            Ok(timed(|| model.write(&map, format, &mut bytes))?.0)
        })?;
        let name = format!("map.{}", format.extension());
        let length = if format == Format::Png { 4 * cells.volume() } else { bytes.len() };
        files.insert(&name, bytes);
        let read_ms = median(5, |_| {
            let (ms, read) = timed(|| model.file().read_map(files, name.as_ref(), None))?;
            ensure!(read.shape.size() == size, "the map came back in another size");
            Ok(ms)
        })?;
        Ok(Self { bytes: length as f64, write_ms, read_ms })
    }
}

/// The same tiles as flat rules, as cubes, and as three layers of an LDtk project.
fn rules() -> MemoryFiles {
    let tiles: String =
        (0..TILES).map(|tile| format!("[[tile]]\nname = 'tile {tile}'\nedges = 'x'\n")).collect();
    let values: Vec<_> = (0..TILES).collect();
    let rule = |value| {
        json!({"uid": value, "active": true, "size": 1, "pattern": [value], "chance": 1,
        "breakOnMatch": true, "tileRectsIds": [[value]]})
    };
    let def = |uid, name, kind| json!({"uid": uid, "identifier": name, "__type": kind, "gridSize": 8, "tilesetDefUid": 9});
    let mut dressed = def(1, "Dressed", "IntGrid");
    dressed["autoRuleGroups"] =
        json!([{"active": true, "rules": (1..TILES).map(rule).collect::<Vec<_>>()}]);
    let grid_tiles: Vec<_> = (0..TILES)
        .map(|tile| json!({"px": [tile % 4 * 8, tile / 4 * 8], "t": tile, "f": 0}))
        .collect();
    let layer = |uid| json!({"layerDefUid": uid, "__cWid": 4, "__cHei": 4, "intGridCsv": values, "gridTiles": grid_tiles});
    let project = json!({
        "nextUid": 20,
        "defs": {
            "layers": [def(0, "Plain", "IntGrid"), dressed, def(2, "Tiles", "Tiles")],
            "tilesets": [{"uid": 9, "__cWid": 4, "tileGridSize": 8}],
        },
        "levels": [{"identifier": "A", "pxWid": 32, "layerInstances": [layer(0), layer(1), layer(2)]}],
    });
    MemoryFiles::from_iter([
        ("flat.toml", format!("tile_size = 1\n{tiles}")),
        ("cubes.toml", format!("topology = 'cube'\n{tiles}")),
        ("p.ldtk", project.to_string()),
    ])
}
