//! Drawing with no window and no display, on an EGL device.

use image::RgbaImage;

use crate::{Error, Frame, Renderer};

pub struct Offscreen {
    // Dropped first, while its context is still current.
    renderer: Renderer,
    _context: Box<dyn std::any::Any>,
}

impl Offscreen {
    #[cfg(target_os = "linux")]
    pub fn new() -> Result<Self, Error> {
        use glutin::api::egl::device::Device;
        use glutin::api::egl::display::Display;
        use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
        use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
        use glutin::display::GlDisplay;

        let on_device = |device: Device| -> Result<Self, Box<dyn std::error::Error>> {
            let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
            let attributes = ContextAttributesBuilder::new()
                .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
                .build(None);
            // SAFETY: no native display or window is involved, and the context is made current on this thread before
            // its functions are loaded. It outlives the renderer, which is not `Send` while it is in here.
            let (context, gl) = unsafe {
                let display = Display::with_device(&device, None)?;
                let config = display.find_configs(template)?.next().ok_or("it has no configuration")?;
                let context = display.create_context(&config, &attributes)?.make_current_surfaceless()?;
                (context, three_d::context::Context::from_loader_function_cstr(|name| display.get_proc_address(name)))
            };
            Ok(Self { renderer: Renderer::new(std::sync::Arc::new(gl))?, _context: Box::new(context) })
        };
        let mut last = "EGL lists none".to_owned();
        let mut devices = Device::query_devices().map_err(|error| Error::NoDevice(error.to_string()))?;
        let found = devices.find_map(|device| on_device(device).map_err(|error| last = error.to_string()).ok());
        found.ok_or(Error::NoDevice(last))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn new() -> Result<Self, Error> {
        Err(Error::NoDevice("drawing with no window needs Linux".to_owned()))
    }

    /// An antialiased picture.
    pub fn picture(&mut self, frame: &Frame, size: [u32; 2]) -> RgbaImage {
        self.renderer.picture(frame, size)
    }
}
