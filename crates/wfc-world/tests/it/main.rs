//! Endless worlds through the public API.

mod features;
mod layers;
mod purity;
mod rules;
mod seams;
