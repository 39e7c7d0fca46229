//! Edge labels as text.

/// The parts of an edge label, read clockwise around its tile. A plain word has one part.
pub type Edge = Vec<String>;

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Splits a label into its parts: the digits of a string of digits, or else its words.
pub fn parse_edge(label: &str) -> Edge {
    if is_digits(label) {
        label.chars().map(String::from).collect()
    } else {
        label.split_whitespace().map(String::from).collect()
    }
}

/// The reverse of [`parse_edge`].
pub fn edge_label(parts: &[String]) -> String {
    parts.join(if parts.iter().all(|part| part.len() == 1 && is_digits(part)) { "" } else { " " })
}
