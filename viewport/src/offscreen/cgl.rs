//! macOS: a CGL context, which needs no window. glutin's own would wait for the main thread's event loop.

use std::ptr::null_mut;

use cgl::{
    CGLChoosePixelFormat, CGLContextObj, CGLCreateContext, CGLDestroyContext, CGLDestroyPixelFormat, CGLError,
    CGLPixelFormatAttribute, CGLSetCurrentContext, kCGLNoError, kCGLPFAAllowOfflineRenderers, kCGLPFAOpenGLProfile,
};
use glutin::api::cgl::display::Display;
use raw_window_handle::AppKitDisplayHandle;

use super::{Offscreen, Refusal};

/// `kCGLOGLPVersion_3_2_Core`, which gives the newest core profile that there is.
const CORE_PROFILE: CGLPixelFormatAttribute = 0x3200;
const END_OF_LIST: CGLPixelFormatAttribute = 0;

pub struct Context(CGLContextObj);

pub fn open() -> Result<Offscreen, Refusal> {
    let attributes = [kCGLPFAOpenGLProfile, CORE_PROFILE, kCGLPFAAllowOfflineRenderers, END_OF_LIST];
    let (mut format, mut screens, mut raw) = (null_mut(), 0, null_mut());
    // SAFETY: each call gets what the one before it made, and the context is current before its functions are loaded.
    unsafe {
        checked(CGLChoosePixelFormat(attributes.as_ptr(), &mut format, &mut screens))?;
        let created = CGLCreateContext(format, null_mut(), &mut raw);
        CGLDestroyPixelFormat(format);
        checked(created)?;
        let context = Context(raw);
        checked(CGLSetCurrentContext(raw))?;
        Offscreen::on(context, &Display::new(AppKitDisplayHandle::new().into())?)
    }
}

fn checked(code: CGLError) -> Result<(), Refusal> {
    if code == kCGLNoError { Ok(()) } else { Err(format!("CGL error {code}").into()) }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: the context is ours. CGL itself stops it being current.
        unsafe { CGLDestroyContext(self.0) };
    }
}
