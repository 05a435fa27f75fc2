//! The window's icon, its first size, and its tie to a monitor.
//!
//! winit's windows can be reached only from the main thread. A system that needs them takes a
//! [`NonSendMarker`], which makes Bevy run it there.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::NonSendMarker;
use bevy::image::{CompressedImageFormats, ImageFormat, ImageSampler, ImageType};
use bevy::prelude::*;
use bevy::window::{OnMonitor, WindowCreated};
use bevy::winit::WINIT_WINDOWS;
use winit::window::Icon;

/// The window's icon, as a PNG file.
const ICON_PNG: &[u8] = include_bytes!("../../../assets/desktop/raumschach.png");

/// Gives the window its icon, and keeps it open when its monitor is unplugged.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon);
    app.add_observer(detach_from_monitor);
}

/// Returns a system that gives the new window `wanted_size` in logical pixels, or as much of that as fits on
/// its monitor. A window that fills the monitor is maximised.
pub(crate) fn fit_to_monitor(
    wanted_size: UVec2,
) -> impl FnMut(MessageReader<WindowCreated>, Single<&mut Window>, NonSendMarker) {
    move |mut creations, mut window, _main_thread| {
        let Some(creation) = creations.read().last() else {
            return;
        };
        let Some(monitor_size) = logical_monitor_size(creation.window) else {
            return;
        };

        let size = wanted_size.as_vec2().min(monitor_size);
        window.resolution.set(size.x, size.y);
        if size == monitor_size {
            window.set_maximized(true);
        }
    }
}

/// Returns the size of a window's monitor in logical pixels, if it is known. Must run on the main thread.
fn logical_monitor_size(window_entity: Entity) -> Option<Vec2> {
    let monitor = WINIT_WINDOWS.with_borrow(|windows| {
        let window = windows.get_window(window_entity)?;
        // Wayland names the window's monitor only after the first frame, so any monitor must do.
        window.current_monitor().or_else(|| window.available_monitors().next())
    })?;
    let physical_size = UVec2::new(monitor.size().width, monitor.size().height);
    Some(physical_size.as_vec2() / monitor.scale_factor() as f32)
}

/// Returns a system that keeps the window at `size` in physical pixels.
///
/// Asking for that size at the start is not enough: Bevy multiplies the first size by the monitor's scale
/// factor, even if that factor is overridden.
pub(crate) fn keep_physical_size(size: UVec2) -> impl FnMut(Single<&mut Window>) {
    move |mut window| {
        if window.physical_size() != size {
            window.resolution.set_physical_resolution(size.x, size.y);
        }
    }
}

/// Closes the console that Windows opens for a program that is started from a menu. A console that is shared
/// with another process, such as a shell, stays open.
#[cfg(windows)]
pub(crate) fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

    /// How many process ids are asked for. Two are enough to tell one process from several.
    const CAPACITY: u32 = 2;

    let mut process_ids = [0; CAPACITY as usize];
    // SAFETY: the array has space for as many ids as are asked for.
    let process_count = unsafe { GetConsoleProcessList(process_ids.as_mut_ptr(), CAPACITY) };
    if process_count == 1 {
        // SAFETY: `FreeConsole` has no preconditions.
        unsafe { FreeConsole() };
    }
}

/// Removes the window's relationship with its monitor whenever Bevy adds it.
///
/// Bevy would otherwise despawn the window along with the monitor, as when a projector is unplugged.
fn detach_from_monitor(insertion: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(insertion.entity).try_remove::<OnMonitor>();
}

/// Gives each new window the program's icon.
fn set_icon(mut creations: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    for creation in creations.read() {
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(creation.window) {
                window.set_window_icon(decode_icon());
            }
        });
    }
}

/// Decodes [`ICON_PNG`] into the form that winit takes.
fn decode_icon() -> Option<Icon> {
    let is_srgb = true;
    let image = Image::from_buffer(
        ICON_PNG,
        ImageType::Format(ImageFormat::Png),
        CompressedImageFormats::NONE,
        is_srgb,
        ImageSampler::Default,
        RenderAssetUsages::MAIN_WORLD,
    )
    .ok()?;

    let size = image.size();
    let rgba = image.data?;
    Icon::from_rgba(rgba, size.x, size.y).ok()
}

#[cfg(test)]
mod tests {
    use bevy::prelude::*;
    use bevy::window::OnMonitor;

    use super::detach_from_monitor;

    #[test]
    fn the_window_outlives_its_monitor() {
        let mut world = World::new();
        world.add_observer(detach_from_monitor);
        let monitor = world.spawn_empty().id();
        let window = world.spawn(Window::default()).id();
        world.entity_mut(window).insert(OnMonitor(monitor));
        world.flush();

        world.despawn(monitor);

        assert!(world.get::<Window>(window).is_some());
    }
}
