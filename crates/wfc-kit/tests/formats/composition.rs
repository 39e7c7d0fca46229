//! Rules that add to other rules and examples.

use insta::assert_snapshot;
use wfc_kit::prelude::*;

use crate::support::*;
use crate::tiled::{SHEET, csv, example, tileset};

const MEADOW: &str = "
    border = { all = 'grass' }
    [[tile]]\nname = 'grass'\nweight = 5\nedges = 'g'\ntags = 'soft'
    [[tile]]\nname = 'road'\nedges = { north = 'r', south = 'r', all = 'g' }\nvariants = 'rotate'";

fn with_examples() -> Folder {
    let folder = Folder::new();
    folder.picture("art/sheet.png", SHEET);
    folder.file("lake.tmx", example("", &[&csv([5, 5, 5, 6])]));
    folder.file("t.tsx", tileset(""));
    folder
}

#[test]
fn a_file_adds_to_the_files_that_it_is_from_and_each_counts_once() {
    let folder = Folder::new();
    folder.file("base/meadow.toml", MEADOW);
    folder.file(
        "ends.toml",
        "from = 'base/meadow.toml'\n[[tile]]\nname = 'end'\nedges = { north = 'r', all = 'g' }",
    );
    let model = folder.model(
        "all.toml",
        "from = ['ends.toml', 'base/meadow.toml']
        border = { south = 'end' }
        tile = [{ name = 'grass', weight = 2, tags = 'green' }]
        forbid = { tile = 'end', east = 'end' }",
    );
    assert_eq!(names(&model, model.rules().tiles()), "grass, road 0, road 1, end");
    assert_eq!(model.rules().weight(tile(&model, "grass")), 2.0);
    assert_eq!(model.tiles_named("green"), model.tiles_named("soft"));
    assert_eq!(neighbours(&model, "end", "north"), "road 0");
    assert_eq!(neighbours(&model, "end", "east"), "grass, road 0");
    let borders: Vec<_> =
        model.borders().iter().map(|(_, tiles)| names(&model, tiles.iter())).collect();
    assert_eq!(borders, ["grass", "grass", "end", "grass"]);
    assert_eq!(model.file().inputs().len(), 3);
}

#[test]
fn every_section_applies_on_top_of_an_example() {
    let folder = with_examples();
    let model = folder.model(
        "r.toml",
        "from = 'lake.tmx'
        border = { north = 'sea' }
        tile = [{ name = 'sea', of = 'tile 0', weight = 2 }, { name = 'rough', tags = 'land' }]
        allow = { tile = 'land', all = 'sea' }
        count = { tile = 'land', exactly = 3 }",
    );
    assert_eq!(model.rules().weight(tile(&model, "sea")), 6.0);
    assert_eq!(model.rules().weight(tile(&model, "tile 1")), 0.5, "its probability");
    let map = solve(&model, [6, 6, 1]);
    assert_eq!(map.to_string().matches("tile 1").count(), 3);
    // The output still uses the example's own tile set.
    let path = folder.write("out.tmx", &model, &map);
    assert!(!folder.path("out.tiles.png").exists());
    assert_eq!(model.read_map(path, OPEN).unwrap().to_map().unwrap(), map);
}

#[test]
fn a_new_tile_meets_those_of_a_terrain_set_by_their_labels() {
    let folder = with_examples();
    let model = folder.model(
        "r.toml",
        "from = 't.tsx'\n[[tile]]\nname = 'boat'\nedges = 'Sea Sea'\ncolour = '#780000'",
    );
    assert_eq!(neighbours(&model, "boat", "east"), "tile 0, tile 1, boat");
    let map = map_of(&model, [2, 1, 1], &["tile 0", "boat"]);
    assert_eq!(letters(&model.draw(&map).unwrap()), "abxx cdxx");
    let path = folder.write("out.tmx", &model, &map);
    assert_eq!(model.read_map(path, OPEN).unwrap().to_map().unwrap(), map);
}

#[test]
fn a_picture_takes_names_borders_and_forbidden_pairs() {
    let folder = Folder::new();
    folder.picture("p.png", "aaaaaa abbaca aaaaaa aacbaa aaaaaa");
    let model = folder.model(
        "r.toml",
        "from = { file = 'p.png', pattern_size = 2, symmetry = 1 }
        tile = [{ name = 'sky', of = '#610000' }]
        border = { all = 'sky' }
        forbid = { tile = '#630000', east = '#620000' }",
    );
    let drawn = letters(&model.draw(&solve(&model, [30, 30, 1])).unwrap());
    let sky = "a".repeat(30);
    assert!(drawn.starts_with(&sky) && drawn.ends_with(&sky), "{drawn}");
    assert!(drawn.split(' ').all(|row| row.starts_with('a') && row.ends_with('a')), "{drawn}");
    assert!(!drawn.contains("cb") && drawn.contains('c') && drawn.contains('b'), "{drawn}");
}

#[test]
fn several_examples_of_each_kind_all_teach() {
    let folder = with_examples();
    let both = |first, second| {
        read_with(folder.path(first), |with| with.more_examples = vec![folder.path(second)])
            .unwrap()
    };
    folder.file("a.csv", "0,1\n0,0\n");
    folder.file("b.csv", "2;0\n0;0\n");
    let model = both("a.csv", "b.csv");
    assert_eq!(
        (neighbours(&model, "0", "west"), model.rules().weight(tile(&model, "0"))),
        ("0, 2".into(), 6.0)
    );

    folder.picture("a.png", "aaa aaa aaa");
    folder.picture("b.png", "bb bb");
    assert_eq!(both("a.png", "b.png").rules().tile_count(), 2);

    // The second map has a tile set of the same name, with other art, under the same numbers.
    folder.picture("other/art/sheet.png", "....... .xx.yy. .xx.yy. .......");
    folder.file("other/m.tmx", example("", &[&csv([5, 5, 5, 5])]));
    let model = both("lake.tmx", "other/m.tmx");
    let map = Map::new(
        SquareGrid::new(3, 1).unwrap(),
        model.rules().clone(),
        model.rules().tiles().collect(),
    )
    .unwrap();
    let path = folder.write("out.tmx", &model, &map);
    let again = read(&path);
    let saved = again.read_map(&path, OPEN).unwrap().to_map().unwrap();
    assert_eq!(letters(&again.draw(&saved).unwrap()), "abe_xx cdghxx");
}

#[test]
fn a_tile_names_its_place_in_a_sheet() {
    let folder = with_examples();
    let model = folder.model(
        "r.toml",
        "tile_size = 2\nsheet = { image = 'art/sheet.png', margin = 1, spacing = 1 }
        tile = [{ name = 'right', at = [1, 0], edges = 'x' },
                { name = 'both', at = [0, 0], size = [2, 1], edges = 'x' }]",
    );
    let map = map_of(&model, [3, 1, 1], &["right", "both@0:0", "both@1:0"]);
    assert_eq!(letters(&model.draw(&map).unwrap()), "ekabek ghcdgh");
}

#[test]
fn a_start_map_may_be_painted_with_tags_and_base_names() {
    let folder = Folder::new();
    let model = folder.model("r.toml", &MEADOW.replace("border = { all = 'grass' }", ""));
    let mut plan = model.plan([2, 1, 1], OPEN).unwrap();
    plan.start_from(folder.file("start.csv", "soft,road\n")).unwrap();
    let maps: Vec<_> = solutions(&model, &plan, 9).iter().map(Map::to_string).collect();
    assert_eq!(maps, ["grass  road 0\n"]);
    assert_eq!(plan.restrictions().iter().map(|only| only.tiles().len()).sum::<usize>(), 3);
}

#[test]
fn edges_that_differ_invisibly_meet_and_a_check_lists_near_misses() {
    let folder = Folder::new();
    for (name, rows) in [("a.png", "aa aa"), ("b.png", "bb bb"), ("k.png", "kk kk")] {
        folder.picture(name, rows);
    }
    let tiles = "edges_from_pixels = true
        tile = [{name='a', image='a.png'}, {name='b', image='b.png'}, {name='k', image='k.png'}]";
    let model = folder.model("r.toml", tiles);
    assert_eq!(neighbours(&model, "a", "east"), "a, b");
    assert_snapshot!(model.check().warnings.join("\n"));
    let loose = folder.model("r.toml", &format!("edge_tolerance = 10\n{tiles}"));
    assert_eq!(neighbours(&loose, "a", "east"), "a, b, k");
}

#[test]
fn an_example_that_can_only_repeat_gets_a_better_size() {
    let folder = Folder::new();
    let path = folder.picture("p.png", "aaaaa abbbb abccb abccb abbbb");
    let warning =
        |size| read_with(&path, |with| with.pattern_size = Some(size)).unwrap().warnings().join("");
    assert!(warning(4).contains("only repeat the example; use pattern size 3"), "{}", warning(4));
    assert_eq!(warning(3), "");
}

#[test]
fn mistakes_in_composing_get_a_file_a_line_and_a_cause() {
    let folder = with_examples();
    folder.file("meadow.toml", MEADOW);
    folder.file("back.toml", "\nfrom = 'r.toml'");
    folder.file(
        "wide.tmx",
        example("", &[&csv([5; 4])]).replace(
            "<map width=\"2\" height=\"2\" tilewidth=\"2\"",
            "<map width=\"2\" height=\"2\" tilewidth=\"4\"",
        ),
    );
    folder.picture("p.png", "aab aab aaa");
    assert_snapshot!(folder.errors(
        "r.toml",
        &[
            "from = 'back.toml'",
            "from = ['lake.tmx', 'wide.tmx']",
            "from = ['lake.tmx', 'p.png']",
            "from = 'lake.tmx'\n[[tile]]\nname = 'tile 7'\nweight = 2",
            "from = 'lake.tmx'\n[[tile]]\nname = 'tile 0'\nedges = 'x'",
            "from = 'lake.tmx'\ntile = { name = 'rough', of = 'tile 0' }",
            "from = 'lake.tmx'\ntopology = 'cube'",
            "from = 'p.png'\n[[tile]]\nname = 'new'\nedges = 'x'",
            "from = { file = 'meadow.toml', symmetry = 2 }",
            "[[tile]]\nname = 'a'\nedges = 'x'\nfrom = 'meadow.toml'",
            "[[tile]]\nname = 'a'\nedges = 'x'\nat = [0, 0]",
        ]
    ));
}
