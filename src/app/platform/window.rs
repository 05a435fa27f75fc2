//! The window's icon, first size and monitor.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::NonSendMarker;
use bevy::image::{CompressedImageFormats, ImageFormat, ImageSampler, ImageType};
use bevy::prelude::*;
use bevy::window::{OnMonitor, WindowCreated};
use bevy::winit::WINIT_WINDOWS;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon).add_observer(outlive_monitor);
}

/// Bevy would despawn the window with its monitor, as when a projector is unplugged (bevy#24867).
fn outlive_monitor(tied: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(tied.entity).try_remove::<OnMonitor>();
}

/// As large as asked, but no larger than the window's screen.
pub(crate) fn fit_to_screen(
    wanted: UVec2,
) -> impl FnMut(MessageReader<WindowCreated>, Single<&mut Window>, NonSendMarker) {
    move |mut created, mut window, _| {
        let Some(created) = created.read().last() else { return };
        let monitor = WINIT_WINDOWS.with_borrow(|windows| {
            let window = windows.get_window(created.window)?;
            // Wayland names the monitor only after the first picture.
            window.current_monitor().or_else(|| window.available_monitors().next())
        });
        let Some(monitor) = monitor else { return };
        let screen =
            UVec2::new(monitor.size().width, monitor.size().height).as_vec2() / monitor.scale_factor() as f32;
        let size = wanted.as_vec2().min(screen);
        window.resolution.set(size.x, size.y);
        if size == screen {
            window.set_maximized(true);
        }
    }
}

/// Bevy multiplies the first size by the screen's scale, even where that is overridden.
pub(crate) fn size_in_pixels(wanted: UVec2) -> impl FnMut(Single<&mut Window>) {
    move |mut window| {
        if window.physical_size() != wanted {
            window.resolution.set_physical_resolution(wanted.x, wanted.y);
        }
    }
}

/// A program that is started from a menu gets a console of its own, which the window does not need.
#[cfg(windows)]
pub(crate) fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the list has room for the two processes that are asked for.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
        // SAFETY: it has no preconditions.
        unsafe { FreeConsole() };
    }
}

fn icon() -> Option<winit::window::Icon> {
    let (bytes, format) =
        (include_bytes!("../../../assets/desktop/raumschach.png"), ImageType::Format(ImageFormat::Png));
    let image = Image::from_buffer(
        bytes,
        format,
        CompressedImageFormats::NONE,
        true,
        ImageSampler::Default,
        RenderAssetUsages::MAIN_WORLD,
    )
    .ok()?;
    let size = image.size();
    winit::window::Icon::from_rgba(image.data?, size.x, size.y).ok()
}

/// The marker keeps this on the main thread, where the windows live.
fn set_icon(mut created: MessageReader<WindowCreated>, _: NonSendMarker) {
    for created in created.read() {
        WINIT_WINDOWS.with_borrow(|windows| {
            _ = windows.get_window(created.window).inspect(|window| window.set_window_icon(icon()))
        });
    }
}

#[cfg(test)]
mod tests {
    use bevy::prelude::*;
    use bevy::window::OnMonitor;

    #[test]
    fn the_window_outlives_its_monitor() {
        let mut world = World::new();
        world.add_observer(super::outlive_monitor);
        let (monitor, window) = (world.spawn_empty().id(), world.spawn(Window::default()).id());
        world.entity_mut(window).insert(OnMonitor(monitor));
        world.flush();
        world.despawn(monitor);
        assert!(world.get::<Window>(window).is_some());
    }
}
