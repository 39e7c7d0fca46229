//! The solver and layered repair together, through their public API.

mod against_brute_force;
mod constraints;
mod earlier_faults;
mod editing;
mod explanations;
mod layers;
mod learning;
mod regions;
mod repeatability;
mod support;
mod terms;
mod upper_layers;
