use insta::assert_snapshot;

use crate::support::*;

pub(crate) const PIPES: &str = r#"<!-- Pipes. -->
<set>
  <tiles>
    <tile name="bend" symmetry="L" weight="0.5"/>
    <tile name="long pipe" symmetry="I"/>
    <tile name="草地"/>
  </tiles>
  <neighbors>
    <neighbor left="bend" right="long pipe 3"/>
    <neighbor left="bend 0" right="long pipe 1"/>
    <neighbor left="草地" right="long pipe"/>
  </neighbors>
  <subsets><subset name="No bends"><tile name="long pipe"/><tile name="草地"/></subset></subsets>
</set>"#;

fn one_tile(class: &str, unique: &str) -> String {
    format!(
        r#"<set unique="{unique}"><tiles><tile name="a" symmetry="{class}"/></tiles><neighbors/></set>"#
    )
}

#[test]
fn each_class_has_its_number_of_variants() {
    let count =
        |class| Folder::new().model("s.xml", &one_tile(class, "False")).rules().tile_count();
    assert_eq!(["X", "I", "\\", "T", "L", "F"].map(count), [1, 2, 2, 4, 4, 8]);
}

#[test]
fn a_number_is_a_transform_and_a_rule_holds_in_every_pose() {
    let model = Folder::new().model("s.xml", PIPES);
    assert_eq!(neighbours(&model, "bend 0", "east"), "long pipe 1");
    assert_eq!(neighbours(&model, "bend 0", "north"), "long pipe 0");
    let report = model.check();
    assert_eq!((report.pairs, report.implied.len(), report.implied[0].line), (12, 10, 9));
}

#[test]
fn a_subset_drops_the_rules_of_other_tiles() {
    let folder = Folder::new();
    let subset =
        |name: &str| read_with(folder.file("s.xml", PIPES), |with| with.subset = Some(name.into()));
    assert_eq!(subset("No bends").unwrap().check().pairs, 4);
    assert!(subset("No bend").unwrap_err().cause().ends_with("did you mean \"No bends\"?"));
}

#[test]
fn marks_line_ends_and_letter_case_change_nothing() {
    let folder = Folder::new();
    let rows = |path| read(path).rules().rows().flatten().copied().collect::<Vec<_>>();
    let windows = format!("\u{feff}{}", PIPES.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = rows(folder.file("s.xml", PIPES));
    assert_eq!(rows(folder.file("w.XML", windows)), clean);
    assert_eq!(rows(folder.file("u.xml", wide)), clean);
}

#[test]
fn art_is_found_in_both_layouts_and_turned_anticlockwise() {
    for (rules, art) in [("Set.xml", "Set/a.png"), ("Set/data.xml", "Set/a.bmp")] {
        let folder = Folder::new();
        folder.picture(art, "ab cd");
        let model = folder.model(rules, &one_tile("F", "false"));
        let map = map_of(&model, [3, 1, 1], &["a 0", "a 1", "a 5"]);
        assert_eq!(letters(&open(&folder.write("m.png", &model, &map))), "abbddb cdacca");
    }
}

#[test]
fn a_unique_set_has_a_picture_for_each_variant() {
    let folder = Folder::new();
    folder.picture("s/a 0.png", "p");
    folder.picture("s/a 1.png", "q");
    let model = folder.model("s.xml", &one_tile("I", "True"));
    assert_eq!(letters(&model.draw(&map_of(&model, [2, 1, 1], &["a 3", "a 0"])).unwrap()), "qp");
}

#[test]
fn art_is_not_opened_until_a_picture_needs_it() {
    let folder = Folder::new();
    folder.file("s/a.png", "not a picture");
    let model = folder.model("s.xml", &one_tile("X", "False"));
    let map = map_of(&model, [1, 1, 1], &["a"]);
    folder.write("m.json", &model, &map);
    assert!(model.draw(&map).unwrap_err().path().unwrap().ends_with("a.png"));
}

#[test]
fn mistakes_get_a_line_and_a_cause() {
    assert_snapshot!(Folder::new().errors(
        "s.xml",
        &[
            &PIPES.replace(r#"left="bend 0""#, r#"left="bned 0""#),
            &PIPES.replace("pipe 3", "pipe 8"),
            &PIPES.replace(r#"name="草地"/>"#, r#"name="bend"/>"#),
            &PIPES.replace("0.5", "0,5"),
            &PIPES.replace("0.5", "-1"),
            &PIPES.replace("neighbors", "rows"),
            &PIPES.replace("</tiles>", ""),
            &PIPES.replace("<tiles>", "<<<<<<< ours\n<tiles>"),
            &PIPES[..PIPES.find("<subsets>").unwrap()],
            "<set><tiles/><neighbors/></set>",
            "<samples/>",
        ]
    ));
}

#[test]
fn an_option_for_another_kind_of_file_is_refused() {
    let folder = Folder::new();
    let error = read_with(folder.file("s.xml", PIPES), |with| with.ground = true).unwrap_err();
    assert!(error.cause().starts_with("the ground option is for examples"));
    assert!(read_with(fixture("lists.toml"), |with| with.subset = Some("a".into())).is_err());
    assert!(
        read_with(folder.picture("p.png", "ab"), |with| with.wang_set = Some("a".into())).is_err()
    );
}

#[test]
fn what_the_reference_runs_is_read_its_way_with_a_warning() {
    let sloppy = r#"<set><tiles>
        <tile name="lawn" symmetry="Q" height="3"/><tile name="hedge" symmetry="I"/><note/>
        </tiles><neighbors>
        <neighbor left="lawn" right="hedge 1 0"/>
        </neighbors><subsets><subset name="S"><tile name="lawn"/><tile name="hedge"/><tile name="gone"/></subset></subsets></set>"#;
    let folder = Folder::new();
    let model =
        read_with(folder.file("s.xml", sloppy), |with| with.subset = Some("S".into())).unwrap();
    assert_eq!(neighbours(&model, "lawn", "east"), "hedge 1");
    assert_snapshot!(folder.tidy(model.warnings()[..5].join("\n")));
}
