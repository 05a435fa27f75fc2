//! Measures the time that a frame spends in our own code: in picking, in our systems, and in the egui panels.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

use crate::app::schedule::AppSet;

/// A stopwatch that the app starts and stops by itself. Its clones share one reading.
#[derive(Clone)]
pub(crate) struct Stopwatch {
    reading: Arc<Mutex<Reading>>,
}

struct Reading {
    started: Instant,
    total: Duration,
}

impl Stopwatch {
    /// Makes a stopwatch, and has `app` run it during the parts of each frame that are ours.
    pub(crate) fn attach(app: &mut App) -> Stopwatch {
        let reading = Reading { started: Instant::now(), total: Duration::ZERO };
        let watch = Stopwatch { reading: Arc::new(Mutex::new(reading)) };

        // Run conditions start and stop the watch, because they run right before their sets. A system that is
        // only ordered before a set might run long before it.
        app.configure_sets(PreUpdate, PickingSystems::Backend.run_if(watch.starter()));
        app.configure_sets(PreUpdate, PickingSystems::Hover.run_if(watch.stopper()));

        app.configure_sets(Update, AppSet::ReadInput.run_if(watch.starter()));
        app.add_systems(Update, do_nothing.run_if(watch.stopper()).after(AppSet::Draw));

        app.configure_sets(PostUpdate, EguiPostUpdateSet::EndPass.run_if(watch.starter()));
        app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.run_if(watch.stopper()));
        watch
    }

    /// Returns the time that has been measured since the last call.
    pub(crate) fn take_total(&self) -> Duration {
        std::mem::take(&mut self.reading.lock().unwrap().total)
    }

    /// Returns a run condition that starts the watch, and is always true.
    fn starter(&self) -> impl Fn() -> bool + use<> {
        let watch = self.clone();
        move || {
            watch.reading.lock().unwrap().started = Instant::now();
            true
        }
    }

    /// Returns a run condition that adds the time since the start to the total, and is always true.
    fn stopper(&self) -> impl Fn() -> bool + use<> {
        let watch = self.clone();
        move || {
            let mut reading = watch.reading.lock().unwrap();
            let elapsed = reading.started.elapsed();
            reading.total += elapsed;
            true
        }
    }
}

fn do_nothing() {}

/// Describes the times of many frames by their median and their 90th percentile.
pub(crate) fn summarise(mut times: Vec<Duration>) -> String {
    times.sort();
    let median = times[times.len() / 2];
    let ninetieth_percentile = times[times.len() * 9 / 10];
    format!("median {median:.2?}, nine in ten under {ninetieth_percentile:.2?}")
}
