use crate::support::*;

const CHEQUERS: &str = r#"<set><tiles><tile name="dark"/><tile name="light"/></tiles>
    <neighbors><neighbor left="dark" right="light"/></neighbors></set>"#;

fn listing(entries: &str) -> Desk {
    let desk = Desk::with("");
    desk.draw_sample();
    desk.write("board.xml", CHEQUERS);
    desk.write("samples.xml", &format!("<samples>{entries}</samples>"));
    desk
}

#[test]
fn the_files_are_the_same_at_any_thread_count() {
    let desk = listing(
        r#"<overlapping name="dots" size="20" screenshots="3"/><overlapping name="dots" size="20"/>"#,
    );
    let made = |threads| {
        let out =
            desk.run(&format!("batch samples.xml -o {threads} --seed 4 --threads {threads}")).out;
        let names = desk.list(threads);
        (out, names.iter().map(|name| desk.bytes(&format!("{threads}/{name}"))).collect::<Vec<_>>())
    };
    let (one, three) = (made("1"), made("3"));
    assert!(one == three && one.1.len() == 5 && one.1[0] != one.1[3]);

    desk.run("generate dots.png --size 20x20 --seed 5 -o again.png");
    assert!(one.0.contains("1-dots-2: seed 5") && desk.bytes("again.png") == one.1[1]);
}

#[test]
fn it_goes_on_after_a_failure_and_ends_with_a_summary() {
    let entries = r#"<simpletiled name="board" size="5" periodic="True" screenshots="1"/>
        <overlapping name="dots" limit="2" screenshots="1"/>
        <simpletiled name="board" size="4" textOutput="True" screenshots="1" shiny="1"/>"#;
    let desk = listing(entries);
    let ran = desk.exits(1, "batch samples.xml -o maps --seed 1");
    assert!(ran.out.contains("impossible") && ran.err.contains("shiny"));
    assert!(ran.out.ends_with("1 complete, 1 partial, 1 failed\n"));
    assert_eq!(desk.list("maps"), ["2-dots-1.png", "3-board-1.csv", "3-board-1.png"]);
    let partial = image::open(desk.path("maps/2-dots-1.png")).unwrap().into_rgb8();
    assert!(partial.pixels().any(|pixel| !matches!(pixel[0], 0 | 255)));

    let desk = listing(&format!("<overlapping name='missing'/>{entries}"));
    assert!(desk.exits(2, "batch samples.xml -o maps").out.ends_with("1 partial, 2 failed\n"));
}
