//! MagicaVoxel scenes.

use wfc_kit::formats::ErrorKind;

use crate::support::*;

fn numbers(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn dict(entries: &[[&str; 2]]) -> Vec<u8> {
    let text = |text: &&str| [numbers(&[text.len() as i32]), text.as_bytes().to_vec()].concat();
    [numbers(&[entries.len() as i32]), entries.iter().flatten().flat_map(text).collect()].concat()
}

fn chunk(id: &[u8; 4], parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [id.to_vec(), numbers(&[body.len() as i32, 0]), body].concat()
}

fn transform(id: i32, child: i32, layer: i32, frame: &[[&str; 2]]) -> Vec<u8> {
    chunk(b"nTRN", &[numbers(&[id, 0, child, -1, layer, 1]), dict(frame)])
}

fn group(id: i32, children: &[i32]) -> Vec<u8> {
    chunk(b"nGRP", &[numbers(&[id, 0, children.len() as i32]), numbers(children)])
}

/// A file whose one model, node 9, is a bar along x of `a`, `b` and `c`. Layer 5 is hidden.
pub(crate) fn scene(nodes: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = vox([3, 1, 1], &[[0, 0, 0, b'a'], [1, 0, 0, b'b'], [2, 0, 0, b'c']]);
    bytes.extend(chunk(b"nSHP", &[numbers(&[9, 0, 1, 0, 0])]));
    bytes.extend(nodes.concat());
    bytes.extend(chunk(b"LAYR", &[numbers(&[5]), dict(&[["_hidden", "1"]]), numbers(&[-1])]));
    let children = bytes.len() as u32 - 20;
    bytes[16..20].copy_from_slice(&children.to_le_bytes());
    bytes
}

pub(crate) fn two_bars() -> Vec<u8> {
    scene(&[
        transform(0, 1, -1, &[]),
        group(1, &[2, 3, 4]),
        transform(2, 9, 0, &[]),
        transform(3, 9, 0, &[["_t", "1 2 0"]]),
        transform(4, 9, 5, &[["_t", "40 0 0"]]),
    ])
}

/// The example's rows from north to south.
fn rows(bytes: Vec<u8>) -> String {
    let model =
        read_with(Folder::new().file("s.vox", bytes), |with| with.pattern_size = Some(2)).unwrap();
    let example = &model.examples()[0];
    let letter = |&value: &u16| {
        let name = model.value_name(wfc_kit::formats::ValueId::new(value.into()));
        u8::from_str_radix(&name[1..3], 16).map_or('_', char::from)
    };
    let rows = example.values().chunks(example.shape().size()[0] as usize);
    rows.map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>().join(" ")
}

#[test]
fn instances_stand_where_the_scene_puts_them_and_hidden_ones_nowhere() {
    assert_eq!(rows(two_bars()), "_abc ____ abc_");
}

#[test]
fn turns_apply_from_the_model_outward() {
    // 17 turns x, which is east, to y, which is north.
    let turn = [["_r", "17"]];
    assert_eq!(rows(scene(&[transform(0, 9, 0, &turn)])), "c b a");
    assert_eq!(
        rows(scene(&[transform(0, 1, 0, &turn), group(1, &[2]), transform(2, 9, 0, &turn)])),
        "cba"
    );
    let moved = [
        transform(0, 1, 0, &turn),
        group(1, &[2, 3]),
        transform(2, 9, 0, &[]),
        transform(3, 9, 0, &[["_t", "1 1 0"]]),
    ];
    assert_eq!(rows(scene(&moved)), "c_ bc ab _a");
}

#[test]
fn an_endless_or_vast_scene_is_refused() {
    let endless = [transform(0, 1, 0, &[]), group(1, &[0, 0])];
    let vast = [
        transform(0, 1, 0, &[]),
        group(1, &[9, 2]),
        transform(2, 9, 0, &[["_t", "9000 9000 9000"]]),
    ];
    for nodes in [&endless[..], &vast] {
        let error = read_with(Folder::new().file("s.vox", scene(nodes)), |_| ()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
    }
}
