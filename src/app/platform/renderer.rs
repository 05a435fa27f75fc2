//! Finding a graphics device. Bevy does not tell wgpu of the display, without which OpenGL can draw in no window.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{Backends, Features};

use crate::app::platform::failure::WindowFailure;
use crate::app::platform::redraw::Redraw;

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

/// OpenGL comes last. `WGPU_BACKEND` may choose.
fn find_device(world: &World) -> Option<RenderCreation> {
    let settings = WgpuSettings::default();
    [Backends::PRIMARY, Backends::GL].into_iter().find_map(|backends| {
        let display = Box::new(world.resource::<DisplayHandleWrapper>().0.clone());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: backends.with_env(),
            flags: settings.instance_flags,
            ..wgpu::InstanceDescriptor::new_with_display_handle(display)
        });
        let wanted = wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
        let adapter = block_on(instance.request_adapter(&wanted)).ok()?;
        let mut required_limits = adapter.limits();
        if adapter.get_info().backend == wgpu::Backend::Gl {
            // Or Bevy would compile its ambient occlusion, which we do not use and OpenGL refuses.
            required_limits.max_storage_textures_per_shader_stage = 0;
        }
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            // The last is slow on a graphics card with memory of its own.
            required_features: adapter.features()
                - Features::all_experimental_mask()
                - Features::MAPPABLE_PRIMARY_BUFFERS,
            required_limits,
            ..default()
        }))
        .ok()?;
        Some(RenderCreation::manual(
            device.into(),
            RenderQueue(Arc::new(WgpuWrapper::new(queue))),
            RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
            RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
            RenderInstance(Arc::new(WgpuWrapper::new(instance))),
        ))
    })
}

fn give_up(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    world.resource_mut::<Redraw>().request();
    world.resource::<WindowFailure>().set(format!("the graphics device failed: {}", error.description));
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}
