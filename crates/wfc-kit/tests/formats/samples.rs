use wfc_core::Order;
use wfc_kit::formats::Samples;

use crate::support::*;

pub(crate) const LIST: &str = r#"<samples>
  <overlapping name="Hill" N="2" width="9" height="5" ground="-4" periodic="TRUE" limit="0"/>
  <overlapping name="Hill" size="7" ground="False" periodicInput="False" limit="12" colour="red"/>
  <simpletiled name="New" subset="All / none" heuristic="MRV" screenshots="1" textOutput="True"/>
  <simpletiled name="Lost"/>
  <simpletiled name="Old" limit="-1"/>
</samples>"#;

#[test]
fn both_dialects_and_layouts_are_read_and_a_bad_entry_spoils_no_other() {
    let folder = Folder::new();
    let files = ["samples/Hill.png", "tilesets/New.xml", "samples/Old/data.xml"]
        .map(|name| folder.file(name, ""));
    let samples = Samples::read(folder.file("samples.xml", LIST)).unwrap();
    let [Ok(old), Ok(new), Ok(tiled), Err(lost), Ok(nested)] = &samples.entries[..] else {
        panic!("{samples:?}")
    };

    assert_eq!([&old.rules, &tiled.rules, &nested.rules], files.each_ref());
    assert_eq!([&old.stem, &new.stem, &tiled.stem], ["1-Hill", "2-Hill", "3-New-All-none"]);
    assert_eq!([old.size, new.size, tiled.size], [[9, 5, 1], [7, 7, 1], [24, 24, 1]]);
    assert_eq!([old.limit, new.limit, nested.limit], [None, Some(12), None]);
    assert!(old.options.ground && old.wrap[0] && !new.options.ground && !new.options.wrap_sample);
    assert_eq!((tiled.order, tiled.screenshots, tiled.text_output), (Order::Fewest, 1, true));
    assert_eq!(lost.line(), Some(5));
    assert!(
        samples.warnings.len() == 1
            && samples.warnings[0].contains(":3: there is no attribute \"colour\"")
    );
}
