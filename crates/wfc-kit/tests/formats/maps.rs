//! Writing maps, and reading them back.

use insta::assert_snapshot;
use wfc_kit::formats::{Model, Output};
use wfc_tiles::Map;

use crate::support::*;

fn lane() -> (Model, Map) {
    let model = read(fixture("labels.toml"));
    let map = model.read_map(fixture("labels.json"), OPEN).unwrap().to_map().unwrap();
    (model, map)
}

fn text(path: impl AsRef<std::path::Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn json_gives_each_tile_its_base_and_transform() {
    let (model, map) = lane();
    assert_snapshot!(text(Folder::new().write("m.json", &model, &map)));
}

#[test]
fn maps_come_back_as_they_were_written() {
    let folder = Folder::new();
    let kinds = [
        ("square", 1, ["json", "csv", "tmx", "PNG"].as_slice()),
        ("hex", 1, &["json", "csv", "tmx"]),
        ("cube", 2, &["json", "csv", "vox"]),
    ];
    for (topology, depth, extensions) in kinds {
        let tiles = r#"tile = [{name='=1+1', edges='x'}, {name='a, "b" <&>', edges='x'}, {name="'草", edges='x'}]"#;
        let model = folder.model("r.toml", &format!("topology = '{topology}'\n{tiles}"));
        let plan = model.plan([4, 2, depth], [true, false, false]).unwrap();
        let map = solutions(&model, &plan, 1000).pop().unwrap();
        for extension in extensions {
            let path = folder.write(&format!("m.{extension}"), &model, &map);
            let wrap = [!["json", "tmx"].contains(extension), false, false];
            assert_eq!(
                model.read_map(path, wrap).unwrap().to_map().unwrap(),
                map,
                "{topology} {extension}"
            );
        }
        assert!(text(folder.path("m.csv")).starts_with("'=1+1,"));
    }
}

#[test]
fn faults_are_listed_by_position() {
    let (model, folder) = (lane().0, Folder::new());
    let path = folder.file("m.csv", "meadow,meadow,,meadow\r\nmeadow, meadow ,meadow,meadow\r\nmeadow,lane 0,meadow,meadow\r\n\r\n");
    let saved = model.read_map(path, OPEN).unwrap();
    assert_snapshot!(saved.faults().map(|fault| format!("{fault}\n")).collect::<String>());
    assert!(saved.to_map().is_err());
}

#[test]
fn csv_lines_may_end_in_bare_carriage_returns() {
    let ((model, map), folder) = (lane(), Folder::new());
    let clean = text(folder.write("m.csv", &model, &map));
    let old_mac = folder.file("mac.csv", clean.lines().collect::<Vec<_>>().join("\r") + "\r");
    assert_eq!(model.read_map(old_mac, OPEN).unwrap().to_map().unwrap(), map);
}

#[test]
fn csv_may_have_semicolons_or_tabs_even_with_commas_in_its_names() {
    let folder = Folder::new();
    let model = folder.model(
        "r.toml",
        "tile = [{name='a, b', edges='x'}, {name='c;d', edges='x'}, {name='e', edges='x'}]",
    );
    let wanted = map_of(&model, [3, 1, 1], &["a, b", "c;d", "e"]);
    for row in ["\"a, b\",c;d,e", "a, b;\"c;d\";e\r\n", "sep=|\na, b|c;d|e", "\u{feff}a, b\tc;d\te"]
    {
        assert_eq!(
            model.read_map(folder.file("m.csv", row), OPEN).unwrap().to_map().unwrap(),
            wanted,
            "{row}"
        );
    }
}

#[test]
fn a_name_that_files_cannot_hold_is_refused() {
    let texts = ["FFFF", "FEFFa"].map(|code| format!("[[tile]]\nname = \"\\u{code}\""));
    let errors = Folder::new().errors("r.toml", &texts.each_ref().map(String::as_str));
    assert!(
        errors.contains("r.toml:2") && errors.contains("U+FFFF") && errors.contains("U+FEFF"),
        "{errors}"
    );
}

#[test]
fn a_start_picture_of_the_wrong_size_is_told_the_right_ones() {
    let (model, folder) = (lane().0, Folder::new());
    let error = model
        .plan([4, 3, 1], OPEN)
        .unwrap()
        .start_from(folder.picture("s.png", "ab ba"))
        .unwrap_err();
    assert!(
        error.cause().starts_with("this picture is 2x2, and the map to be made is 4x3"),
        "{error}"
    );
}

#[test]
fn two_cells_of_one_start_map_clash_as_its_parts() {
    let folder = Folder::new();
    let model = folder.model("r.toml", "tile = [{name='a', edges='x'}, {name='b', edges='y'}]");
    let mut plan = model.plan([2, 1, 1], OPEN).unwrap();
    plan.start_from(folder.file("s.csv", "a,b")).unwrap();
    let error = wfc_kit::WfcManager::from_plan(&plan, Default::default()).unwrap_err();
    assert!(
        folder.tidy(&error).starts_with("two parts of the start map s.csv cannot both hold"),
        "{error}"
    );
}

#[test]
fn an_empty_map_and_lopsided_art_get_warnings() {
    let folder = Folder::new();
    folder.picture("a.png", "ab ab");
    let rules = "tile = [{name='air', edges='x', colour='transparent'}, {name='a', edges='x', image='a.png', variants='all'}]";
    let model = folder.model("r.toml", rules);
    let [empty, full] = ["air", "a"].map(|name| map_of(&model, [2, 1, 1], &["air", name]));
    assert!(model.map_warnings(&empty)[0].starts_with("the map is empty"));
    assert_eq!(model.map_warnings(&full), [""; 0]);
    model.draw(&full).unwrap();
    assert!(model.map_warnings(&full)[0].starts_with("a counts as symmetric"));
}

#[test]
fn a_map_is_not_written_over_what_a_user_added_to_it() {
    let ((model, map), folder) = (lane(), Folder::new());
    let [tmx, json] = ["m.tmx", "m.json"].map(|name| text(folder.write(name, &model, &map)));
    let edits = [
        ("m.tmx", tmx.replace("</map>", "<objectgroup name='Spawns'/></map>")),
        ("m.tmx", tmx.replace("</map>", "<layer name='Tiles'/></map>")),
        ("m.tmx", tmx.replace("</map>", "<tileset firstgid='99' source='more.tsx'/></map>")),
        ("m.tmx", tmx.replace("</properties>", "<property name='music'/></properties>")),
        ("m.tmx", tmx.replace("type=\"meadow\"/>", "><objectgroup/></tile>")),
        ("m.tmx", tmx.replace("<map ", "<map backgroundcolor='#123456' ")),
        ("m.tmx", tmx.replace("<layer ", "<layer opacity='0.5' ")),
        ("m.tmx", tmx.replace("</map>", "")),
        ("m.json", json.replace("\"seed\"", "\"spawns\": [], \"seed\"")),
    ];
    let errors = edits.map(|(name, edited)| {
        let path = folder.file(name, &edited);
        let error = Output::new(&path).unwrap().write(&model, &map, 7).unwrap_err();
        assert_eq!(text(path), edited);
        folder.tidy(error)
    });
    assert_snapshot!(errors.join("\n"));

    folder.file("m.tmx", tmx.replace("1,4,1,1", "1,1,1,1"));
    assert_eq!(text(folder.write("m.tmx", &model, &map)), tmx);
}

#[test]
fn the_sheet_beside_a_tmx_is_not_written_over_the_art() {
    let folder = Folder::new();
    let art = folder.picture("m.tiles.png", "ab ba");
    let model = folder.model("r.toml", "[[tile]]\nname='a'\nedges='x'\nimage='m.tiles.png'");
    let output = Output::new(folder.path("m.tmx")).unwrap();
    let error = output.write(&model, &map_of(&model, [1, 1, 1], &["a"]), 7).unwrap_err();
    assert_eq!(error.path(), Some(art.as_path()));
}

#[test]
fn a_tile_flipped_in_tiled_is_read_as_its_variant() {
    let ((model, map), folder) = (lane(), Folder::new());
    let flipped = text(folder.write("m.tmx", &model, &map))
        .replace("1,4,1,1", &format!("1,{},1,99", 4 | 1 << 30));
    let saved = model.read_map(folder.file("m.tmx", flipped), OPEN).unwrap();
    assert_eq!(saved.tiles()[5], Some(tile(&model, "well 2")));
    assert_eq!(saved.faults().next().unwrap(), "what stands at 3,1 is no tile of the rules");
}

#[test]
fn a_partial_map_of_any_kind_starts_a_plan() {
    let folder = Folder::new();
    let model = folder.model("r.toml", "tile_size=2\ntile=[{name='a', colour='#610000', east='b'}, {name='b', colour='#620000', east='a'}]");
    let wanted = map_of(&model, [3, 1, 1], &["b", "a", "b"]);
    let tmx = text(folder.write("m.tmx", &model, &wanted)).replace("2,1,2", "0,0,2");
    let starts = [
        folder
            .file("s.json", r#"{"size": [3, 1], "tiles": ["gone", "b"], "cells": [null, -1, 1]}"#),
        folder.file("s.csv", ",,b"),
        folder.file("s.tmx", tmx),
        folder.picture("dots.png", "__b"),
        folder.picture("blocks.png", "____bb ____bb"),
    ];
    for start in starts {
        let mut plan = model.plan([3, 1, 1], OPEN).unwrap();
        plan.start_from(&start).unwrap();
        assert_eq!(solutions(&model, &plan, 9), std::slice::from_ref(&wanted), "{start:?}");
        assert!(model.plan([4, 1, 1], OPEN).unwrap().start_from(&start).is_err());
    }
}

#[test]
fn broken_maps_get_a_cause() {
    let ((model, map), folder, good) = (lane(), Folder::new(), text(fixture("labels.json")));
    let files = [
        folder.file("newer.json", r#"{"format": 2, "size": "large"}"#),
        folder.file("name.json", good.replace("well 0", "wel 0")),
        folder.file("count.json", good.replace("[4, 3]", "[4, 4]")),
        folder.file("index.json", good.replace("[2, 2, 2,", "[2, 3, 2,")),
        folder.file("hex.json", good.replace("square", "hex")),
        folder.file("cut.json", &good[..40]),
        folder.file("ragged.csv", "meadow,meadow\nmeadow"),
        folder.file("semicolons.csv", "meadow;medow"),
        folder.write("alike.png", &model, &map),
        folder.file("m.txt", ""),
    ];
    let errors = files.map(|file| folder.tidy(model.read_map(file, OPEN).unwrap_err()));
    assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_hopeless_output_is_refused_before_solving() {
    let (model, folder) = (lane().0, Folder::new());
    let check = |name: &str, model: &Model, size| {
        let grid = model.grid_shape(size, OPEN).unwrap();
        let checked = Output::new(folder.path("x").with_file_name(name))
            .and_then(|to| to.check(model, &grid));
        folder.tidy(checked.unwrap_err())
    };
    folder.path("folder.png/inside");
    let cubes = folder.model("c.toml", "topology='cube'\n[[tile]]\nname='a'");
    let sample = read(folder.picture("sample.png", "ab"));
    let errors = [
        check("m.jpg", &model, [4, 4, 1]),
        check("missing/m.png", &model, [4, 4, 1]),
        check("folder.png", &model, [4, 4, 1]),
        check("m.vox", &model, [4, 4, 1]),
        check("m.png", &model, [9000, 9000, 1]),
        check("m.tmx", &cubes, [4, 4, 4]),
        check("m.vox", &cubes, [300, 4, 4]),
        check("sample.png", &sample, [4, 4, 1]),
    ];
    assert_snapshot!(errors.join("\n"));
    let large = model.grid_shape([9000, 9000, 1], OPEN).unwrap();
    Output::new(folder.path("m.png")).unwrap().with_limit(8 << 30).check(&model, &large).unwrap();
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let ((model, map), folder) = (lane(), Folder::new());
    let path = folder.file("m.tmx", "<map/>");
    folder.path("m.tiles.png/in the way");
    assert!(Output::new(&path).unwrap().write(&model, &map, 7).is_err());
    assert_eq!(
        (text(&path), path.parent().unwrap().read_dir().unwrap().count()),
        ("<map/>".into(), 2)
    );
}

#[test]
fn an_output_has_the_permissions_of_any_new_file() {
    let ((model, map), folder) = (lane(), Folder::new());
    let files = [folder.write("m.json", &model, &map), folder.file("plain", "")];
    let [written, plain] = files.map(|path| path.metadata().unwrap().permissions());
    assert_eq!(written, plain);
}
