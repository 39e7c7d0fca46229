//! Letters of 3x5 pixels, for the captions of a contact sheet.

/// The width and height of a letter, with the space after it.
pub(super) const LETTER: [u32; 2] = [4, 6];

const LETTERS: &str = "0123456789abcdefghijklmnopqrstuvwxyz -_+.";
/// An octal digit to each row, from the top.
const SHAPES: [u16; 41] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152,
    0o55655, 0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222,
    0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247, 0o00000, 0o00700, 0o00007, 0o02720,
    0o00002,
];

/// The pixels of `text`, or `None` when it has a letter that the font lacks.
pub(super) fn pixels(text: &str) -> Option<Vec<[u32; 2]>> {
    let mut pixels = Vec::new();
    for (letter, left) in text.chars().zip((0..).step_by(LETTER[0] as usize)) {
        let shape = SHAPES[LETTERS.find(letter.to_ascii_lowercase())?];
        let inked = (0..15).filter(|place| shape >> (14 - place) & 1 == 1);
        pixels.extend(inked.map(|place| [left + place % 3, place / 3]));
    }
    Some(pixels)
}
