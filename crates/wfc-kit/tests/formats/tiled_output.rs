//! What a written Tiled map keeps, and what it may not replace.

use serde_json::{Value, json};
use wfc_kit::formats::{ErrorKind, Model, Output};
use wfc_kit::prelude::*;

use crate::support::*;
use crate::tiled::{csv, drawn, example, with_sheet};
use crate::tiled_kinds::{JSON, infinite};

fn text(path: impl AsRef<std::path::Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn json(path: impl AsRef<std::path::Path>) -> Value {
    serde_json::from_str(&text(path)).unwrap()
}

pub(crate) fn furnished() -> String {
    example("renderorder='left-up' backgroundcolor='#102030' class='Cave'", &[&csv([5, 6, 6, 5])])
        .replace(
            "<layer name='L'>",
            "<group name='G' opacity='0.5'><properties><property name='solid' type='bool' value='true'/>
            <property name='note'>two &amp;\nlines</property></properties>
            <layer name='L' tintcolor='#404040' parallaxx='0.5'><properties>
            <property name='script' type='file' value='code/l.lua'/>
            <property name='loot' type='class' propertytype='Loot'><properties><property name='gold' type='int' value='3'/></properties></property>
            </properties>",
        )
        .replace(
            "</layer>",
            "</layer></group><objectgroup name='Zones'><object id='1' x='1' y='2.5'><polygon points='0,0 1,2'/></object>
            <object id='2' x='0' y='0'><text wrap='1'>Hi</text></object></objectgroup>",
        )
}

/// Writes `original` again as `name`, with its first cell changed to `tile 1`.
fn revise(folder: &Folder, model: &Model, original: &str, name: &str) -> std::path::PathBuf {
    let saved = model.read_map(folder.path(original), OPEN).unwrap();
    let mut map = saved.to_map().unwrap();
    map.set(CellId::new(0), tile(model, "tile 1")).unwrap();
    let output = Output::new(folder.path(name)).unwrap().with_original(&saved).unwrap();
    output.write(model, &map, 0).unwrap();
    assert_eq!(model.read_map(output.path(), OPEN).unwrap().to_map().unwrap(), map);
    folder.path(name)
}

#[test]
fn an_output_keeps_the_examples_settings_groups_and_paths_in_both_forms() {
    let folder = with_sheet();
    let model = folder.model("m.tmx", &furnished());
    let map = map_of(&model, [2, 1, 1], &["tile 0", "tile 1"]);
    insta::assert_snapshot!(text(folder.write("out/m.tmx", &model, &map)));

    let written = json(folder.write("out/m.tmj", &model, &map));
    let (group, layer) = (&written["layers"][0], &written["layers"][0]["layers"][0]);
    assert_eq!([&written["renderorder"], &group["opacity"]], [&json!("left-up"), &json!(0.5)]);
    assert_eq!(
        [&group["properties"][0]["value"], &group["properties"][1]["value"]],
        [&json!(true), &json!("two &\nlines")]
    );
    assert_eq!(
        [&layer["properties"][0]["value"], &layer["properties"][1]["value"]],
        [&json!("../code/l.lua"), &json!({"gold": 3})]
    );
    assert_eq!(layer["data"], json!([5, 6]));
    // Neither holds anything that a new map of these rules would not.
    folder.write("out/m.tmx", &model, &map);
    folder.write("out/m.tmj", &model, &map);
}

#[test]
fn a_new_version_changes_only_the_cells_whichever_form_it_goes_through() {
    let folder = with_sheet();
    let model = folder.model("rules.tmx", &furnished());
    folder.file("m.tmx", furnished());
    let cells = "<data encoding=\"csv\">\n6,6,\n6,5\n</data>";
    assert_eq!(
        text(revise(&folder, &model, "m.tmx", "m.tmx")),
        furnished().replace(&csv([5, 6, 6, 5]), cells)
    );

    let first = json(revise(&folder, &model, "m.tmx", "a.tmj"));
    let objects = &first["layers"][1]["objects"];
    assert_eq!(
        [&objects[0]["polygon"][1], &objects[1]["text"]],
        [&json!({"x": 1, "y": 2}), &json!({"wrap": true, "text": "Hi"})]
    );
    revise(&folder, &model, "a.tmj", "b.tmx");
    assert_eq!(json(revise(&folder, &model, "b.tmx", "c.tmj")), first);
}

#[test]
fn tileds_json_stays_tileds_and_keeps_keys_that_it_does_not_know() {
    let folder = with_sheet();
    let model = folder.model("rules.tmj", JSON);
    folder.file("m.json", JSON.replacen('{', r#"{"mine": {"a": [1]},"#, 1));
    let revised = json(revise(&folder, &model, "m.json", "m.json"));
    assert_eq!(
        [&revised["mine"], &revised["layers"][0]["data"]],
        [&json!({"a": [1]}), &json!([6, 6, 0, 5])]
    );
}

#[test]
fn an_infinite_map_stays_infinite_and_in_its_place() {
    let folder = with_sheet();
    let model = folder.model("rules.tmx", &infinite(&[(-1, 4, "5,6,6,5")]));
    for name in ["m.tmx", "m.tmj"] {
        assert_eq!(
            drawn(&model, revise(&folder, &model, "rules.tmx", name)),
            "e_e_ ghgh e_ab ghcd"
        );
    }
    let chunks = &json(folder.path("m.tmj"))["layers"][0]["chunks"];
    assert_eq!([&chunks[0]["x"], &chunks[0]["data"][4 * 16 + 15]], [&json!(-16), &json!(6)]);
}

#[test]
fn chosen_tiles_become_objects_which_are_replaced_until_someone_edits_them() {
    let folder = Folder::new();
    let model = folder
        .model("r.toml", "tile=[{name='floor', edges='x'}, {name='orc', edges='x', tags='foe'}]");
    let output = Output::new(folder.path("m.tmj")).unwrap().with_objects(vec!["foe".into()]);
    let write = |names| output.write(&model, &map_of(&model, [2, 1, 1], names), 0);
    write(&["orc", "orc"]).unwrap();
    write(&["floor", "orc"]).unwrap();
    let objects = &json(output.path())["layers"][1]["objects"];
    let summary = ["name", "type", "x", "y", "point"].map(|key| &objects[0][key]);
    assert_eq!((json!(summary), &objects[1]), (json!(["orc", "foe", 12, 4, true]), &Value::Null));

    folder.file("m.tmj", text(output.path()).replace("\"x\": 12", "\"x\": 13"));
    assert_eq!(write(&["orc", "orc"]).unwrap_err().kind(), ErrorKind::WouldLoseData);
}

#[test]
fn the_sheet_replaces_only_an_unedited_sheet_and_no_other_output() {
    let folder = Folder::new();
    let [red, blue] = ["#f00", "#00f"].map(|colour| {
        folder.model("r.toml", &format!("tile={{name='a', edges='x', colour='{colour}'}}"))
    });
    let output = Output::new(folder.path("m.tmx")).unwrap();
    let write = |model| output.write(model, &map_of(model, [1; 3], &["a"]), 0);
    write(&red).unwrap();
    write(&blue).unwrap();
    let sheet = folder.picture("m.tiles.png", "ab");
    assert_eq!(write(&red).unwrap_err().path(), Some(&*sheet));
    assert_eq!(letters(&open(&sheet)), "ab");

    let outputs = ["n.tmx", "./n.tiles.png"].map(|name| Output::new(folder.path(name)).unwrap());
    let error = Output::check_all(&outputs, &red, &red.grid_shape([1; 3], OPEN).unwrap(), &[]);
    assert_eq!(error.unwrap_err().kind(), ErrorKind::WouldLoseData);
}

#[test]
fn a_json_file_that_cannot_be_read_is_not_replaced() {
    let (folder, model) = (Folder::new(), read(fixture("labels.toml")));
    for old in [r#"{"size": [1, 1], "npcs": [1],}"#, "[1, 2]", JSON] {
        let output = Output::new(folder.file("m.json", old)).unwrap();
        let error = output.write(&model, &map_of(&model, [1; 3], &["meadow"]), 0).unwrap_err();
        assert_eq!((error.kind(), text(output.path())), (ErrorKind::WouldLoseData, old.to_owned()));
    }
}
