//! Finding a graphics device. Bevy does not tell wgpu of the display, without which OpenGL can draw in no window.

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

const NO_DRIVER: &str = "no graphics driver was found. Raumschach needs Vulkan, Metal, DirectX 12 or OpenGL; without a \
    graphics card, Mesa's software driver will do (on Debian: apt install mesa-vulkan-drivers libvulkan1)";

/// In place of `RenderPlugin`, which it adds once there is a display.
pub(crate) struct RendererPlugin;

impl Plugin for RendererPlugin {
    fn build(&self, app: &mut App) {
        let render_creation = find_device(app.world()).unwrap_or_else(|| {
            app.world().resource::<WindowFailure>().set(NO_DRIVER);
            WgpuSettings { backends: None, ..default() }.into()
        });
        app.add_plugins(RenderPlugin {
            render_creation,
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .insert_resource(RenderErrorHandler(give_up));
    }
}

/// A graphics card or a software renderer, with the instance of wgpu that found it.
struct AdapterChoice {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
}

/// Opens the best graphics device that works. `WGPU_BACKEND` may limit the choice.
fn find_device(world: &World) -> Option<RenderCreation> {
    let backends = [Backends::PRIMARY, Backends::GL];
    let candidates = backends.into_iter().filter_map(|backends| find_adapter(world, backends));
    let is_software = |candidate: &AdapterChoice| candidate.adapter.get_info().device_type == DeviceType::Cpu;
    open_best(candidates, is_software, open_device)
}

/// Opens the first candidate that is a graphics card, and a software renderer only if no card opens. Later
/// candidates are not looked for once a card has opened, since loading a driver takes time.
fn open_best<C, D>(
    candidates: impl Iterator<Item = C>,
    is_software: impl Fn(&C) -> bool,
    open: impl Fn(C) -> Option<D>,
) -> Option<D> {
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

fn find_adapter(world: &World, backends: Backends) -> Option<AdapterChoice> {
    let settings = WgpuSettings::default();
    let display = Box::new(world.resource::<DisplayHandleWrapper>().0.clone());
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: backends & Backends::all().with_env(),
        flags: settings.instance_flags,
        ..wgpu::InstanceDescriptor::new_with_display_handle(display)
    });
    let wanted = wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
    let adapter = block_on(instance.request_adapter(&wanted)).ok()?;
    Some(AdapterChoice { instance, adapter })
}

fn open_device(AdapterChoice { instance, adapter }: AdapterChoice) -> Option<RenderCreation> {
    let mut required_limits = adapter.limits();
    if adapter.get_info().backend == wgpu::Backend::Gl {
        // Otherwise Bevy would compile its ambient occlusion, which we do not use and OpenGL refuses.
        required_limits.max_storage_textures_per_shader_stage = 0;
    }
    // Mappable primary buffers are slow on a graphics card with memory of its own.
    let unwanted = Features::all_experimental_mask() | Features::MAPPABLE_PRIMARY_BUFFERS;
    let descriptor = wgpu::DeviceDescriptor {
        required_features: adapter.features() - unwanted,
        required_limits,
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&descriptor)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}

fn give_up(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    world.resource_mut::<Redraw>().request();
    world.resource::<WindowFailure>().set(format!("the graphics device failed: {}", error.description));
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

#[cfg(test)]
mod tests {
    use super::open_best;

    #[test]
    fn a_card_of_any_backend_comes_before_a_software_renderer() {
        for (found, expected) in [
            (["Vulkan software", "OpenGL card"], Some("OpenGL card")),
            (["Vulkan card", "OpenGL card"], Some("Vulkan card")),
            (["Vulkan software", "OpenGL software"], Some("Vulkan software")),
            (["Vulkan software", "broken OpenGL card"], Some("Vulkan software")),
            (["broken Vulkan card", "broken OpenGL software"], None),
        ] {
            let is_software = |name: &&str| name.ends_with("software");
            let open = |name: &'static str| (!name.starts_with("broken")).then_some(name);
            assert_eq!(open_best(found.into_iter(), is_software, open), expected);
        }
    }
}
