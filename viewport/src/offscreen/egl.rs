//! Linux: a context on an EGL device, which needs no display.

use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::display::GlDisplay;

use super::{Offscreen, Refusal};

pub type Context = glutin::api::egl::context::PossiblyCurrentContext;

/// On the first device that can draw.
pub fn open() -> Result<Offscreen, Refusal> {
    let mut last = Refusal::from("EGL lists none");
    for device in Device::query_devices()? {
        match on_device(&device) {
            Ok(offscreen) => return Ok(offscreen),
            Err(refusal) => last = refusal,
        }
    }
    Err(last)
}

fn on_device(device: &Device) -> Result<Offscreen, Refusal> {
    let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
    let attributes =
        ContextAttributesBuilder::new().with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3)))).build(None);
    // SAFETY: no native display or window is involved, and the context is current before its functions are loaded.
    unsafe {
        let display = Display::with_device(device, None)?;
        let config = display.find_configs(template)?.next().ok_or("it has no configuration")?;
        let context = display.create_context(&config, &attributes)?.make_current_surfaceless()?;
        Offscreen::on(context, &display)
    }
}
