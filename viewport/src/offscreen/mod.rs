//! Drawing with no window to be seen. Each system has its own way to an OpenGL context for that.

#[cfg_attr(windows, path = "wgl.rs")]
#[cfg_attr(target_os = "macos", path = "cgl.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "egl.rs")]
mod system;

use std::sync::Arc;

use image::RgbaImage;
use three_d::context::HasContext;

use crate::{Error, Frame, Renderer};

/// Why a system gave no context, in its own words.
type Refusal = Box<dyn std::error::Error>;

pub struct Offscreen {
    // Dropped first, while its context is still current.
    renderer: Renderer,
    _context: system::Context,
}

impl Offscreen {
    /// Its context becomes this thread's current one.
    pub fn new() -> Result<Self, Error> {
        system::open().map_err(|refusal| Error::NoDevice(refusal.to_string()))
    }

    /// # Safety
    ///
    /// `context` is current on this thread, and `display` gives its functions.
    unsafe fn on(context: system::Context, display: &impl glutin::display::GlDisplay) -> Result<Self, Refusal> {
        // SAFETY: the context outlives the renderer, and is not `Send`, so both stay on this thread.
        let gl = unsafe { three_d::context::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
        // With no driver, Windows gives its own OpenGL 1.1 whatever is asked for.
        let found = gl.version();
        if (found.major, found.minor) < (3, 3) {
            return Err(format!("it has version {}.{}, and 3.3 is needed", found.major, found.minor).into());
        }
        Ok(Self { renderer: Renderer::new(Arc::new(gl))?, _context: context })
    }

    /// An antialiased picture.
    pub fn picture(&mut self, frame: &Frame, size: [u32; 2]) -> RgbaImage {
        self.renderer.picture(frame, size)
    }
}
