//! Endless worlds through the public API.

mod features;
mod purity;
mod rules;
mod seams;
