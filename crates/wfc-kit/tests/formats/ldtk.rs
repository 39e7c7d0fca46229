//! LDtk projects as examples, and new levels in them.

use serde_json::{Value, json};
use wfc_kit::formats::{ErrorKind, Model, Output};

use crate::support::*;

fn layers(walls: [u32; 9]) -> Value {
    let tile = |x, t, f| json!({"px": [x, 0], "t": t, "f": f});
    json!([
        {"layerDefUid": 1, "__cWid": 3, "__cHei": 3, "intGridCsv": [], "gridTiles": [tile(0, 0, 0), tile(2, 1, 1), tile(0, 1, 0)]},
        {"layerDefUid": 2, "__cWid": 3, "__cHei": 3, "intGridCsv": walls, "gridTiles": []},
    ])
}

/// Walls have tile 1 on top, which mirrors at their ends, and tile 0 elsewhere.
pub(crate) fn project() -> Value {
    let rule = |uid, pattern: [i32; 9], tile| {
        json!({"uid": uid, "active": true, "size": 3, "pattern": pattern, "chance": 1, "breakOnMatch": true,
            "flipX": true, "tileRectsIds": [[tile]], "outOfBoundsValue": 0})
    };
    let rules = [
        rule(7, [0, -1, 0, -1, 1, 0, 0, 0, 0], 1),
        rule(8, [0, 0, 0, 0, 1_000_001, 0, 0, 0, 0], 0),
    ];
    json!({
        "nextUid": 20, "worldLayout": "GridVania", "worldGridWidth": 10, "mine": 1.50,
        "defs": {
            "layers": [
                {"__type": "Tiles", "identifier": "Decor", "uid": 1, "gridSize": 2, "tilesetDefUid": 5},
                {"__type": "IntGrid", "identifier": "Walls", "uid": 2, "gridSize": 2, "tilesetDefUid": 5,
                 "intGridValues": [{"value": 1, "identifier": "wall", "color": "#610000"}, {"value": 2, "color": "#620000"}],
                 "autoRuleGroups": [{"active": true, "rules": rules}]},
            ],
            "tilesets": [{"uid": 5, "relPath": "s.png", "__cWid": 2, "tileGridSize": 2}],
            "levelFields": [{"identifier": "dark", "__type": "Bool", "uid": 6}],
        },
        "levels": [
            {"identifier": "A", "iid": "a", "worldX": 0, "pxWid": 6, "layerInstances": layers([1, 1, 0, 1, 1, 0, 0, 0, 0])},
            {"identifier": "B", "iid": "b", "worldX": 10, "pxWid": 6, "layerInstances": layers([2, 0, 0, 0, 0, 0, 0, 0, 0])},
        ],
    })
}

fn text(path: impl AsRef<std::path::Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The map that is the first level.
fn first_level(model: &Model) -> wfc_tiles::Map {
    map_of(model, [3, 3, 1], &["pattern 0"])
}

#[test]
fn every_level_teaches_the_int_grid_layer_unless_another_is_named() {
    let folder = Folder::new();
    folder.picture("s.png", "abe_ cd__");
    let model = folder.model("p.ldtk", &project().to_string());
    let names: Vec<_> = model.values().map(|value| model.value_name(value)).collect();
    assert_eq!((names, model.rules().tile_count()), (vec!["wall", "empty", "value 2"], 2));
    assert!(model.warnings().concat().contains("\"Walls\", and not \"Decor\""));

    let layer =
        |name: &str| read_with(folder.path("p.ldtk"), |with| with.layer = Some(name.into()));
    let decor = layer("Decor").unwrap();
    assert_eq!(neighbours(&decor, "tile 0+tile 1", "east"), "tile 1 h");
    let map = map_of(&decor, [2, 1, 1], &["tile 0+tile 1", "tile 1 h"]);
    assert_eq!(letters(&decor.draw(&map).unwrap()), "eb_e cd__");
    assert_eq!(
        decor.read_map(folder.write("o.ldtk", &decor, &map), OPEN).unwrap().to_map().unwrap(),
        map
    );
    assert_eq!(layer("Wals").unwrap_err().kind(), ErrorKind::UnknownName);
}

#[test]
fn an_output_is_the_project_with_one_more_level_which_is_dressed() {
    let folder = Folder::new();
    let source = format!("{:#}", project()).replace("1.5", "1.50");
    let model = folder.model("p.ldtk", &source);
    let written = text(folder.write("o.ldtk", &model, &first_level(&model)));
    let kept = source.replace("\"nextUid\": 20", "\"nextUid\": 21");
    assert!(written.starts_with(kept.trim_end_matches([']', '}', '\n', ' '])));

    let json: Value = serde_json::from_str(&written).unwrap();
    let level = &json["levels"][2];
    let summary = ["uid", "worldX", "pxWid"].map(|key| &level[key]);
    assert_eq!(
        (json!(summary), &level["fieldInstances"][0]["__value"]),
        (json!([20, 30, 6]), &json!(false))
    );
    let walls = &level["layerInstances"][1];
    assert_eq!(walls["intGridCsv"], json!([1, 1, 0, 1, 1, 0, 0, 0, 0]));
    let tiles = walls["autoLayerTiles"].as_array().unwrap().iter();
    let tiles: Vec<_> =
        tiles.map(|tile| json!([tile["px"], tile["t"], tile["f"], tile["d"]])).collect();
    let wanted = json!([
        [[0, 2], 0, 0, [8, 3]],
        [[2, 2], 0, 0, [8, 4]],
        [[0, 0], 1, 0, [7, 0]],
        [[2, 0], 1, 1, [7, 1]]
    ]);
    assert_eq!(json!(tiles), wanted);
}

#[test]
fn levels_may_lie_in_files_of_their_own_and_in_worlds() {
    let (folder, mut project) = (Folder::new(), project());
    let mut levels = project["levels"].take();
    for level in levels.as_array_mut().unwrap() {
        let name = format!("p/{}.ldtkl", level["iid"].as_str().unwrap());
        folder.file(&name, level.to_string());
        (level["layerInstances"], level["externalRelPath"]) = (Value::Null, name.into());
    }
    (project["levels"], project["externalLevels"]) = (json!([]), true.into());
    project["worlds"] = json!([{"levels": levels, "worldLayout": "LinearVertical"}]);
    let model = folder.model("p.ldtk", &project.to_string());
    for _ in 0..2 {
        folder.write("o.ldtk", &model, &first_level(&model));
    }
    let json: Value = serde_json::from_str(&text(folder.path("o.ldtk"))).unwrap();
    assert_eq!(json["worlds"][0]["levels"][2]["externalRelPath"], "o.level.ldtkl");
    for name in ["o.ldtk", "o.level.ldtkl", "p/a.ldtkl"] {
        assert_eq!(
            model.read_map(folder.path(name), OPEN).unwrap().to_map().unwrap(),
            first_level(&model)
        );
    }
}

#[test]
fn only_an_unedited_output_is_replaced() {
    let folder = Folder::new();
    let model = folder.model("p.ldtk", &project().to_string());
    let written = text(folder.write("o.ldtk", &model, &first_level(&model)));
    assert_eq!(text(folder.write("o.ldtk", &model, &first_level(&model))), written);
    folder.file("o.ldtk", written.replace("Generated_1", "Boss"));
    folder.file("other.ldtk", project().to_string());
    for name in ["o.ldtk", "other.ldtk", "p.ldtk"] {
        let error = Output::new(folder.path(name)).unwrap().write(&model, &first_level(&model), 0);
        assert_eq!(error.unwrap_err().kind(), ErrorKind::WouldLoseData, "{name}");
    }
}
