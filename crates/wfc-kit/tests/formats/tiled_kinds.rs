//! Each kind of Tiled map and tile set, read and drawn.

use std::io::Cursor;

use base64::Engine;
use image::ImageFormat;
use wfc_kit::formats::{ErrorKind, Model};
use wfc_kit::prelude::*;

use crate::support::*;
use crate::tiled::{csv, drawn, example, with_sheet};

pub(crate) const JSON: &str = r#"{"type": "map", "orientation": "orthogonal", "width": 2, "height": 2,
  "tilewidth": 2, "tileheight": 2, "tilesets": [{"firstgid": 5, "name": "sheet", "tilewidth": 2,
  "tileheight": 2, "margin": 1, "spacing": 1, "image": "art/sheet.png", "transparentcolor": "\u00236b0000"}],
  "layers": [{"type": "tilelayer", "name": "L", "opacity": 1, "visible": true, "data": [5, 6, 0, 5]}]}"#;

/// A map of one row of 2x2 cells.
fn row(tileset: &str, gids: &str) -> String {
    let width = gids.split(',').count();
    format!(
        "<map width='{width}' height='1' tilewidth='2' tileheight='2'><tileset firstgid='1' {tileset}</tileset>
        <layer><data encoding='csv'>{gids}</data></layer></map>"
    )
}

fn own_picture(folder: &Folder, name: &str, text: &str) -> String {
    drawn(&folder.model(name, text), folder.path(name))
}

pub(crate) fn infinite(chunks: &[(i64, i64, &str)]) -> String {
    let chunk = |(x, y, gids): &(_, _, _)| {
        format!("<chunk x='{x}' y='{y}' width='2' height='2'>{gids}</chunk>")
    };
    let chunks: String = chunks.iter().map(chunk).collect();
    example("infinite='1'", &[&format!("<data encoding='csv'>{chunks}</data>")])
}

#[test]
fn json_reads_as_xml_does_under_either_extension_and_with_tile_sets_of_either_form() {
    let folder = with_sheet();
    let wanted = own_picture(&folder, "m.tmx", &example("", &[&csv([5, 6, 0, 5])]));
    assert_eq!(wanted, "abe_ cdgh __ab __cd");
    assert_eq!(["m.tmj", "m.json"].map(|name| own_picture(&folder, name, JSON)), [&*wanted; 2]);

    let json: serde_json::Value = serde_json::from_str(JSON).unwrap();
    folder.file("t.tsj", json["tilesets"][0].to_string());
    let map = "<map width='2' height='2' tilewidth='2' tileheight='2'><tileset firstgid='5' source='t.tsj'/>";
    assert_eq!(
        own_picture(&folder, "n.tmx", &format!("{map}<layer>{}</layer></map>", csv([5, 6, 0, 5]))),
        wanted
    );
}

#[test]
fn isometric_and_staggered_maps_are_drawn_as_diamonds_with_the_nearest_in_front() {
    let folder = Folder::new();
    folder.picture("s.png", "aaaabbbb aaaabbbb");
    let map = |orientation| {
        format!(
            "<map orientation='{orientation}' width='2' height='2' tilewidth='4' tileheight='2'>
            <tileset firstgid='1' tilewidth='4' tileheight='2'><image source='s.png'/></tileset>
            <layer>{}</layer></map>",
            csv([1, 2, 1, 1])
        )
    };
    assert_eq!(
        own_picture(&folder, "m.tmx", &map("isometric")),
        "__aaaa__ aaaabbbb aaaaaabb __aaaa__"
    );
    assert_eq!(
        own_picture(&folder, "m.tmx", &map("staggered")),
        "aaaabbbb__ aaaaaaaaaa __aaaaaaaa"
    );
}

/// Corner tiles whose art is their four corners: the top, right, bottom and left of a diamond.
fn corner_set() -> String {
    let tile = |id: u32| {
        let [top, right, bottom, left] = [0, 1, 2, 3].map(|bit| 1 + (id >> bit & 1));
        format!("<wangtile tileid='{id}' wangid='0,{right},0,{bottom},0,{left},0,{top}'/>")
    };
    let tiles: String = [0, 1, 2, 3, 5, 7, 10, 11, 15].map(tile).concat();
    format!(
        "<tileset tilewidth='4' tileheight='6'><grid orientation='isometric' width='4' height='2'/>
        <transformations hflip='1' vflip='1' rotate='1'/><wangsets><wangset name='W' type='corner'>
        <wangcolor/><wangcolor/>{tiles}</wangset></wangsets></tileset>"
    )
}

#[test]
fn corners_match_on_isometric_and_staggered_terrain_with_flipped_tiles() {
    let folder = Folder::new();
    let mut models = vec![(folder.model("t.tsx", &corner_set()), None)];
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        let map = format!(
            "<map orientation='staggered' staggeraxis='{axis}' staggerindex='{index}' width='1' height='1'
            tilewidth='4' tileheight='2'><tileset firstgid='1' source='t.tsx'/></map>"
        );
        let model = read_with(folder.file("m.tmx", map), |with| with.wang_set = Some("W".into()));
        models.push((model.unwrap(), Some((axis == "x", i64::from(index == "odd")))));
    }
    for (model, stagger) in models {
        assert_eq!(model.rules().tile_count(), 16);
        let plan = model.plan([9, 8, 1], OPEN).unwrap();
        let map = WfcManager::from_plan(&plan, WfcConfig::seeded(1)).unwrap().run().unwrap();
        let mut points = std::collections::BTreeMap::new();
        for [x, y, _] in plan.output_shape().positions() {
            let name = model.rules().name(map.tile_at([x, y, 0]).unwrap());
            let words: Vec<_> = name.split(' ').chain([""]).collect();
            let (id, [x, y]) = (words[1].parse::<u32>().unwrap(), [x, y].map(i64::from));
            // The middle of the diamond on the screen, in halves of its width and height.
            let [u, v] = match stagger {
                None => [x - y, x + y],
                Some((true, shifted)) => [x, 2 * y + i64::from(x % 2 == shifted)],
                Some((false, shifted)) => [2 * x + i64::from(y % 2 == shifted), y],
            };
            let [across, down] =
                ['h', 'v'].map(|flip| if words[2].contains(flip) { -1 } else { 1 });
            for (bit, [du, dv]) in [[0, -1], [1, 0], [0, 1], [-1, 0]].into_iter().enumerate() {
                let colour = id >> bit & 1;
                let met = *points.entry([u + du * across, v + dv * down]).or_insert(colour);
                assert_eq!(met, colour, "{stagger:?} at {x},{y}");
            }
        }
    }
}

#[test]
fn a_wang_set_in_a_map_keeps_the_maps_cell_size() {
    let folder = with_sheet();
    folder.file("t.tsx", crate::tiled::tileset(""));
    let map = "<map width='1' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' source='t.tsx'/></map>";
    let model =
        read_with(folder.file("m.tmx", map), |with| with.wang_set = Some("Shore".into())).unwrap();
    assert_eq!(letters(&model.draw(&map_of(&model, [2, 1, 1], &["tile 0"; 2])).unwrap()), "cc");
}

#[test]
fn older_terrains_and_wang_sets_read_as_todays() {
    let sets = [
        "<wangsets><wangset name='Unnamed'/><wangset type='corner'><wangcolor name='g'/><wangcolor name='w'/>
         <wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/><wangtile tileid='1' wangid='0,2,0,1,0,1,0,1'/></wangset></wangsets>",
        "<wangsets><wangset><wangcornercolor name='g'/><wangcornercolor name='w'/>
         <wangtile tileid='0' wangid='0x10101010'/><wangtile tileid='1' wangid='0x10101020'/></wangset></wangsets>",
        "<terraintypes><terrain name='g'/><terrain name='w'/></terraintypes>
         <tile id='0' terrain='0,0,0,0'/><tile id='1' terrain='0,1,0,0'/>",
    ];
    let old_json = r#"{"tilewidth": 2, "tileheight": 2, "terrains": [{"name": "g"}, {"name": "w"}],
        "tiles": {"0": {"terrain": [0, 0, 0, 0]}, "1": {"terrain": [0, 1, 0, 0]}}}"#;
    let files = sets.map(|set| format!("<tileset tilewidth='2' tileheight='2'>{set}</tileset>"));
    for (name, text) in
        files.iter().map(|text| ("t.tsx", text.as_str())).chain([("t.tsj", old_json)])
    {
        let model = Folder::new().model(name, text);
        let edges: Vec<_> = model.edges().iter().map(|tile| tile.concat().concat()).collect();
        assert_eq!(
            (edges, model.warnings()),
            (vec!["gggggggg".into(), "gwggggwg".into()], &[][..])
        );
    }
}

#[test]
fn terrain_that_fades_to_nothing_has_an_empty_tile() {
    let folder = Folder::new();
    let corners = ["0,0,0,1,0,0,0,0", "0,0,0,0,0,1,0,0", "0,1,0,0,0,0,0,0", "0,0,0,0,0,0,0,1"];
    let tiles = corners
        .iter()
        .zip(0..)
        .map(|(id, tile)| format!("<wangtile tileid='{tile}' wangid='{id}'/>"));
    let set = format!(
        "<wangsets><wangset type='corner'><wangcolor/>{}</wangset></wangsets>",
        tiles.collect::<String>()
    );
    let model = folder
        .model("t.tsx", &format!("<tileset name='t' tilewidth='2' tileheight='2'>{set}</tileset>"));
    let island = "<map width='3' height='3' tilewidth='2' tileheight='2'><tileset firstgid='1' source='t.tsx'/>
        <layer><data encoding='csv'>1,2,0, 3,4,0, 0,0,0</data></layer></map>";
    let faults =
        |text: &str| model.read_map(folder.file("m.tmx", text), OPEN).unwrap().faults().count();
    assert_eq!([faults(island), faults(&island.replace("3,4", "3,0"))], [0, 2]);
}

#[test]
fn tiles_are_cut_scaled_tinted_and_ordered_as_tiled_does() {
    let folder = Folder::new();
    folder.picture("s.png", "abcd efgh");
    folder.picture("big.png", "aabb aabb ccdd ccdd");
    let sheet = "tilewidth='2' tileheight='2'><image source='s.png'/>";
    let cases = [
        (row("><tile id='0' x='1' width='2'><image source='s.png'/></tile>", "1"), "bc fg"),
        (
            row(
                "tilerendersize='grid' tilewidth='4' tileheight='4'><image source='big.png'/>",
                "1",
            ),
            "ab cd",
        ),
        (
            row(
                &format!("{sheet}<tile id='0'><animation><frame tileid='1'/></animation></tile>"),
                "1",
            ),
            "cd gh",
        ),
        (row(sheet, "1").replace("<layer>", "<layer tintcolor='#800000'>"), "11 33"),
        (row("tilewidth='4' tileheight='2'><image source='s.png'/>", "1,1"), "abab efef"),
        (
            row("tilewidth='4' tileheight='2'><image source='s.png'/>", "1,1")
                .replace("<map", "<map renderorder='left-up'"),
            "abcd efgh",
        ),
    ];
    for (map, wanted) in cases {
        assert_eq!(own_picture(&folder, "m.tmx", &map), wanted, "{map}");
    }
}

#[test]
fn art_may_be_of_any_common_kind_or_embedded() {
    let folder = Folder::new();
    let encoded = |format| {
        let mut bytes = Cursor::new(Vec::new());
        image::DynamicImage::from(picture("aa aa"))
            .into_rgb8()
            .write_to(&mut bytes, format)
            .unwrap();
        bytes.into_inner()
    };
    let base64 = base64::engine::general_purpose::STANDARD.encode(encoded(ImageFormat::Png));
    let mut images =
        vec![format!("<image format='png'><data encoding='base64'>{base64}</data></image>")];
    for kind in ["gif", "jpg", "webp", "tga", "tiff"] {
        folder.file(&format!("s.{kind}"), encoded(ImageFormat::from_extension(kind).unwrap()));
        images.push(format!("<image source='s.{kind}'/>"));
    }
    for image in images {
        let model =
            folder.model("m.tmx", &row(&format!("tilewidth='2' tileheight='2'>{image}"), "1"));
        let again = read(folder.write("m.tmj", &model, &map_of(&model, [1; 3], &["tile 0"])));
        let pixel = again.draw(&map_of(&again, [1; 3], &["tile 0"])).unwrap()[(1, 1)];
        assert!(pixel[0].abs_diff(b'a') <= 3 && pixel[3] == 255, "{image:.40}: {pixel:?}");
    }
}

#[test]
fn one_large_tile_does_not_make_every_tile_large() {
    let folder = Folder::new();
    picture(&"ab".repeat(400)).save(folder.path("small.png")).unwrap();
    image::RgbaImage::new(512, 512).save(folder.path("tree.png")).unwrap();
    let gids: Vec<_> = (1..=801).map(|gid| gid.to_string()).collect();
    let sets = "tilewidth='1' tileheight='1'><image source='small.png'/></tileset>
        <tileset firstgid='801' tilewidth='512' tileheight='512'><image source='tree.png'/>";
    let model = folder.model("m.tmx", &row(sets, &gids.join(",")));
    let memory = allocation_counter::measure(|| _ = drawn(&model, folder.path("m.tmx")));
    assert!(memory.bytes_max < 8 << 20, "{memory:?}");
}

#[test]
fn a_tile_set_that_is_empty_or_missing_matters_only_if_it_is_used() {
    let folder = with_sheet();
    let others = "</tileset><tileset firstgid='7' name='props' tilewidth='0' tileheight='0'/>
        <tileset firstgid='8' source=':/automap-tiles.tsx'/><tileset firstgid='20' source='gone.tsx'/>";
    let map = |gids| example("", &[&csv(gids)]).replace("</tileset>", others);
    assert_eq!(own_picture(&folder, "m.tmx", &map([5; 4])), "abab cdcd abab cdcd");
    assert_eq!(read(folder.path("m.tmx")).rules().name(TileId::new(0)), "tile 0");
    let errors = folder.errors("m.tmx", &[&map([5, 5, 5, 8]), &map([5, 5, 5, 20])]);
    assert!(
        errors.contains("automap-tiles.tsx\" is not a file") && errors.contains("gone.tsx"),
        "{errors}"
    );
}

#[test]
fn an_infinite_map_is_the_rectangle_around_its_tiles() {
    let folder = with_sheet();
    let text = infinite(&[(-2, 4, "0,5,0,6"), (0, 4, "6,0,5,0"), (2, 4, "0,0,0,0")]);
    assert_eq!(own_picture(&folder, "m.tmx", &text), "abe_ cdgh e_ab ghcd");
}

#[test]
fn far_apart_chunks_each_teach_and_cost_only_themselves() {
    let folder = with_sheet();
    let path =
        folder.file("m.tmx", infinite(&[(-900_000, 0, "5,6,5,6"), (900_000, 70_000, "6,5,6,5")]));
    let mut model: Option<Model> = None;
    let memory = allocation_counter::measure(|| model = Some(read(&path)));
    let model = model.unwrap();
    assert!(memory.bytes_max < 1 << 20, "{memory:?}");
    assert_eq!(
        [neighbours(&model, "tile 0", "east"), neighbours(&model, "tile 1", "east")],
        ["tile 1", "tile 0"]
    );
    assert_eq!(model.read_map(&path, OPEN).unwrap_err().kind(), ErrorKind::TooLarge);
}
