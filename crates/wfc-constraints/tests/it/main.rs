//! Constraints through the public API, against checks that share no code with them.

mod behaviour;
mod messages;
mod oracle;
mod pieces;
mod properties;
mod rules;
mod shapes;
mod together;
