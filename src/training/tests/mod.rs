//! Tests of the training material.

mod exercises;
mod progress;
