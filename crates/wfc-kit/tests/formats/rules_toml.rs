use insta::assert_snapshot;

use crate::support::*;

#[test]
fn files_of_format_1_still_open() {
    let model = read(fixture("labels.toml"));
    let all = "meadow, lane 0, lane 1, well 0, well 1, well 2, well 3";
    assert_eq!(names(&model, model.rules().tiles()), all);
    let saved = model.read_map(fixture("labels.json"), OPEN).unwrap();
    assert_eq!((saved.faults().count(), saved.seed()), (0, Some(u64::MAX)));
    assert_eq!(saved.tiles()[5], Some(tile(&model, "well 0")));

    let model = read(fixture("lists.toml"));
    assert_eq!(neighbours(&model, "isle", "northeast"), "shoal");
    assert_eq!(model.read_map(fixture("lists.json"), OPEN).unwrap().faults().count(), 0);
}

#[test]
fn an_asymmetric_edge_meets_its_reverse() {
    for (label, reverse) in [("001", "100"), ("sea sand", "sand sea")] {
        let text =
            format!("tile = [{{name='a', edges='{label}'}}, {{name='b', edges='{reverse}'}}]");
        let model = Folder::new().model("r.toml", &text);
        assert_eq!(neighbours(&model, "a", "east"), "b");
    }
}

#[test]
fn variants_carry_their_labels_turned_and_mirrored() {
    let text = "[[tile]]\nname='a'\nvariants='all'\nedges={north='001', all='x'}";
    let model = Folder::new().model("r.toml", text);
    let label = |name, on| model.edge(tile(&model, name), side(&model, on)).unwrap().concat();
    assert_eq!(model.rules().tile_count(), 8);
    assert_eq!(
        [label("a 1", "west"), label("a 4", "north"), label("a 5", "east")],
        ["001", "100", "100"]
    );
}

#[test]
fn hexagons_turn_by_sixths_and_cubes_about_their_upright() {
    let folder = Folder::new();
    let tile = "[[tile]]\nname='a'\nvariants='rotate'\n";
    let hex = folder.model("h.toml", &format!("topology='hex'\n{tile}edges={{east='r', all='g'}}"));
    assert_eq!((hex.rules().tile_count(), neighbours(&hex, "a 1", "northeast")), (6, "a 4".into()));
    let edges = "edges={east='r', sides='g', up='top', down='base'}";
    let cube = folder.model("c.toml", &format!("topology='cube'\n{tile}{edges}"));
    assert_eq!([neighbours(&cube, "a 0", "east"), neighbours(&cube, "a 0", "up")], ["a 2", ""]);
}

#[test]
fn edges_come_from_pixels_and_one_matching_pair_can_be_forbidden() {
    let folder = Folder::new();
    folder.picture("art/a.png", "ab ac");
    folder.picture("art/b.png", "ba ca");
    folder.picture("art/c.png", "ca ba");
    let tiles = r"edges_from_pixels = true
        edge_tolerance = 0
        tile = [{name='a', image='art/a.png'}, {name='b', image='art\b.png'},
                {name='twin', image='art/b.png'}, {name='c', image='art/c.png'}]";
    assert_eq!(neighbours(&folder.model("r.toml", tiles), "a", "east"), "b, twin");
    let model = folder.model("r.toml", &format!("{tiles}\n[[forbid]]\ntile='a'\neast='twin'"));
    assert_eq!(neighbours(&model, "a", "east"), "b");
}

#[test]
fn lists_turn_with_their_tile() {
    let text = "[[tile]]\nname='bar'\nvariants='rotate'\nsymmetry='I'\nnorth='bar 0'\neast='lawn'\n[[tile]]\nname='lawn'";
    let model = Folder::new().model("r.toml", text);
    assert_eq!(
        [neighbours(&model, "bar 1", "west"), neighbours(&model, "lawn", "south")],
        ["bar 1"; 2]
    );
    assert_snapshot!(format!("{:#}", model.check()));
}

#[test]
fn exceptions_turn_with_their_tiles_unless_told_not_to() {
    let text = "[[tile]]\nname='a'\nvariants='rotate'\nedges={east='r', all='g'}\n[[forbid]]\ntile='a 0'\neast='a 2'\n";
    let folder = Folder::new();
    assert_eq!(neighbours(&folder.model("r.toml", text), "a 1", "north"), "");
    assert_eq!(
        neighbours(&folder.model("r.toml", &format!("{text}turn=false")), "a 1", "north"),
        "a 3"
    );
}

const HOUSES: &str = "tile = [
    { name = 'lawn', edges = 'g' },
    { name = 'house', edges = 'g', variants = 'rotate', symmetry = 'F' },
    { name = 'sign', edges = 'g', variants = 'mirror', symmetry = 'F' },
]\n";

/// The sides of a tile on which `neighbour` may not stand, under one `[[forbid]]`.
fn closed_sides(forbid: &str, name: &str, neighbour: &str) -> String {
    let model = Folder::new().model("r.toml", &format!("{HOUSES}[[forbid]]\n{forbid}"));
    let is_closed = |on: &&str| !neighbours(&model, name, on).contains(neighbour);
    ["north", "west", "south", "east"].into_iter().filter(is_closed).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_side_of_a_base_tile_is_that_side_as_drawn() {
    let door = "tile='house'\nnorth='lawn'\n";
    assert_eq!(closed_sides(door, "house 0", "lawn"), "north");
    assert_eq!(closed_sides(door, "house 1", "lawn"), "west");
    assert_eq!(closed_sides(&format!("{door}turn=false"), "house 1", "lawn"), "north");
}

#[test]
fn a_tile_without_variants_turns_only_with_a_single_variant() {
    assert_eq!(closed_sides("tile='lawn'\nnorth='house'", "lawn", "house 1"), "north");
    assert_eq!(closed_sides("tile='lawn'\nnorth='house 0'", "lawn", "house 1"), "west");
}

#[test]
fn a_neighbour_named_whole_counts_in_poses_that_it_lacks() {
    assert_eq!(closed_sides("tile='house'\nnorth='sign'", "house 1", "sign"), "west");
}

#[test]
fn a_preference_weighs_the_allowed_pairs_and_allows_no_other() {
    let tiles = "tile=[{name='lane', variants='rotate', edges={north='r', south='r', all='g'}}]\n";
    let folder = Folder::new();
    let model = folder.model("r.toml", &format!("{tiles}[[prefer]]\ntile='lane'\nall={{lane=4}}"));
    assert_eq!(neighbours(&model, "lane 0", "north"), "lane 0");
    let across = tile(&model, "lane 1");
    assert_eq!(model.rules().pair_weights(across, side(&model, "east")), [(across, 4.0)]);
    assert!(model.warnings().is_empty());
}

#[test]
fn rules_that_cannot_mean_what_they_say_get_a_warning() {
    let folder = Folder::new();
    let texts = [
        "tile = [{name='a'}]",
        "tile = [{name='a', edges='deep water'}]",
        "tile = [{name='a', edges='grass'}, {name='b', edges={north='gras', all='grass'}}]",
        "tile = [{name='a', edges='x'}, {name='b', edges='y'}]\n[[prefer]]\ntile='a'\nall={b=2}",
    ];
    assert_snapshot!(
        texts.map(|text| folder.tidy(folder.model("r.toml", text).check())).join("\n")
    );
}

#[test]
fn too_many_pairs_are_refused_before_they_are_stored() {
    let tiles = (0..1100).map(|tile| format!("[[tile]]\nname='t{tile}'\ntags='x'\nall='x'\n"));
    let (text, folder) = (tiles.collect::<String>(), Folder::new());
    let used = allocation_counter::measure(|| {
        assert!(folder.errors("r.toml", &[&text]).contains("more than 4194304 pairs"));
    });
    assert!(used.bytes_max < 16 << 20, "{used:?}");
}

#[test]
fn weights_default_to_1_and_reach_pairs() {
    let text = "[[tile]]\nname='a'\neast=['a', {b=2.5}]\n[[tile]]\nname='b'\nweight=0";
    let model = Folder::new().model("r.toml", text);
    let (rules, [a, b]) = (model.rules(), ["a", "b"].map(|name| tile(&model, name)));
    assert_eq!([rules.weight(a), rules.weight(b)], [1.0, 0.0]);
    assert_eq!(rules.pair_weights(a, side(&model, "east")), [(b, 2.5)]);
}

#[test]
fn names_may_have_spaces_numbers_and_other_scripts() {
    let text = "tile=[{name='stone wall', east=['stone wall 1', '草地']}, {name='stone wall 1'}, {name='草地'}]";
    assert_eq!(
        neighbours(&Folder::new().model("r.toml", text), "stone wall", "east"),
        "stone wall 1, 草地"
    );
}

#[test]
fn a_name_covers_variants_or_a_tag() {
    let model = read(fixture("labels.toml"));
    let count = |name| model.tiles_named(name).unwrap().len();
    assert_eq!(["lane 1", "lane", "way"].map(count), [1, 2, 6]);
    assert!(model.tiles_named("lan").unwrap_err().cause().ends_with("did you mean \"lane\"?"));
}

#[test]
fn every_map_of_a_plan_holds_the_borders_pins_and_regions() {
    let model = read(fixture("labels.toml"));
    let maps = solutions(&model, &model.plan([4, 3, 1], OPEN).unwrap(), 99);
    assert_eq!(maps, [model.read_map(fixture("labels.json"), OPEN).unwrap().to_map().unwrap()]);
    let wrapped = model.plan([4, 3, 1], [true; 3]).unwrap();
    let labels: Vec<_> = wrapped.restrictions().iter().filter_map(|only| only.label()).collect();
    assert_eq!(labels, ["the pin on line 41", "the region on line 45"]);
    let outside = model.plan([1, 3, 1], OPEN).unwrap_err();
    assert_eq!(
        (outside.line(), outside.cause()),
        (Some(41), "this pin reaches x = 1, outside the 1x3 map")
    );
}

#[test]
fn a_plan_takes_more_pins_and_bans_and_refuses_wrong_ones() {
    let model = read(fixture("lists.toml"));
    let mut plan = model.plan([2, 1, 1], OPEN).unwrap();
    plan.restrict([0..1, 0..1, 0..1].into(), &["deep", "isle"]).unwrap();
    plan.ban([0..2, 0..1, 0..1].into(), &["deep"]).unwrap();
    assert!(
        plan.pin([2, 0, 0], "isle").is_err()
            && plan.ban([0..3, 0..1, 0..1].into(), &["isle"]).is_err()
    );
    assert_eq!(solutions(&model, &plan, 9), [map_of(&model, [2, 1, 1], &["isle", "shoal"])]);
}

#[test]
fn check_names_dead_tiles_and_asymmetric_art() {
    let folder = Folder::new();
    folder.picture("post.png", "ab aa");
    let text = "[[tile]]\nname='gate'\neast=[]\nsouth='gate'\n[[tile]]\nname='path'\neast='gate'\nsouth='path'
        [[tile]]\nname='post'\nimage='post.png'\nvariants='mirror'\nsymmetry='T'\neast='post'\nsouth='post'
        [[allow]]\ntile='post'\neast='path'\nturn=false";
    assert_snapshot!(folder.model("r.toml", text).check());
}

#[test]
fn mistakes_get_a_line_a_cause_and_the_nearest_name() {
    assert_snapshot!(Folder::new().errors(
        "r.toml",
        &[
            "",
            "format = 2\nnovelty = true",
            "topology = 'hexx'",
            "topology = 'square'\nstagger = 'odd-rows'",
            "[[tiles]]\nname = 'a'",
            "[[tile]]\nname = 'a'\nwieght = 2",
            "[[tile]]\nname = 'grass'\neast = [\n'grass',\n'gras']",
            "[[tile]]\nname = 'a'\n[[tile]]\nname = 'a'",
            "[[tile]]\nname = 'a'\nweight = -1",
            "[[tile]]\nname = 'a'\nweight = nan",
            "[[tile]]\nname = 'a'\nweight = '2'",
            "[[tile]]\nname = \"a\\u001b[2J\"",
            "[[tile]]\nname = 'a'\neast = 'b'\n[[tile]]\nname = 'b'\nwest = []",
            "[[tile]]\nname = 'a'\nedges = { north = 'x' }",
            "[[tile]]\nname = 'a'\nedges = ['x', 'x', 'x', 'x']",
            "[[tile]]\nname = 'a'\nedges = 'x'\n[[tile]]\nname = 'b'",
            "[[tile]]\nname = 'a'\nedges = 'x'\neast = 'a'",
            "[[tile]]\nname = 'a'\nvariants = 'all'\n[[tile]]\nname = 'a 1'",
            "[[tile]]\nname = 'a'\ncolour = 'red'",
            "[[tile]]\nname = 'a'\ntags = 'a'",
            "[[tile]]\nname = 'a'\n[[pin]]\nat = [1]\ntile = 'a'",
            "[[tile]]\nname = 'a'\n[[region]]\nban = 'a'",
            "[[tile]]\nname = 'a\n",
            "[[tile]]\nname = 'a'\ntopology = 'hex'",
            "[[tile]]\nname = 'a'\n[[allow]]\ntile = 'a'\nall = { a = 2 }",
            "[[tile]]\nname = 'a'\n[[prefer]]\ntile = 'a'\nall = 'a'",
        ]
    ));
}
