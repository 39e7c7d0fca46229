//! Colours, which are the names of a picture's values.

/// Red, green, blue and straight alpha.
pub type Colour = [u8; 4];

/// The one fully transparent colour.
pub const CLEAR: Colour = [0; 4];

/// Reads `#rgb`, `#rrggbb`, `#rrggbbaa` or `transparent`.
pub fn parse_colour(text: &str) -> Option<Colour> {
    if text.eq_ignore_ascii_case("transparent") {
        return Some(CLEAR);
    }
    let digits = text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    let colour = match digits.collect::<Option<Vec<u8>>>()?[..] {
        [red, green, blue] => [17 * red, 17 * green, 17 * blue, 255],
        ref digits if matches!(digits.len(), 6 | 8) => std::array::from_fn(|channel| {
            digits.get(2 * channel..2 * channel + 2).map_or(255, |pair| 16 * pair[0] + pair[1])
        }),
        _ => return None,
    };
    Some(if colour[3] == 0 { CLEAR } else { colour })
}

/// The shortest of `#rrggbb`, `#rrggbbaa` and `transparent` that says a colour.
pub fn colour_name(colour: Colour) -> String {
    match u32::from_be_bytes(colour) {
        0 => "transparent".to_owned(),
        opaque if colour[3] == 255 => format!("#{:06x}", opaque >> 8),
        translucent => format!("#{translucent:08x}"),
    }
}
