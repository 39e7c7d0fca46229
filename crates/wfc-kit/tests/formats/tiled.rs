use std::io::Write;

use base64::Engine;
use insta::assert_snapshot;
use wfc_kit::formats::Model;

use crate::support::*;

/// Two tiles of 2x2 pixels, with a margin and spacing of 1. `k` is the colour key.
pub(crate) const SHEET: &str = "....... .ab.ek. .cd.gh. .......";
const TILES: &str = r#"name="sheet" tilewidth="2" tileheight="2" margin="1" spacing="1">
  <image source="art/sheet.png" trans="6b0000"/><tile id="1" type="rough" probability="0.5"/>"#;

pub(crate) fn tileset(transformations: &str) -> String {
    format!(
        r#"<tileset {TILES}<transformations {transformations}/><wangsets>
        <wangset name="Shore" type="corner">
          <wangcolor name="Sea"/><wangcolor name="Sand" probability="0.5"/>
          <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/>
        </wangset><wangset name="Paths" type="edge">
          <wangcolor name="Path" probability="0"/>
          <wangtile tileid="0" wangid="1,0,0,0,1,0,0,0"/><wangtile tileid="1" wangid="1,0,0,0,1,0,0,0"/>
        </wangset></wangsets></tileset>"#
    )
}

pub(crate) fn example(attributes: &str, layers: &[&str]) -> String {
    let layers: String =
        layers.iter().map(|data| format!("\n<layer name='L'>{data}</layer>")).collect();
    format!(
        r#"<map width="2" height="2" tilewidth="2" tileheight="2" {attributes}>
        <tileset firstgid="5" {TILES}</tileset>{layers}</map>"#
    )
}

pub(crate) fn csv(gids: [u32; 4]) -> String {
    format!("<data encoding='csv'>{}</data>", gids.map(|gid| gid.to_string()).join(",\r\n"))
}

/// The same layer in every encoding.
pub(crate) fn encodings(gids: [u32; 4]) -> [String; 6] {
    let bytes = gids.map(u32::to_le_bytes).concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&bytes).and_then(|()| zlib.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = |compression: &str, bytes: &[u8]| {
        let text = base64::engine::general_purpose::STANDARD.encode(bytes);
        format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>")
    };
    [
        csv(gids),
        format!("<data>{}</data>", gids.map(|gid| format!("<tile gid='{gid}'/>")).concat()),
        packed("", &bytes),
        packed("gzip", &gzip.finish().unwrap()),
        packed("zlib", &zlib.finish().unwrap()),
        packed("zstd", &zstd),
    ]
}

pub(crate) fn with_sheet() -> Folder {
    let folder = Folder::new();
    folder.picture("art/sheet.png", SHEET);
    folder
}

pub(crate) fn drawn(model: &Model, path: impl AsRef<std::path::Path>) -> String {
    letters(&model.draw(&model.read_map(path, OPEN).unwrap().to_map().unwrap()).unwrap())
}

#[test]
fn a_wang_set_matches_colours_and_multiplies_probabilities() {
    let folder = Folder::new();
    let model = folder.model("t.tsx", &tileset(""));
    assert_eq!(
        [neighbours(&model, "tile 0", "east"), neighbours(&model, "tile 1", "east")],
        ["tile 0, tile 1", ""]
    );
    assert_eq!(model.rules().weight(tile(&model, "tile 1")), 0.25);
    assert_eq!(
        model.edge(tile(&model, "tile 1"), side(&model, "north")).unwrap(),
        &["Sea", "Sand"]
    );
    assert_eq!(
        ["Sea", "rough"].map(|tag| names(&model, model.tiles_named(tag).unwrap().iter())),
        ["tile 0", "tile 1"]
    );
    assert!(model.warnings()[0].contains("\"Paths\""));

    let paths =
        read_with(folder.path("t.tsx"), |with| with.wang_set = Some("Paths".into())).unwrap();
    assert_eq!(neighbours(&paths, "tile 0", "east"), "tile 0, tile 1, empty");
    assert_eq!(paths.rules().weight(tile(&paths, "tile 0")), 0.0);
}

#[test]
fn transformations_add_only_the_variants_that_they_permit() {
    let variants = |settings| {
        let model = Folder::new().model("t.tsx", &tileset(settings));
        names(&model, model.tiles_named("tile 1").unwrap().iter()).replace("tile 1 ", "")
    };
    let settings = [
        "hflip='1'",
        "vflip='1'",
        "hflip='1' vflip='1'",
        "rotate='1'",
        "rotate='1' preferuntransformed='1'",
    ];
    assert_eq!(settings.map(variants), ["0, 4", "0, 6", "0, 2, 4, 6", "0, 1, 2, 3", "0, 1, 2, 3"]);
}

#[test]
fn a_turned_wang_tile_is_written_with_flip_bits_and_a_path_that_resolves() {
    let folder = with_sheet();
    let model = folder.model("t.tsx", &tileset("rotate='1'"));
    let map = map_of(&model, [3, 1, 1], &["tile 1 1", "tile 1 2", "tile 1 3"]);
    let path = folder.write("deep/down/m.tmx", &model, &map);
    assert_snapshot!(std::fs::read_to_string(&path).unwrap());
    assert_eq!(drawn(&model, &path), "_hhgge eg_eh_");
}

#[test]
fn every_layer_encoding_reads_alike() {
    let folder = with_sheet();
    for data in encodings([5, 0, 5 | 1 << 31, 6 | 1 << 29]) {
        let model = folder.model("m.tmx", &example("", &[&data]));
        assert_eq!(names(&model, model.rules().tiles()), "tile 0, empty, tile 0 h, tile 1 d");
        assert_eq!(drawn(&model, folder.path("m.tmx")), "ab__ cd__ baeg dc_h");
    }
}

#[test]
fn fused_layers_stack_into_one_tile_and_are_written_apart_again() {
    let folder = with_sheet();
    let path = folder.file("m.tmx", example("", &[&csv([5, 5, 5, 5]), &csv([0, 6, 0, 0])]));
    let model = read_with(path, |with| with.fuse_layers = true).unwrap();
    assert_eq!(neighbours(&model, "tile 0+tile 1", "west"), "tile 0");
    assert_eq!(model.rules().weight(tile(&model, "tile 0")), 3.0);
    let map = map_of(&model, [2, 1, 1], &["tile 0", "tile 0+tile 1"]);
    let again = read(folder.write("out/m.tmx", &model, &map));
    assert_eq!(drawn(&again, folder.path("out/m.tmx")), "abeb cdgh");
}

#[test]
fn a_map_may_mix_embedded_and_external_tile_sets() {
    let folder = with_sheet();
    folder.file("t.tsx", tileset(""));
    let text = example("", &[&csv([1, 6, 2, 5])])
        .replace("<tileset", "<tileset firstgid='1' source='t.tsx'/><tileset");
    let model = folder.model("m.tmx", &text);
    assert_eq!(drawn(&model, folder.path("m.tmx")), "abe_ cdgh e_ab ghcd");
    let wang =
        read_with(folder.path("m.tmx"), |with| with.wang_set = Some("Shore".into())).unwrap();
    assert_eq!(wang.rules().tile_count(), 2);
}

#[test]
fn a_hex_example_teaches_all_six_sides_in_each_stagger() {
    let cases = [
        ("y", "odd", "southeast"),
        ("y", "even", "southwest"),
        ("x", "odd", "south"),
        ("x", "even", "south"),
    ];
    for (axis, index, below) in cases {
        let hex = format!("orientation='hexagonal' staggeraxis='{axis}' staggerindex='{index}'");
        let model = Folder::new().model("m.tmx", &example(&hex, &[&csv([5, 6, 7, 8])]));
        assert_eq!(neighbours(&model, "tile 0", below), "tile 2");
        assert_eq!(model.check().pairs, 5);
    }
}

#[test]
fn a_pattern_size_turns_a_map_into_patterns_of_its_tiles() {
    let folder = with_sheet();
    let path = folder.file("m.tmx", example("", &[&csv([5, 6, 6, 5])]));
    let model = read_with(&path, |with| with.pattern_size = Some(2)).unwrap();
    assert_eq!(
        (model.rules().tile_count(), drawn(&model, &path)),
        (1, "abe_ cdgh e_ab ghcd".into())
    );
    assert!(read_with(&path, |with| with.ground = true).is_err());
}

#[test]
fn an_example_that_allows_every_pair_gets_a_warning() {
    let data = "<data encoding='csv'>5,5,6,6,5, 5,6,6,5,5</data>";
    let text = example("", &[data]).replacen(r#"width="2""#, r#"width="5""#, 1);
    assert!(
        Folder::new().model("m.tmx", &text).warnings()[0].contains("every pair of its 2 tiles")
    );
}

#[test]
fn mistakes_get_a_line_and_a_cause() {
    let (folder, good) = (Folder::new(), csv([5; 4]));
    let maps = folder.errors(
        "m.tmx",
        &[
            &example("orientation='oblique'", &[&good]),
            &example("infinite='1'", &["<data encoding='csv'/>"]),
            &example("", &[]),
            &example("", &[&csv([5, 5, 5, 4])]),
            &example("", &["<data encoding='csv'>5,5,5</data>"]),
            &example("", &["<data encoding='base64' compression='lz4'/>"]),
            &example("", &[&good]).replacen(
                r#"width="2" height="2""#,
                r#"width="30000" height="30000""#,
                1,
            ),
        ],
    );
    let sets = folder.errors(
        "t.tsx",
        &[
            "<tileset tilewidth='1' tileheight='1'/>",
            &tileset("").replace("0,2,0,1", "0,3,0,1"),
            &tileset("").replace("0,2,0,1,0,1,0,1", "0x10101030"),
        ],
    );
    assert_snapshot!(maps + &sets);
}
