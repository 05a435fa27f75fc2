//! Finding and opening a graphics device.
//!
//! Bevy can do this itself, but it does not give wgpu the handle of the display, and without that OpenGL
//! cannot draw in any window. So the device is opened here and handed to Bevy.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{Backends, DeviceType, Features};

use super::failure::WindowFailure;
use super::redraw::Redraw;

/// The error message for a machine on which no graphics device can be opened.
const NO_DRIVER: &str = "no graphics driver was found. \
    Raumschach needs Vulkan, Metal, DirectX 12 or OpenGL; \
    without a graphics card, Mesa's software driver will do \
    (on Debian: apt install mesa-vulkan-drivers libvulkan1)";

/// Opens a graphics device, and adds Bevy's `RenderPlugin` with it.
///
/// It takes the place of `RenderPlugin` among the default plugins, by which time the display is known. If no
/// device opens, it records a [`WindowFailure`].
pub(crate) struct RendererPlugin;

impl Plugin for RendererPlugin {
    fn build(&self, app: &mut App) {
        let render_creation = match find_device(app.world()) {
            Some(device) => device,
            None => {
                app.world().resource::<WindowFailure>().set(NO_DRIVER);
                // The later plugins still need `RenderPlugin`, so it is added with no renderer.
                RenderCreation::from(WgpuSettings { backends: None, ..default() })
            }
        };
        app.add_plugins(RenderPlugin {
            render_creation,
            synchronous_pipeline_compilation: true,
            ..default()
        });
        app.insert_resource(RenderErrorHandler(exit_on_render_error));
    }
}

/// A graphics card or a software renderer, with the instance of wgpu that found it.
struct Candidate {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
}

impl Candidate {
    fn is_software_renderer(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }
}

/// Opens the best graphics device that works. The environment variable `WGPU_BACKEND` may limit the choice.
fn find_device(world: &World) -> Option<RenderCreation> {
    // The primary backends are Vulkan, Metal and DirectX 12.
    let backend_groups = [Backends::PRIMARY, Backends::GL];
    let candidates = backend_groups.into_iter().filter_map(|backends| find_candidate(world, backends));
    open_best(candidates, Candidate::is_software_renderer, open_device)
}

/// Opens the first candidate that is a graphics card, and a software renderer only if no card opens.
///
/// Once a card has opened, the iterator is not asked for more, since loading a driver takes time. The
/// function is generic so that a test can run it without any device.
fn open_best<C, Device>(
    candidates: impl Iterator<Item = C>,
    is_software: impl Fn(&C) -> bool,
    open: impl Fn(C) -> Option<Device>,
) -> Option<Device> {
    let mut software_renderers = Vec::new();
    for candidate in candidates {
        if is_software(&candidate) {
            software_renderers.push(candidate);
        } else if let Some(device) = open(candidate) {
            return Some(device);
        }
    }
    software_renderers.into_iter().find_map(open)
}

/// Returns the adapter that wgpu prefers among those of `backends`, or `None` if they have none.
fn find_candidate(world: &World, backends: Backends) -> Option<Candidate> {
    let bevy_settings = WgpuSettings::default();
    let DisplayHandleWrapper(display) = world.resource::<DisplayHandleWrapper>();
    let allowed_backends = Backends::all().with_env();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: backends & allowed_backends,
        flags: bevy_settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()))
    });

    let options =
        wgpu::RequestAdapterOptions { power_preference: bevy_settings.power_preference, ..default() };
    let adapter = block_on(instance.request_adapter(&options)).ok()?;
    Some(Candidate { instance, adapter })
}

/// Opens a candidate's device and wraps it for Bevy, or returns `None` if it does not open.
fn open_device(candidate: Candidate) -> Option<RenderCreation> {
    let Candidate { instance, adapter } = candidate;
    let (device, queue) = block_on(adapter.request_device(&device_requirements(&adapter))).ok()?;

    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}

/// Returns the features and limits to ask of an adapter: all that it offers, except those that do harm.
fn device_requirements(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    let mut required_limits = adapter.limits();
    if adapter.get_info().backend == wgpu::Backend::Gl {
        // Otherwise Bevy would compile its ambient occlusion, which the app does not use and OpenGL refuses.
        required_limits.max_storage_textures_per_shader_stage = 0;
    }

    // Mappable primary buffers are slow on a graphics card with memory of its own.
    let unwanted_features = Features::all_experimental_mask() | Features::MAPPABLE_PRIMARY_BUFFERS;
    let required_features = adapter.features() - unwanted_features;

    wgpu::DeviceDescriptor { required_features, required_limits, ..default() }
}

/// Handles any error of the renderer: records it as the window's failure, and ends the app.
fn exit_on_render_error(
    error: &RenderError,
    main_world: &mut World,
    _render_world: &mut World,
) -> RenderErrorPolicy {
    // The window must not fall asleep before it has acted on the exit message.
    main_world.resource_mut::<Redraw>().request();

    let reason = format!("the graphics device failed: {}", error.description);
    main_world.resource::<WindowFailure>().set(reason);
    main_world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

#[cfg(test)]
mod tests {
    use super::open_best;

    /// Returns the device that is opened among these. Each name says what kind of device it stands for.
    fn best_of(names: [&str; 2]) -> Option<&str> {
        let is_software = |name: &&str| name.ends_with("software");
        open_best(names.into_iter(), is_software, open_unless_broken)
    }

    fn open_unless_broken(name: &str) -> Option<&str> {
        if name.starts_with("broken") { None } else { Some(name) }
    }

    #[test]
    fn a_card_of_any_backend_comes_before_a_software_renderer() {
        assert_eq!(best_of(["Vulkan software", "OpenGL card"]), Some("OpenGL card"));
        assert_eq!(best_of(["Vulkan card", "OpenGL card"]), Some("Vulkan card"));
        assert_eq!(best_of(["Vulkan software", "OpenGL software"]), Some("Vulkan software"));
        assert_eq!(best_of(["Vulkan software", "broken OpenGL card"]), Some("Vulkan software"));
        assert_eq!(best_of(["broken Vulkan card", "broken OpenGL software"]), None);
    }
}
